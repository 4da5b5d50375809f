"""Fills the report's template. Jinja escapes every value, so a designer's text stays text."""

import base64
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from fontTools import subset
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from pnp.diagnostics import capitalised
from pnp.draw.art import palette
from pnp.draw.drawing import Drawing
from pnp.export.svg import svg_of
from pnp.files import bundled
from pnp.playtest.measuring.measures import seat_shares
from pnp.playtest.measuring.readings import spreads
from pnp.playtest.measuring.statistics import VERDICT_CONFIDENCE
from pnp.playtest.validation.verdict import Verdict
from pnp.reports import verdict_text
from pnp.reports.verdict_text import HEADER, duel_sentence, measure_rows
from pnp.spec.editing.changes import dotted
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Scene

if TYPE_CHECKING:
    from pnp.play.views import Event


@dataclass(frozen=True)
class SampleGame:
    """The one game that the report tells.

    `panels` are the few events to draw. `events` are all that are told.
    """

    bot: str
    number: int
    panels: tuple["Event", ...]
    events: tuple["Event", ...]


class Plot(NamedTuple):
    """A chart as the page shows it."""

    title: str
    svg: bytes
    caption: str


def report_html(
    game: Game, verdict: Verdict, draw: Callable[[Scene], Drawing] | None, sample: SampleGame | None
) -> str:
    """`draw` puts a Scene on the game's board. A game with no rules or no board has none to draw."""
    numbers = count()

    def board(scene: Scene) -> Markup:
        assert draw
        return Markup(svg_of(draw(scene), f"board{next(numbers)}"))

    environment = Environment(
        loader=PackageLoader(__package__, ""), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters.update(
        board=board, prose=_prose, base64=_base64, file_name=_file_name, duel_sentence=duel_sentence
    )
    return environment.get_template("page.html.jinja").render(
        game=game,
        verdict=verdict,
        changes=[f"{dotted(path)}={value}" for path, value in game.document.changes.items()],
        header=HEADER,
        rows=measure_rows(verdict.readings, verdict.odds),
        headline=verdict_text.headline(verdict),
        reasons=verdict_text.reasons(verdict),
        panel=verdict_text.panel_table(verdict.readings),
        games=verdict_text.games_sentence(verdict.readings),
        styles=verdict_text.panel_sentences(verdict),
        confidence=f"{VERDICT_CONFIDENCE:.1%}",
        plots=list(_plots(game, verdict)) if verdict.readings or verdict.analysis.charts else [],
        sample=sample,
        palette=palette,
        font=_web_font,
    )


def _plots(game: Game, verdict: Verdict) -> Iterator[Plot]:
    from pnp.reports.html import plots

    for measure, readings in spreads(verdict.readings):
        if measure.is_share and readings[0].target and sum(bool(r.estimate) for r in readings) > 1:
            caption = "Each player against itself. A line is an interval, and a green band is its target."
            yield Plot(capitalised(measure.label), plots.spread(readings), caption)
    for bot, tally in list(verdict.self_play.items())[:1]:
        titles, played = (
            list(map(game.side_title, game.seats)),
            f"{tally.games:,} games of `{bot}` against itself.",
        )
        if titles[2:] and tally.decided:
            shares = seat_shares(tally, len(titles), VERDICT_CONFIDENCE)
            yield Plot(
                "Each seat's share",
                plots.seats(titles, shares),
                f"{played} An equal share is {1 / len(titles):.1%}.",
            )
        seats = [(title, game.sides[side].colour) for title, side in zip(titles, game.seats, strict=True)]
        yield Plot("Length", plots.lengths(tally, seats), f"{played} The last bar takes in any longer ones.")
    for chart in verdict.analysis.charts:
        yield Plot(chart.title, plots.bars(chart), chart.caption)
    if duels := [duel for duel in (*verdict.ladder, *verdict.restraints) if duel.estimate]:
        caption = "Each deal is played from every seat. In the green band, the skill or the piece counts."
        yield Plot("What skill and each choice are worth", plots.duels(duels), caption)


@cache
def _web_font(name: str) -> bytes:
    """Cut down to Latin, to keep the page light. The reader's own fonts show any other script."""
    options = subset.Options(layout_features=["kern", "tnum"], hinting=False)
    font = subset.load_font(bundled("fonts") / f"{name}.ttf", options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[*range(0x20, 0x180), *range(0x2010, 0x2027)])
    subsetter.subset(font)
    font.flavor, stream = "woff", io.BytesIO()
    font.save(stream)
    return stream.getvalue()


def _prose(text: str) -> Markup:
    """Sets what is between backticks as code."""
    parts = enumerate(text.split("`"))
    return Markup().join(
        Markup("<code>{}</code>").format(part) if n % 2 else escape(part) for n, part in parts
    )


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _file_name(path: str) -> str:
    """The page is for sending on, and its readers need not see the sender's folders."""
    return PurePath(path).name
