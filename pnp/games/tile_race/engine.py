"""The tile race behind the simulator's interface."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import CheckError, Finding, InputError
from pnp.games.solo import CROSSING
from pnp.games.tile_race.kernels import bots, evaluation, secrets, turns
from pnp.games.tile_race.kernels.encoding import MAX_KINDS, MAX_SIDE, STATE
from pnp.games.tile_race.kernels.shapes import PORTS
from pnp.games.tile_race.kernels.translation import rules_record
from pnp.games.tile_race.layouts import Trenches, missing_outlets, read_trenches
from pnp.games.tile_race.presentation import story, views
from pnp.games.tile_race.presentation.tables import piece_uses, tables
from pnp.games.tile_race.proofs import set_up_faults
from pnp.games.tile_race.schema import BOARD, SIDES, TileRace, read_race
from pnp.play.bots.search import SearchSettings
from pnp.play.compiled.engine import CompiledEngine
from pnp.play.compiled.kernel_interface import Kernels, Rules, State
from pnp.play.engine import LayoutCode, PieceUse
from pnp.play.views import Choice, Event, Pick, Table, View
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout

_USUAL_FIELD_SQUARES = 8 * 6


class TileRaceEngine(CompiledEngine):
    """Plays one spec's tile race with the kernels, and puts its games into words."""

    kernels = Kernels(
        new_game=turns.new_game,
        legal_actions=turns.legal_actions,
        apply=turns.apply,
        conceal=secrets.conceal,
        guess=secrets.guess,
        random_action=turns.random_action,
        candidates=bots.candidates,
        playout_action=bots.playout_action,
        win_chances=evaluation.win_chances,
        scripted_action=bots.scripted_action,
    )
    state_type = STATE
    sides = SIDES
    solo = CROSSING
    scripted = bots.SCRIPTED
    styles = ("novice", "racer", "blocker")
    draws_pieces = True
    usual_turns = 40
    search_settings = SearchSettings(iterations=48, playout_turns=8, breadth=0.6, trust=0.1)

    def __init__(self, race: TileRace, titles: Mapping[str, str]) -> None:
        self.race, self.titles, self.reasons = race, titles, story.endings(race.words)
        self.action_kinds = ("discard", *_bot_words(race))

    def make_rules(self) -> Rules:
        return rules_record(self.race)

    @property
    def max_actions(self) -> int:
        kinds_held = min(len(self.race.kinds), self.race.rules.hand + 1)
        return self.race.columns * self.race.field_rows * kinds_held * PORTS + 1

    @property
    def turn_cost(self) -> float:
        """Each turn sweeps the whole field."""
        return max(1, self.race.columns * self.race.field_rows / _USUAL_FIELD_SQUARES)

    def read_layout(self, layout: Layout) -> LayoutCode:
        if layout.grid:
            message = "a game cannot start from a drawn position"
            hint = "give `south=` and `north=` alone; `pnp validate --layout` judges a position"
            raise InputError(layout.grid[0].place.error("bad-layout", message, hint))
        trenches = read_trenches(self.race, layout)
        if faults := missing_outlets(self.race.words, trenches, layout, self.titles):
            raise CheckError(*faults)
        return trenches.code

    def layout_words(self, code: LayoutCode) -> str:
        return str(Trenches.from_code(code, self.race.columns))

    def tables(self, counters: NDArray[np.int64], games: int) -> tuple[Table, ...]:
        return tables(self.race, counters, games)

    def piece_uses(self, counters: NDArray[np.int64]) -> tuple[PieceUse, ...]:
        return piece_uses(self.race, counters)

    def view(self, state: State, seat: int | None) -> View:
        return views.view(self.race, state, seat)

    def describe(self, state: State, action: int) -> Choice:
        return views.describe(self.race, state, action)

    def why_not(self, state: State, picks: tuple[Pick, ...], turn_deg: int) -> str:
        return views.why_not(self.race, self.rules, state, picks, turn_deg)

    def opening(self, state: State) -> tuple[Event, ...]:
        return (story.trenches_laid(self.race, self.titles, state),) if state.layout_fixed else ()

    def narrate(self, before: State, action: int, after: State, seat: int | None) -> tuple[Event, ...]:
        return story.narrate(self.race, self.titles, self.rules, before, action, after)

    def ending(self, state: State) -> tuple[Event, ...]:
        return (story.ending(self.race, self.titles, self.rules, state),)


def _bot_words(race: TileRace) -> Iterator[str]:
    """What a bot's name calls each kind of tile: its key, or its number where the key would be misread."""
    for number, kind in enumerate(race.kinds, 1):
        is_plain = re.fullmatch(r"[a-z0-9_-]+", kind.name) and "-no-" not in f"-{kind.name}-"
        yield kind.name if is_plain and kind.name != "discard" else f"tile.{number}"


def _past_limits(game: Game, race: TileRace) -> Iterator[Finding]:
    for key, size in (("columns", race.columns), ("rows", race.rows)):
        if size > MAX_SIDE:
            yield game.place("components", game.named(BOARD), key).error(
                "too-large-to-simulate",
                f"the simulator plays boards of up to {MAX_SIDE} {key}, and this one has {size}",
                "make the board smaller; it still prints as it is",
            )
    if len(race.kinds) > MAX_KINDS:
        yield game.place("components", race.tunnel_tiles, "items").error(
            "too-large-to-simulate",
            f"the simulator plays up to {MAX_KINDS} kinds of {race.words.path} tile, "
            f"and there are {len(race.kinds)}",
            "make one item of those that have the same paths",
        )


def make_engine(game: Game) -> TileRaceEngine:
    race = read_race(game)
    if faults := list(_past_limits(game, race)):
        raise InputError(*faults)
    if faults := set_up_faults(game, race):
        raise CheckError(*faults)
    return TileRaceEngine(race, {side: game.side_title(side) for side in SIDES})
