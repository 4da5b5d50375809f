"""One game of own rules as it stands, for replays and for people to play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from pnp.diagnostics import does, listed
from pnp.games.own.faults import fault_line, fault_words
from pnp.games.own.presentation.standings import final_standing
from pnp.games.own.presentation.story import narration, opening, whole_story
from pnp.games.own.presentation.views import Sight, positions_in, scene_of
from pnp.games.own.presentation.words import sentence
from pnp.games.own.world import Snapshot
from pnp.play.bots.names import read_bot
from pnp.play.engine import GameState
from pnp.play.results import Outcome, seats_in
from pnp.play.views import TURNING_POINT, Choice, Event, View
from pnp.rules.runtime.memory import OVER, At
from pnp.spec.model.engine_schema import MAX_SEATS

if TYPE_CHECKING:
    from pnp.games.own.engine import OwnEngine

_ONLOOKER = MAX_SEATS
"""A seat that no game has, and so knows only what everybody does."""


@dataclass(frozen=True, eq=False)
class OwnState(GameState):
    """An action is the place of an option. A fault ends the game, so that a replay can lead up to it."""

    engine: "OwnEngine"
    world: Snapshot
    streams: tuple[int, ...]

    @property
    def seat(self) -> int:
        return self.world[At.SEAT]

    @property
    def outcome(self) -> Outcome | None:
        world = self.world
        if world.is_choosing:
            return None
        turns = world[At.TURNS] or world[At.CHOICES]
        if world[At.STATUS] != OVER:
            return Outcome((), len(self.engine.reasons) - 1, turns)
        return Outcome(seats_in(world[At.WINNERS]), world[At.REASON] >> 1, turns)

    def legal_actions(self) -> list[int]:
        return list(range(len(self.world.options)))

    def after(self, action: int) -> "OwnState":
        if not 0 <= action < len(self.world.options):
            raise ValueError(f"action {action} is not legal here")
        with self.engine.machine() as machine:
            machine.restore(self.world)
            machine.answer(action, is_watched=True)
            return replace(self, world=machine.snapshot())

    def ask(self, bot: str) -> tuple[int, "OwnState"]:
        player = read_bot(self.engine, bot)
        with self.engine.machine(self.engine.needs_learning(player)) as machine:
            machine.restore(self.world)
            action = machine.ask(player, self.streams)
            return action, replace(self, streams=machine.streams)

    def view(self, seat: int | None) -> View:
        return Sight(self.world, seat).view(self.engine.goal)

    @cached_property
    def _choices(self) -> list[Choice]:
        return Sight(self.world, self.seat).choices

    def describe(self, action: int) -> Choice:
        return self._choices[action]

    def opening(self) -> tuple[Event, ...]:
        return opening(self.world, _ONLOOKER)

    def narrate(self, action: int, after: GameState, seat: int | None) -> tuple[Event, ...]:
        assert isinstance(after, OwnState)
        return narration(self.world, action, after.world, seat)

    def retell(self, steps: Sequence[tuple[GameState, int]]) -> tuple[Sequence[Event], Sequence[Event]]:
        worlds = [state.world for state, _ in steps if isinstance(state, OwnState)]
        return whole_story([*worlds, self.world], [action for _, action in steps])

    def ending(self) -> tuple[Event, ...]:
        world, box = self.world, self.engine.box
        winners = seats_in(world[At.WINNERS])
        if world[At.STATUS] != OVER:
            cause, remedy = fault_words(world)
            text = (
                f"The rules go wrong at {self.engine.rules.name}:{fault_line(world)}: "
                f"{cause}. {sentence(remedy)}"
            )
        else:
            verb, because = self.engine.rules.program.endings[world[At.REASON] >> 1]
            names = listed(box.titles[seat] for seat in winners)
            won = f"{names} share the win" if winners[1:] else does(names, "win")
            result = {"win": won, "tie": "It is a draw"}.get(verb, "The game is lost")
            text = f"{sentence(result + f': {because}' * bool(because))} {final_standing(world)}".strip()
        scene = scene_of(world, positions_in(world), _ONLOOKER) if box.shows_board else None
        return (
            Event(text, box.sides[winners[0]] if len(winners) == 1 else None, scene, weight=TURNING_POINT),
        )
