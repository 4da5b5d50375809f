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

from pnp.draw.art import palette
from pnp.draw.drawing import Drawing
from pnp.export.svg import svg_of
from pnp.files import bundled
from pnp.playtest.validation.verdict import VERDICT_CONFIDENCE, Verdict
from pnp.reports.verdict_text import HEADER, duel_sentence, measure_rows
from pnp.spec.editing.changes import dotted
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Scene

if TYPE_CHECKING:
    from pnp.play.views import Event


@dataclass(frozen=True)
class SampleGame:
    """`panels` are the few events to draw. `events` are all that are told."""

    bot: str
    number: int
    panels: tuple["Event", ...]
    events: tuple["Event", ...]


class Plot(NamedTuple):
    title: str
    svg: bytes
    caption: str


def report_html(
    game: Game, verdict: Verdict, draw: Callable[[Scene], Drawing] | None, sample: SampleGame | None
) -> str:
    """`draw` puts a Scene on the game's board. A game with no rules has none to draw."""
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
        rows=measure_rows(verdict),
        confidence=f"{VERDICT_CONFIDENCE:.1%}",
        plots=list(_plots(game, verdict)) if verdict.readings or verdict.analysis.charts else [],
        sample=sample,
        palette=palette,
        font=_web_font,
    )


def _plots(game: Game, verdict: Verdict) -> Iterator[Plot]:
    from pnp.playtest.validation.bot_games import CLEAR_EDGE
    from pnp.reports.html import plots

    if shares := [reading for reading in verdict.readings if reading.measure.is_share and reading.estimate]:
        yield Plot("Balance", plots.balance(shares), "Each line is an interval; each green band is a target.")
    if tally := verdict.self_play:
        caption = f"{tally.games:,} games of `{game.targets.bots[0]}` against itself."
        caption += " The last bar takes in any longer ones."
        yield Plot("Length", plots.lengths(tally), caption)
    for chart in verdict.analysis.charts:
        yield Plot(chart.title, plots.bars(chart), chart.caption)
    if duels := [duel for duel in (*verdict.ladder, *verdict.restraints) if duel.estimate]:
        caption = "Seats alternate. In the green band, the better play or the piece is worth having."
        yield Plot("What skill and each choice are worth", plots.duels(duels, CLEAR_EDGE), caption)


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
