"""One game, told at a length that somebody would read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pnp.diagnostics import counted, does, listed
from pnp.play.engine import Engine
from pnp.play.record import Record
from pnp.play.session import Session
from pnp.play.views import Event
from pnp.spec.model.game import Game

_MAX_EVENTS = 48


@dataclass(frozen=True)
class ToldGame:
    """The events of a game that are worth telling.

    `left_out` counts the events that were too slight to tell.
    """

    opening: tuple[Event, ...]
    middle: tuple[Event, ...]
    ending: tuple[Event, ...]
    left_out: int

    @property
    def events(self) -> tuple[Event, ...]:
        return (*self.opening, *self.middle, *self.ending)


def tell(session: Session, *, full: bool = False) -> ToldGame:
    opening, events = session.state.retell(session.steps)
    told = events if full else abridged(events, _MAX_EVENTS)
    return ToldGame(tuple(opening), tuple(told), session.ending(), len(events) - len(told))


def with_new_headings(events: Sequence[Event]) -> Iterator[tuple[str, Event]]:
    """Each event with its heading, or with none where the heading has not changed."""
    heading = ""
    for event in events:
        yield event.heading if event.heading != heading else "", event
        heading = event.heading or heading


def abridged(events: Sequence[Event], most: int) -> list[Event]:
    """The last event and the heaviest others, in order. Of equal weight, the later ones explain the end."""
    if len(events) > most:
        events = [*(event for event in events[:-1] if event.weight), events[-1]]
    last = len(events) - 1
    ranked = sorted(range(len(events)), key=lambda index: (index == last, events[index].weight, index))
    return [events[index] for index in sorted(ranked[-most:])]


def summary_line(game: Game, engine: Engine, record: Record) -> str:
    """Which game this was, who played it, and how it ended."""
    titles = {side: game.side_title(side) for side in game.seats}
    seats = [f"{player} as {title}" for player, title in zip(record.players, titles.values(), strict=True)]
    solo = engine.solo if record.solo else None
    who = f"{seats[0]}, alone" if solo else " against ".join(seats) if len(seats) == 2 else listed(seats)
    if not (ending := record.ending):
        result = "Unfinished"
    elif ending.winner:
        won = does(titles[ending.winner], solo.succeed if solo else "win")
        result = f"{won} in {counted(ending.turns, 'turn')}"
    elif any(reason.is_fault and reason.key == ending.reason for reason in engine.reasons):
        result = f"The rules went wrong after {counted(ending.turns, 'turn')}"
    elif ending.shared_by:
        result = (
            f"{listed(map(titles.get, ending.shared_by))} share the win after {counted(ending.turns, 'turn')}"
        )
    else:
        loss = solo.failure if solo else "A loss" if len(seats) == 1 else "A draw"
        result = f"{loss} after {counted(ending.turns, 'turn')}"
    return f"Game {record.number} of seed {record.seed}: {who}. {result}."
