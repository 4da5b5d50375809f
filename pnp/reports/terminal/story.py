"""One game, told as text."""

import shutil
import textwrap
from collections.abc import Sequence

from pnp.diagnostics import counted
from pnp.play.views import Event
from pnp.reports.story import ToldGame, with_new_headings
from pnp.reports.terminal.lines import (
    Heading,
    Lines,
)


def story_lines(title: str, summary: str, story: ToldGame, *, with_dice: bool) -> Lines:
    yield Heading(title)
    yield (summary)
    yield from _prose_lines(list(with_new_headings(story.opening)))
    yield from _turns_lines(list(with_new_headings(story.middle)), with_dice)
    yield from _prose_lines(list(with_new_headings(story.ending)))
    if story.left_out:
        yield (f"\n({counted(story.left_out, 'quieter moment')} left out: --full tells all.)")


def _width() -> int:
    return min(shutil.get_terminal_size().columns, 100) - 1


def _prose_lines(events: Sequence[tuple[str, Event]]) -> Lines:
    for heading, event in events:
        yield ""
        if heading:
            yield Heading(heading)
        yield (textwrap.fill(event.text, max(_width(), 20)))


def _turns_lines(events: Sequence[tuple[str, Event]], with_dice: bool) -> Lines:
    """Headings stand in the margin."""
    margin = max((len(heading) + 2 for heading, _ in events if heading), default=0)
    if events:
        yield ""
    for heading, event in events:
        dice = "".join(f" [d{roll.faces}: {roll.value}]" for roll in event.rolls if with_dice)
        lines = textwrap.wrap(event.text + dice, max(_width() - margin, 20))
        yield (heading.ljust(margin) + f"\n{' ' * margin}".join(lines))
