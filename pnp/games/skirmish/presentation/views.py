"""A game as a person plays it: what lies on the table, the choices, and why one is refused."""

from collections.abc import Iterator

from pnp.diagnostics import capitalised, counted, possessive
from pnp.games.skirmish.armies import RUNNER, SIDES, Unit
from pnp.games.skirmish.kernels import ground
from pnp.games.skirmish.kernels.encoding import (
    FIRE,
    HAND,
    MARK,
    MARKING,
    MAX_MARKERS,
    MOVE_ROLL,
    OBJECT,
    PLACE,
    PLACING,
    RUN,
    SHIFT,
    SHOOT,
    STEP,
    STEPPING,
    VERB,
    number_of,
    square_of,
)
from pnp.games.skirmish.kernels.legality import fault
from pnp.games.skirmish.kernels.secrets import revealed
from pnp.games.skirmish.presentation.cues import fire_cues, move_cue, on_board
from pnp.games.skirmish.presentation.log import rolls
from pnp.games.skirmish.presentation.roster import Roster
from pnp.games.skirmish.printed_set import DECOY
from pnp.play.compiled.kernel_interface import Rules, State
from pnp.play.views import Area, Choice, Held, Pick, View
from pnp.spec.model.scene import Cue, Laid, Scene, Square

_GOAL = "Be the first to carry your bomb into the enemy's trench."
_VERB_WORDS = {
    RUN: "move",
    SHOOT: "shoot",
    HAND: "hand off the bomb",
    SHIFT: "move to a green square of the trench",
    FIRE: "fire down its lane",
}


class PlayerViews:
    """Puts a state and its actions into words, for one seat."""

    def __init__(self, roster: Roster, rules: Rules) -> None:
        self.roster, self.rules, self.spec = roster, rules, roster.skirmish.rules

    def view(self, state: State, seat: int | None) -> View:
        areas = tuple(self._cards(state, owner, seat) for owner in range(1 if state.solo else 2))
        if state.over:
            return View(self.roster.scene(state), areas, goal=_GOAL)
        cues = []
        if state.phase not in (PLACING, MARKING):
            cues.append(Cue("focus", (square_of(state.square[state.unit]),), side=SIDES[state.seat]))
        dice = rolls(self.roster, state, MOVE_ROLL) if state.phase == STEPPING else ()
        return View(self.roster.scene(state, *cues), areas, dice, self._prompt(state), _GOAL)

    def _marker_name(self, marker: int) -> str:
        return DECOY if marker == self.spec.turns_per_round else str(marker + 1)

    def _cards(self, state: State, owner: int, seat: int | None) -> Area:
        cards = []
        for unit in self.roster.units:
            if unit.seat == owner:
                health = int(state.health[unit.index])
                on_it = tuple(self._on_card(state, unit, seat in (None, owner)))
                badge = f"{health}/{unit.hit_points}" if health else "out"
                cards.append(Held(unit.id, "unit-cards", unit.item, unit.side, unit.number, badge, on_it))
        bomb = state.dropped[owner]
        note = f"the bomb lies at {square_of(bomb)}" if bomb else ""
        return Area(f"{possessive(self.roster.titles[owner])} units", SIDES[owner], tuple(cards), note)

    def _on_card(self, state: State, unit: Unit, may_peek: bool) -> Iterator[Held]:
        first, face_up = unit.seat * MAX_MARKERS, revealed(state, unit.seat)
        markers = [m for m in range(state.marked[unit.seat]) if state.markers[first + m] == unit.index]
        for place, marker in enumerate(markers):
            item = self._marker_name(marker) if may_peek or marker < face_up else None
            yield Held(f"{unit.id}-marker-{place}", "turn-markers", item, unit.side)
        if state.carrier[unit.seat] == unit.index:
            yield Held(f"{unit.side}-bomb", "bombs", "bomb", unit.side)

    def _prompt(self, state: State) -> str:
        if state.phase == MARKING:
            name = self._marker_name(int(state.marked[state.seat]))
            lead = f", {self.roster.titles[state.rounds % 2]} to lead" * (self.spec.initiative == "alternate")
            effect = (
                "It is a decoy, and gives no turn" if name == DECOY else f"That unit takes your turn {name}"
            )
            return f"Round {state.rounds + 1}{lead}: choose a card for secret marker {name}. {effect}."
        unit = self.roster[state.unit]
        if state.phase == PLACING:
            return f"Put your {unit.name} on a green square of your trench. It fires straight down its lane."
        if state.phase == STEPPING:
            return f"You rolled {state.roll}, and must spend it all. Choose a green square for {unit.name}."
        verbs = dict.fromkeys(int(option) & VERB for option in state.options[: state.option_count])
        ways = " or ".join(_VERB_WORDS[verb] for verb in verbs)
        return f"Marker {state.slot // 2 + 1} is on {unit.name}, so it may {ways}."

    def describe(self, state: State, action: int) -> Choice:
        verb, target = action & VERB, action & OBJECT
        if verb == MARK:
            name, card = self._marker_name(int(state.marked[state.seat])), self.roster[target]
            return Choice(f"mark {name} {card.item} {card.number}", f"Put {name} on {card.name}", (card.id,))
        unit = self.roster[state.unit]
        if verb in (PLACE, SHIFT):
            square = Square(target, int(self.rules.trench_row[unit.seat]))
            preview = Scene((Laid("units", unit.item, square, unit.side, unit.number),))
            word, label = ("place", "Put the {} on {}") if verb == PLACE else ("move", "Move the {} to {}")
            return Choice(f"{word} {square}", label.format(unit.name, square), (square,), preview=preview)
        if verb == RUN:
            return Choice("roll", f"Move: roll the {unit.move_die}")
        if verb == STEP:
            end, path = square_of(target), move_cue(self.rules, state, unit, target)
            return Choice(f"move {end}", f"Move to {end}", (end,), preview=Scene(cues=(path,)))
        if verb == FIRE:
            reach = fire_cues(self.rules, state, unit, unit.die.highest)[-1:]
            return Choice("fire", f"Fire: roll the {unit.die}", preview=Scene(cues=reach))
        other = self.roster[target]
        if verb == HAND:
            label = "Take the bomb" if other is unit else f"Hand the bomb to {other.name}"
            words = f"hand off {'' if other.item == RUNNER else f'{other.item} '}{other.number}"
            return Choice(words, label, shortcuts=(other.id,))
        line = (square_of(state.square[unit.index]), square_of(state.square[target]))
        preview = Scene(cues=(Cue("shot", line, side=unit.side),))
        return Choice(
            f"shoot {other.item} {other.number}",
            f"Shoot {self.roster.full_name(other)}",
            line[1:],
            preview=preview,
            shortcuts=(other.id,),
        )

    def why_not(self, state: State, picks: tuple[Pick, ...]) -> str:
        action = self._meant(state, picks[-1]) if picks else None
        broken = ground.ALLOWED if action is None else fault(self.rules, state, action)
        if broken in (ground.ALLOWED, ground.WRONG_MOMENT):
            return self._what_to_do(state)
        unit, skirmish = self.roster[state.unit], self.roster.skirmish
        weapon = "a pistol" if unit.item == RUNNER else f"the {unit.noun}"
        costs = {"the river": self.spec.river_cost} if skirmish.river_rows else {}
        costs |= {g.terrain: g.cost for g in skirmish.terrain.values() if g.cost != 1 and not g.blocks}
        dearer = "".join(f", or {cost} onto {name}" for name, cost in costs.items())
        obstacle = "A wall stands"
        if isinstance(square := picks[-1], Square) and skirmish.ground(square).blocks:
            obstacle = f"The {skirmish.ground(square).terrain} lies"
        return {
            ground.LANE_HELD: "A gun goes to a square of its trench where none of your guns stands.",
            ground.CARD_TAKEN: "That card has a marker already, and a card takes only one.",
            ground.NOT_YOURS: "That is not one of your units.",
            ground.OUT_OF_PLAY: "That unit has been destroyed.",
            ground.OWN_SIDE: capitalised(f"{weapon} may be aimed only at the enemy."),
            ground.OUT_OF_LINE: capitalised(f"{weapon} shoots only along a row, a lane or a diagonal."),
            ground.OUT_OF_RANGE: f"That is too far: {weapon} reaches {counted(unit.range, 'square')}.",
            ground.BEHIND_WALL: "A wall stands between, or ground that blocks, and stops the shot.",
            ground.NO_BOMB: "Only the carrier and a runner on its square can hand off the bomb.",
            ground.APART: "To hand off the bomb, both runners must stand on one square.",
            ground.ON_WALL: f"{obstacle} there, and nobody may enter its square.",
            ground.ENTERED_TWICE: "A move may not enter a square twice, the one that it left included.",
            ground.NO_EXACT_PATH: f"No path there spends exactly {counted(int(state.roll), 'point')}. A step "
            f"costs 1{dearer}; it is never diagonal, and enters no square twice.",
        }[broken]

    def _meant(self, state: State, pick: Pick) -> int | None:
        """The action that a click most likely asks for."""
        if isinstance(pick, str):
            units = [unit for unit in self.roster.units if unit.id == pick]
        elif not on_board(self.rules, pick):
            return None
        elif state.phase == STEPPING:
            return STEP + number_of(pick)
        elif state.phase != MARKING and not self.roster[state.unit].is_runner:
            in_trench = pick.row == self.rules.trench_row[state.seat]
            return (PLACE if state.phase == PLACING else SHIFT) + pick.column if in_trench else None
        else:
            units = [unit for unit in self.roster.units if state.square[unit.index] == number_of(pick)]
        if not units:
            return None
        unit = max(units, key=lambda unit: unit.seat != state.seat)
        if state.phase == MARKING:
            return MARK + unit.index if isinstance(pick, str) else None
        if unit.index == state.unit:
            return None
        return (HAND if unit.seat == state.seat and unit.is_runner else SHOOT) + unit.index

    def _what_to_do(self, state: State) -> str:
        if state.phase == MARKING:
            return "Markers go on the cards of your units. Choose a card."
        unit = self.roster[state.unit]
        if state.phase == STEPPING:
            return f"The die is rolled, so {unit.name} must move. Choose a square."
        if unit.is_runner:
            return f"It is the turn of {unit.name}. To move it, roll the {unit.move_die} first."
        trench = f"A gun stands only in its own trench, row {self.rules.trench_row[unit.seat]}"
        return f"{trench}." if state.phase == PLACING else f"{trench}, and fires straight down its lane."
