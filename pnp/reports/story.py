"""One game, told at a length that somebody would read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pnp.play.session import Session
from pnp.play.views import Event

_MAX_EVENTS = 48


@dataclass(frozen=True)
class Story:
    """`left_out` counts the events that were too slight to tell."""

    opening: tuple[Event, ...]
    middle: tuple[Event, ...]
    ending: tuple[Event, ...]
    left_out: int

    @property
    def events(self) -> tuple[Event, ...]:
        return (*self.opening, *self.middle, *self.ending)


def tell(session: Session, *, full: bool = False) -> Story:
    events = [event for step in range(len(session.steps)) for event in session.events(step, None)]
    told = events if full else abridged(events, _MAX_EVENTS)
    return Story(session.opening(), tuple(told), session.ending(), len(events) - len(told))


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
