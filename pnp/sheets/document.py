"""Puts a game's pages in order: the first page, the rulebook, then the sheets of pieces."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from pnp.draw.drawing import Drawing, Group
from pnp.draw.geometry import Box, shift
from pnp.draw.ink.ink_saving import in_ink
from pnp.draw.text.game_fonts import typesetter_for
from pnp.sheets.cutout import Cutout
from pnp.sheets.footer import Footer, footer_box
from pnp.sheets.layout import area_for, lay_out, size_with_bleed, squarest_fold
from pnp.sheets.page import Page
from pnp.sheets.painting import paint_side
from pnp.sheets.paper import FOOTER_MM, beside_footer, fits, printable_area
from pnp.sheets.placement import Placement, Turnover
from pnp.sheets.printer_correction import corrected
from pnp.sheets.registration import SETTINGS, areas_between_marks
from pnp.sheets.sheet import Sheet
from pnp.sheets.sheet_limit import check_area, check_sheets
from pnp.sheets.splitting import split
from pnp.spec.model.game import Game
from pnp.spec.model.printing import Flip, PrintOptions, edge_of
from pnp.spec.model.values import Size

_TEXT_MARGIN_SHARE = 0.06  # Of the paper's shorter side.


class Contents(NamedTuple):
    """Page numbers, and what a player should know before printing."""

    pieces: Mapping[str, Sequence[int]]
    rulebook: Sequence[int]
    advice: Sequence[str]


FirstPage = Callable[[Size, Contents], Drawing]


def text_area(area: Box, paper: Size) -> Box:
    """Reading matter keeps a wider margin than pieces do, and clears the footer."""
    inner = area.inset(max(0, min(paper) * _TEXT_MARGIN_SHARE - min(area.x_mm, area.y_mm)))
    return inner._replace(height_mm=min(inner.bottom_mm, area.bottom_mm - 2 * FOOTER_MM) - inner.y_mm)


def paginate(
    game: Game,
    options: PrintOptions,
    cutouts: Sequence[Cutout],
    rulebook: Sequence[Drawing] = (),
    first_page: FirstPage | None = None,
    wanted_rules: Sequence[int] | None = None,
) -> list[Page]:
    """All the pages of a build. With two-sided printing, fronts are odd pages.

    `rulebook` fills the text area of each of its pages. `wanted_rules` picks some of them, from 0.
    """
    leaves = range(len(rulebook)) if wanted_rules is None else wanted_rules
    typesetter = typesetter_for(game)
    check_area(game, cutouts, options)
    parts = [part for cutout in cutouts for part in _parts(cutout, game, options)]
    sheets = lay_out(parts, options)
    check_sheets(game, len(sheets))
    step = 2 if options.flip else 1
    before_rules = step if first_page else 0
    before_sheets = before_rules + len(leaves) + len(leaves) % step
    total = before_sheets + step * len(sheets)
    maker = _PageMaker(game, options, Footer(game.title, game.place("title"), typesetter, options.ink), total)
    pages = [maker.blank()] * total
    for index, leaf in enumerate(leaves, before_rules):
        title = "Rules" if wanted_rules is None else f"Rules, page {leaf + 1}"
        pages[index] = maker.reading(index + 1, title, partial(rulebook.__getitem__, leaf))
    for index, sheet in zip(range(before_sheets, total, step), sheets, strict=True):
        pages[index] = maker.front(index + 1, sheet)
        if options.flip and any(front.cutout.behind for front in sheet.fronts):
            pages[index + 1] = maker.back(index + 2, sheet, options.flip)
    if first_page:
        rules = range(before_rules + 1, before_rules + len(leaves) + 1)
        contents = Contents(_pages_of_components(pages), rules, list(_advice(options, sheets)))
        draw = cache(partial(first_page, maker.text_area.size, contents))
        pages[0] = maker.reading(1, "Before you print", draw)
    return corrected(_with_one_bookmark_a_section(pages), options)


def _parts(cutout: Cutout, game: Game, options: PrintOptions) -> list[Cutout]:
    if not (cutout.piece.splits_x_mm or cutout.piece.splits_y_mm):
        return [cutout]
    fold = squarest_fold(options) if options.backs == "fold" and cutout.behind else None
    room = (
        area_for(options, fold) if options.registration == "none" else areas_between_marks(options)[0]
    ).size
    fits_whole = any(fits(size_with_bleed(cutout, options), inner) for inner in beside_footer(room))
    return [cutout] if fits_whole else split(cutout, room, typesetter_for(game))


def _pages_of_components(pages: list[Page]) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, page in enumerate(pages, 1):
        for component in dict(_contents_of(page.placements)):
            numbers.setdefault(component, []).append(number)
    return numbers


def _contents_of(placements: Sequence[Placement]) -> list[tuple[str, int]]:
    """Each component, or part of one, in the spec's order."""
    cutouts = sorted((placement.cutout for placement in placements), key=lambda each: (each.id, each.part))
    return list(dict.fromkeys((cutout.piece.copy.component, cutout.part) for cutout in cutouts))


def _with_one_bookmark_a_section(pages: list[Page]) -> list[Page]:
    marked = [index for index, page in enumerate(pages) if page.bookmark]
    repeats = {
        later for earlier, later in pairwise(marked) if pages[earlier].bookmark == pages[later].bookmark
    }
    return [replace(page, bookmark="") if index in repeats else page for index, page in enumerate(pages)]


def _advice(options: PrintOptions, sheets: list[Sheet]) -> Iterator[str]:
    if options.flip:
        edge = edge_of(options.flip)
        yield f"Print on both sides, flipping on the {edge}. Blank pages keep each back behind its front."
    else:
        yield "Print the pieces on one side of the paper only."
    if any(sheet.fold for sheet in sheets):
        yield "Fold each sheet that has a dashed centre line, print outwards. Glue it shut, then cut."
    if options.registration != "none":
        yield f"In Silhouette Studio, turn on the registration marks, with {SETTINGS}."
    if fixed := sum(sheet.reserved is not None for sheet in sheets):
        which = "sheet is" if fixed == 1 else f"{fixed} sheets are"
        yield f"The last {which} laid out for {options.sheet_layout}. Try one on plain paper first."
    if options.booklet:
        yield "The rulebook is in the booklet file: print both sides, flipping on the short edge, and fold."
    if any(len({(grid[0].cutout.size, grid[0].turn_deg) for grid in sheet.grids}) > 1 for sheet in sheets):
        yield "Where a page has several groups of pieces, cut the groups apart first."


@dataclass(frozen=True)
class _PageMaker:
    """Makes each kind of page."""

    game: Game
    options: PrintOptions
    footer: Footer
    total: int

    @property
    def text_area(self) -> Box:
        return text_area(printable_area(self.options), self.options.paper)

    def blank(self) -> Page:
        return Page(*self.options.paper, partial(Drawing, *self.options.paper, ()))

    def reading(self, number: int, title: str, content: Callable[[], Drawing]) -> Page:
        def draw() -> Drawing:
            text, area = in_ink(content(), self.options.ink), self.text_area
            box = footer_box(printable_area(self.options)._replace(x_mm=area.x_mm, width_mm=area.width_mm))
            footer = self.footer.draw(self.options.paper, box, title, self._folio(number))
            marks = (Group(text.marks, shift(area.x_mm, area.y_mm)), *footer.marks)
            return Drawing(*self.options.paper, marks, text.findings + footer.findings)

        return Page(*self.options.paper, draw, title)

    def front(self, number: int, sheet: Sheet) -> Page:
        placements = sheet.fronts + (sheet.backs(sheet.fold) if sheet.fold else ())
        advice = "Fold on the dashed line, glue, then cut" if sheet.fold else "Print at actual size (100%)"
        if self.options.registration != "none":
            advice = f"Marks: {SETTINGS}"
        page = self._side(number, self._title(sheet.fronts), advice, placements, sheet, None)
        return replace(page, bookmark=self._title(sheet.fronts))

    def back(self, number: int, sheet: Sheet, flip: Flip) -> Page:
        backs = sheet.backs(turnover := Turnover.for_flip(self.options.paper, flip))
        title, advice = f"Backs: {self._title(backs)}", f"Flip on the {edge_of(flip)}"
        return self._side(number, title, advice, backs, sheet, turnover)

    def _side(
        self,
        number: int,
        title: str,
        advice: str,
        placements: tuple[Placement, ...],
        sheet: Sheet,
        turnover: Turnover | None,
    ) -> Page:
        def footer_in(box: Box | None) -> Drawing:
            return self.footer.draw(self.options.paper, box, title, self._folio(number), advice)

        draw = partial(paint_side, placements, sheet, turnover, self.options, footer_in)
        return Page(*self.options.paper, draw, placements=placements)

    def _title(self, placements: Sequence[Placement]) -> str:
        return ", ".join(
            self.game.component_title(component) + (f" (part {part})" if part else "")
            for component, part in _contents_of(placements)
        )

    def _folio(self, number: int) -> str:
        return f"Page {number} of {self.total}"
