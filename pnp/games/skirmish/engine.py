"""A skirmish behind the engine interface."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import CheckError, Finding, InputError, Place
from pnp.games.skirmish import layouts
from pnp.games.skirmish.armies import SIDES, UNITS
from pnp.games.skirmish.kernels import bots, encoding, evaluation, ground, legality, secrets, turns
from pnp.games.skirmish.kernels.styles import SCRIPTED
from pnp.games.skirmish.kernels.translation import action_kinds, rules_record
from pnp.games.skirmish.presentation.roster import Roster
from pnp.games.skirmish.presentation.story import Storyteller
from pnp.games.skirmish.presentation.tables import tables
from pnp.games.skirmish.presentation.views import PlayerViews
from pnp.games.skirmish.proofs import move_die_place, set_up_faults
from pnp.games.skirmish.schema import Skirmish, read_skirmish
from pnp.games.solo import CROSSING
from pnp.play.bots.search import SearchSettings
from pnp.play.compiled.engine import CompiledEngine
from pnp.play.compiled.kernel_interface import Kernels, Rules, State, new_record
from pnp.play.engine import LayoutCode, Reason
from pnp.play.views import Choice, Event, Pick, Table, View
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Square

_USUAL_UNITS, _USUAL_MOVE = 10, 4


class SkirmishEngine(CompiledEngine):
    kernels = Kernels(
        new_game=turns.new_game,
        legal_actions=legality.legal_actions,
        apply=turns.apply,
        conceal=secrets.conceal,
        guess=secrets.guess,
        random_action=bots.random_action,
        candidates=bots.candidates,
        playout_action=bots.playout_action,
        win_chances=evaluation.win_chances,
        scripted_action=bots.scripted_action,
    )
    state_type = encoding.STATE
    sides = SIDES
    solo = CROSSING
    reasons = (
        Reason("bomb-delivered", "the bomb reached the enemy's trench", is_intended=True),
        Reason("round-limit", "the round limit was reached", limit=("rules", "round_limit")),
    )
    scripted = SCRIPTED
    styles = ("novice", "rusher", "gunner")
    usual_turns = 90
    search_games = 150
    search_settings = SearchSettings(iterations=64, playout_turns=0, breadth=1.0, trust=0.02)

    def __init__(self, skirmish: Skirmish, titles: tuple[str, ...]) -> None:
        self.skirmish, self.titles = skirmish, titles
        self.action_kinds = action_kinds(skirmish)

    def make_rules(self) -> Rules:
        return rules_record(self.skirmish)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.skirmish, self.titles)

    @property
    def max_actions(self) -> int:
        return 2 * encoding.MAX_OPTIONS  # `candidates` sorts in the second half.

    @property
    def turn_cost(self) -> float:
        """A bot weighs each unit against each, and walks every path of a move."""
        skirmish = self.skirmish
        longest = max(unit.move_die.highest for unit in skirmish.units if unit.is_runner)
        paths = max(longest / _USUAL_MOVE, 2.6 ** (longest - _USUAL_MOVE) / 10)
        return float(max(1, len(skirmish.units) / _USUAL_UNITS) ** 1.5 * max(1, paths))

    def ground_with(self, walls: list[Square]) -> State:
        """An empty board with these walls, wherever they stand, and the distances that they leave."""
        state = new_record(self.state_type)
        state.cost = self.rules.cost
        state.cost[[encoding.number_of(wall) for wall in walls]] = encoding.BLOCKED
        ground.measure_ground(self.rules, state)
        return state

    def read_layout(self, layout: Layout) -> LayoutCode:
        pieces = layouts.read_pieces(self.skirmish, layout)
        if placed := [piece for piece in pieces if piece.item != layouts.WALL]:
            message, hint = "the bots start from a set-up, not from mid-game", "draw only the walls"
            raise InputError(placed[0].place.error("bad-layout", message, hint))
        if faults := list(layouts.wall_faults(self.skirmish, layout, pieces)):
            raise CheckError(*faults)
        walls, start = [piece.square for piece in pieces], self.skirmish.starts[encoding.SOUTH]
        if self.ground_with(walls).to_go[encoding.number_of(start)] == encoding.FAR:
            raise CheckError(layouts.no_route(layout.place_of(layouts.WALLS), "the carrier", start))
        return tuple(wall.column + 1 for wall in layouts.in_order(walls))

    def walls_of(self, code: LayoutCode) -> list[Square]:
        return layouts.walls_of(self.skirmish, code)

    def layout_words(self, code: LayoutCode) -> str:
        return str(layouts.layout_of(self.walls_of(code)))

    def tables(self, counters: NDArray[np.int64], games: int) -> tuple[Table, ...]:
        return tables(self.skirmish, counters, games)

    def view(self, state: State, seat: int | None) -> View:
        return PlayerViews(self.roster, self.rules).view(state, seat)

    def describe(self, state: State, action: int) -> Choice:
        return PlayerViews(self.roster, self.rules).describe(state, action)

    def why_not(self, state: State, picks: tuple[Pick, ...], turn_deg: int) -> str:
        return PlayerViews(self.roster, self.rules).why_not(state, picks)

    def opening(self, state: State) -> tuple[Event, ...]:
        return Storyteller(self.roster, self.rules).opening(state)

    def narrate(self, before: State, action: int, after: State, seat: int | None) -> tuple[Event, ...]:
        return Storyteller(self.roster, self.rules).narrate(before, action, after)

    def ending(self, state: State) -> tuple[Event, ...]:
        return Storyteller(self.roster, self.rules).ending(state)


def _beyond_limits(game: Game, skirmish: Skirmish) -> Iterator[Finding]:
    army = max(map(skirmish.army, range(len(SIDES))), key=len)
    commonest = max(army, key=lambda unit: unit.number, default=None)
    limits: list[tuple[Place, str, int, int]] = [
        (game.place("components", "board", "columns"), "{} lanes", skirmish.columns, encoding.MAX_LANES),
        (game.place("components", "board", "rows"), "{} rows", skirmish.rows, encoding.MAX_ROWS),
        (
            game.place("rules", "walls_per_row"),
            "{} walls",
            len(skirmish.row_of_each_wall),
            encoding.MAX_WALLS,
        ),
        (game.place("components", UNITS), "{} kinds of unit", len(skirmish.items), encoding.MAX_ITEMS),
    ]
    if commonest:
        place = game.item_place(UNITS, commonest.item, "count")
        limits.append((place, "{} units a side", len(army), encoding.MAX_ARMY))
    for place, die in {move_die_place(game, u): u.move_die for u in skirmish.units if u.is_runner}.items():
        limits.append((place, "moves of {} points", die.highest, encoding.MAX_POINTS))
    for place, what, number, most in limits:
        if number > most:
            yield place.error(
                "too-large-to-simulate",
                f"the simulator cannot play {what.format(number)}",
                f"the most is {what.format(most)}; the game still prints",
            )


def make_engine(game: Game) -> SkirmishEngine:
    skirmish = read_skirmish(game)
    if faults := list(_beyond_limits(game, skirmish)):
        raise InputError(*faults)
    if faults := list(set_up_faults(game, skirmish)):
        raise CheckError(*faults)
    return SkirmishEngine(skirmish, tuple(map(game.side_title, SIDES)))
