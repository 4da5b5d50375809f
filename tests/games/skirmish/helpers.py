"""Games set up by hand, and played on the kernels with chosen dice."""

from functools import cache

from pnp.games.skirmish.engine import make_engine
from pnp.games.skirmish.kernels import encoding
from pnp.games.skirmish.kernels.encoding import OBJECT, VERB, number_of, square_of
from pnp.games.skirmish.kernels.legality import list_options
from pnp.jobs.load import changed, load
from pnp.play.compiled.streams import below, new_stream
from pnp.play.match import self_play
from pnp.play.session import Session
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import parse_square

VERBS = {
    getattr(encoding, verb.upper()): verb
    for verb in ("place", "mark", "run", "step", "shoot", "hand", "shift", "fire")
}
TERRAIN = {
    "mud": {"cost": 3},
    "rock": {"blocks": True},
    "wood": {"cost": 2, "cover": 3},
    "ruin": {"cover": 5},
}
_SHORT_PATHS = {"rows": "components.board.rows", "columns": "components.board.columns"}
_ITEMS = {"runner": "runner", "cannon": "cannon", "gun": "machine-gun"}


def _path(key):
    item, _, field = key.partition("_")
    if item in _ITEMS:
        return f"components.units.items.{_ITEMS[item]}.{field}"
    return _SHORT_PATHS.get(key, key if "." in key else f"rules.{key}")


@cache
def trenches(**values):
    """The bundled game, with changes such as `rows=9`, `gun_die="d8"` or `markers="stack"`."""
    return load("the-trenches", values={_path(key): value for key, value in values.items()})


def variant(units=None, squares=None, **values):
    """The bundled game with other units, and with terrain from `TERRAIN` on some squares."""
    changes = {("components", "board", "terrain"): TERRAIN, ("components", "board", "squares"): squares or {}}
    changes |= {("components", "units", "items"): units, ("rulebook",): None} if units else {}
    return changed(trenches(**values), changes)


@cache
def engine_for(**values):
    return make_engine(trenches(**values))


def as_words(action):
    """An action as the reference implementation writes it."""
    verb, target = VERBS[action & VERB], action & OBJECT
    if verb in ("run", "fire"):
        return (verb,)
    return verb, tuple(square_of(target)) if verb == "step" else target


@cache
def _seed_that_rolls(die, roll):
    return next(seed for seed in range(10_000) if 1 + below(new_stream(seed), die) == roll)


class Board:
    """A game with its guns placed: cannons on lane a, machine guns on lane f.

    Units are named by their letter in a layout grid: R1, R2, R3, C and M for South, r1 ... m for North.
    """

    def __init__(self, walls="a2 a4 a6 a8", solo=False, **values):
        self.engine = engine_for(**values)
        code = self.engine.read_layout(Layout.of(walls=walls.split()))
        self.session = Session(self_play(self.engine, layouts=(code,), solo=solo))
        self.state = self.session.state.record
        self.names = []
        for unit in self.engine.roster.units:
            name = unit.item[0] + (str(unit.number) if unit.item == "runner" else "")
            self.names.append(name if unit.seat else name.upper())
        while self.state.phase == encoding.PLACING:
            self.do("place", 0 if self.acting.lower() == "c" else self.engine.skirmish.columns - 1)

    def put(self, **squares):
        for name, square in squares.items():
            self.state.square[self.names.index(name)] = number_of(parse_square(square))
        return self

    def wound(self, **health):
        for name, left in health.items():
            self.state.health[self.names.index(name)] = left
        return self

    def drop(self, seat, square):
        self.state.carrier[seat], self.state.dropped[seat] = encoding.NOBODY, number_of(parse_square(square))
        return self

    def orders(self, south="", north=""):
        """Puts markers on the units named, in order, and the rest on the last cards that may take them."""
        wanted = [south.split(), north.split()]
        list_options(self.engine.rules, self.state)
        while self.state.phase == encoding.MARKING:
            names = wanted[self.state.seat]
            self.do("mark", names.pop(0) if names else self.options("mark")[-1])
        return self

    def action(self, verb, target=0):
        if isinstance(target, str):
            target = number_of(parse_square(target)) if verb == "step" else self.names.index(target)
        return getattr(encoding, verb.upper()) + target

    def do(self, verb, target=0, roll=None):
        action = self.action(verb, target)
        assert action in self.session.legal_actions()
        seed = 0
        if roll:
            unit = self.engine.roster[self.state.unit]
            die = (unit.move_die if verb == "run" else unit.die).die
            seed = _seed_that_rolls(int(die), roll)
        self.engine.kernels.apply(self.engine.rules, self.state, action, new_stream(seed))
        return self

    def wait(self):
        """Spends the turn harmlessly: a gun changes lane, and a runner steps east or west."""
        if self.options("shift"):
            return self.do("shift", self.options("shift")[0])
        row = self.where(self.acting)[1:]
        self.do("run", roll=1)
        return self.do("step", next(end for end in self.options("step") if end[1:] == row))

    def options(self, verb):
        targets = [action & OBJECT for action in self.session.legal_actions() if VERBS[action & VERB] == verb]
        if verb == "step":
            return sorted(str(square_of(target)) for target in targets)
        return [self.names[target] for target in targets] if verb in ("mark", "shoot", "hand") else targets

    @property
    def acting(self):
        return self.names[self.state.unit]

    def where(self, name):
        square = self.state.square[self.names.index(name)]
        return str(square_of(square)) if square else None

    def health(self, *names):
        return [int(self.state.health[self.names.index(name)]) for name in names]

    def bomb(self, seat):
        """Its carrier's name, or the square where it lies."""
        carrier = self.state.carrier[seat]
        return str(square_of(self.state.dropped[seat])) if carrier == encoding.NOBODY else self.names[carrier]
