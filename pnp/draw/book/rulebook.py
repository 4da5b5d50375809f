"""Typesets a game's rulebook."""

from collections.abc import Sequence

from markdown_it.tree import SyntaxTreeNode as Node

from pnp.diagnostics import InputError, has_errors
from pnp.draw.book.columns import Columns, Strip, height_mm, stacked
from pnp.draw.book.compositor import Compositor, rule
from pnp.draw.book.illustrator import Illustrator
from pnp.draw.book.inventory import Inventory
from pnp.draw.book.markdown import Setter, parse
from pnp.draw.book.script import read_script
from pnp.draw.drawing import Drawing
from pnp.draw.game_art import GameArt
from pnp.draw.geometry import Box
from pnp.draw.palette import INK
from pnp.draw.pictures.library import PictureLibrary
from pnp.draw.piece import Piece
from pnp.draw.text.game_fonts import typesetter_for
from pnp.spec.assets import AssetFinder, BadAsset
from pnp.spec.game import Game
from pnp.spec.text_files import read_text, shown
from pnp.spec.values import Size

_BODY_PT = 9.5
_TALLEST_FIGURE_MM = 112
_TALLEST_FIGURE_SHARE = 0.6  # Of the page, so that its caption and heading have room too.


def rulebook_pages(game: Game, art: GameArt, pieces: Sequence[Piece], area: Size) -> list[Drawing]:
    """One Drawing a page. Raises InputError with all the mistakes in the source."""
    if game.rulebook is None:
        return []
    try:
        path = AssetFinder(game.folder).find(game.rulebook).path
    except BadAsset as bad:
        raise InputError(bad.finding(game.place("rulebook"), "the rulebook")) from bad
    source = read_text(path)
    script = read_script(source.text, shown(path), game, art.facts())
    compositor = Compositor(typesetter_for(game), _BODY_PT)
    illustrator = Illustrator(game, art, pieces, PictureLibrary(path.parent))
    figure_mm = min(_TALLEST_FIGURE_MM, area.height_mm * _TALLEST_FIGURE_SHARE)
    setter = Setter(script, compositor, illustrator, Inventory(game, compositor), pieces, figure_mm)

    nodes, columns = parse(script), Columns(area.width_mm)
    masthead = _masthead(setter, nodes[0], area) if nodes and nodes[0].tag == "h1" else []
    strips = setter.blocks(nodes[bool(masthead) :], columns.measure_mm)
    faults = [*script.faults, *illustrator.findings]
    if not (strips or masthead or faults):
        hint = "write the rules in it, or remove `rulebook` from the spec"
        faults.append(game.place("rulebook").error("bad-rulebook", f"`{path.name}` is empty", hint))
    if any(strip.height_mm > area.height_mm for strip in strips):
        cause, hint = (
            "a figure and its caption are taller than the page",
            "shorten the caption, or use larger paper",
        )
        compositor.findings.append(game.place("rulebook").error("text-overflow", cause, hint))
    findings = tuple(
        sorted(dict.fromkeys((*source.notes, *faults, *compositor.findings)), key=lambda f: f.line or 0)
    )
    if has_errors(faults):
        raise InputError(*findings)

    pages: list[Drawing] = []
    start = 0
    while start < len(strips) or not pages:
        head = [] if pages else masthead
        marks, start = columns.fill(
            strips, start, Box(0, height_mm(head), area.width_mm, area.height_mm - height_mm(head))
        )
        pages.append(Drawing(*area, (*stacked(head), *marks), () if pages else findings))
    return pages


def _masthead(setter: Setter, heading: Node, area: Size) -> list[Strip]:
    """An opening `#` heading runs across all the columns, unless it is too long to be a title."""
    style = setter.compositor.heading_style(1)._replace(
        size_pt=min(28, area.width_mm / 6), align="centre", tracking_em=0.06
    )
    title = setter.compositor.text(setter.spans(heading, style), style, area.width_mm, setter.place(heading))
    lines = (rule(area.width_mm, 1, INK, 0.7), rule(area.width_mm, 2.1, INK, 0.2))
    return [*title, Strip(6.5, lines)] if height_mm(title) < area.height_mm / 4 else []
