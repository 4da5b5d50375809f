"""Typesets a game's rulebook."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode as Node

from pnp.diagnostics import Finding, InputError, Place, has_errors
from pnp.draw.art.game_art import GameArt
from pnp.draw.art.palette import INK
from pnp.draw.book.columns import Columns, Strip, height_mm, stacked
from pnp.draw.book.compositor import Compositor, in_capitals, rule
from pnp.draw.book.illustrator import Illustrator
from pnp.draw.book.inventory import Inventory
from pnp.draw.book.markdown import Setter, parse
from pnp.draw.book.script import read_script
from pnp.draw.drawing import Drawing, Mark
from pnp.draw.geometry import Box
from pnp.draw.pictures.library import PictureLibrary
from pnp.draw.piece import Piece
from pnp.draw.text.game_fonts import typesetter_for
from pnp.spec.model.game import Game
from pnp.spec.model.values import Size
from pnp.spec.reading.assets import AssetFinder, BadAsset
from pnp.spec.reading.text_files import read_text, shown

_BODY_PT = 9.5
_ROOMY_BODY_PT = 10.5
_TIGHT_SETTINGS = ((9.5, 0.8), (9, 0.8), (8.5, 0.7))  # The type's size, and the figures' share of theirs.
_TIGHTEST_LENGTH = 0.75  # About what the last of them leaves of a book.
_TALLEST_FIGURE_MM = 112
_TALLEST_FIGURE_SHARE = 0.45  # Of the page, so that its caption and heading have room too.


def rulebook_pages(
    game: Game, art: GameArt, pieces: Sequence[Piece], area: Size, pages_per_sheet: int = 1
) -> list[Drawing]:
    """One Drawing a page. Raises InputError with all the mistakes in the source."""
    if game.rulebook is None:
        return []
    try:
        path = AssetFinder(game.folder).find(game.rulebook).path
    except BadAsset as bad:
        raise InputError(bad.finding(game.place("rulebook"), "the rulebook")) from bad
    source = read_text(path, encoding=game.document.encoding)
    script = read_script(source.text, shown(path), game, art.facts())
    if not (nodes := parse(script)) and not script.faults:
        hint = "write the rules in it, or remove `rulebook` from the spec"
        raise InputError(game.place("rulebook").error("bad-rulebook", f"`{path.name}` is empty", hint))
    illustrator = Illustrator(game, art, pieces, PictureLibrary(path.parent))
    tallest_mm = min(_TALLEST_FIGURE_MM, area.height_mm * _TALLEST_FIGURE_SHARE)

    def typeset(size_pt: float, figure_share: float = 1) -> _Book:
        figure_mm = tallest_mm * figure_share
        compositor = Compositor(typesetter_for(game), size_pt)
        setter = Setter(script, compositor, illustrator, Inventory(game, compositor), pieces, figure_mm)
        return _paginate(setter, nodes, area)

    book = _best_setting(typeset, pages_per_sheet)
    faults = [*script.faults, *illustrator.findings]
    findings = tuple(
        sorted(dict.fromkeys((*source.notes, *faults, *book.findings)), key=lambda f: f.line or 0)
    )
    if has_errors(faults):
        raise InputError(*findings)
    return [Drawing(*area, marks, () if number else findings) for number, marks in enumerate(book.pages)]


class _Book(NamedTuple):
    pages: list[tuple[Mark, ...]]
    length_pages: float
    findings: list[Finding]


def _best_setting(typeset: Callable[..., _Book], pages_per_sheet: int) -> _Book:
    """Larger type where it costs no paper. A booklet's is tightened where that saves a nearly empty sheet."""

    def cost(book: _Book) -> tuple[int, int]:
        return len(book.findings), math.ceil(len(book.pages) / pages_per_sheet)

    book = typeset(_BODY_PT)
    room_pages = cost(book)[1] * pages_per_sheet
    if pages_per_sheet > 1 and book.length_pages * _TIGHTEST_LENGTH < room_pages - pages_per_sheet:
        for setting in _TIGHT_SETTINGS:
            if cost(tight := typeset(*setting)) < cost(book):
                return tight
    if book.length_pages * (_ROOMY_BODY_PT / _BODY_PT) ** 2 < room_pages:
        return min(typeset(_ROOMY_BODY_PT), book, key=cost)
    return book


def _paginate(setter: Setter, nodes: Sequence[Node], area: Size) -> _Book:
    columns = Columns(area.width_mm)
    head = _masthead(setter, nodes[0], area) if nodes and nodes[0].tag == "h1" else []
    strips = setter.blocks(nodes[bool(head) :], columns.measure_mm)
    pages: list[tuple[Mark, ...]] = []
    start, foot_mm, findings = 0, 0.0, setter.compositor.findings
    while start < len(strips) or not pages:
        room = Box(0, height_mm(head), area.width_mm, area.height_mm - height_mm(head))
        marks, start, used_mm = columns.fill(strips, start, room)
        pages.append((*stacked(head), *marks))
        head, foot_mm = [], room.y_mm + used_mm
        if used_mm > room.height_mm + 0.01:
            cause = f"a figure and its caption run off page {len(pages)} of the rulebook"
            place = Place(setter.script.places[0].file)
            findings.append(place.error("text-overflow", cause, "shorten the caption, or use larger paper"))
    return _Book(pages, len(pages) - 1 + foot_mm / area.height_mm, findings)


def _masthead(setter: Setter, heading: Node, area: Size) -> list[Strip]:
    """An opening `#` heading runs across all the columns, unless it is too long to be a title."""
    style = setter.compositor.heading_style(1)._replace(
        size_pt=min(26, area.width_mm / 6), align="centre", tracking_em=0.06
    )
    title = setter.compositor.text(
        in_capitals(setter.spans(heading, style)), style, area.width_mm, setter.place(heading)
    )
    lines = (rule(area.width_mm, 1, INK, 0.7), rule(area.width_mm, 2.1, INK, 0.2))
    return [*title, Strip(6.5, lines)] if height_mm(title) < area.height_mm / 4 else []
