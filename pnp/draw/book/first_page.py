"""The first page: the title, what to print on what, how to assemble it, what else is needed, and a ruler."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from pnp.diagnostics import Finding, capitalised
from pnp.draw.art.contours import contours, rolling_ground
from pnp.draw.art.game_art import GameArt
from pnp.draw.art.lettering import SMALLEST_PT, stencil
from pnp.draw.art.palette import BUFF, DARK_EARTH, INK
from pnp.draw.book.columns import Columns, Strip, height_mm, spaced, stacked, together
from pnp.draw.book.compositor import Cell, Compositor
from pnp.draw.book.inventory import Inventory, by_component
from pnp.draw.book.ruler import ruler
from pnp.draw.drawing import Drawing, Group, Mark, Shape, Stroke, Use, ornament
from pnp.draw.geometry import Box, rectangle, shift
from pnp.draw.pictures.library import PictureLibrary
from pnp.draw.piece import Piece, Stock
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.style import RichText, Span, TextStyle
from pnp.spec.model.game import Game
from pnp.spec.model.values import Size

_SIZES_PT = (10.5, 10, 9.5, 9, 8, SMALLEST_PT)
_STOCKS: dict[Stock, str] = {"card": "Card", "mounted": "Paper, then mount", "paper": "Paper"}
_MAX_NAMED = 8
_BAND_MM = 2.2


def first_page(
    game: Game,
    art: GameArt,
    pieces: Sequence[Piece],
    area: Size,
    pages: Mapping[str, Sequence[int]],
    rulebook: Sequence[int] = (),
    notes: Sequence[str] = (),
) -> Drawing:
    """Draws the first page. `pages` has each component's page numbers, and `notes` any advice."""
    guide, columns = _Guide(game, by_component(pieces), pages, rulebook, notes), Columns(area.width_mm)
    for size_pt in _SIZES_PT:
        compositor = Compositor(typesetter_for(game), size_pt)
        banner_mm = min(area.width_mm * 0.43, area.height_mm * (0.32 if size_pt > SMALLEST_PT else 0.16))
        banner = Size(area.width_mm, banner_mm)
        head = _cover(game, compositor, banner) if game.art.cover else _title(game, art, compositor, banner)
        foot = _scale_check(game, compositor, area.width_mm)
        top_mm, foot_y_mm = height_mm(head) + compositor.gap_mm * 2.5, area.height_mm - height_mm(foot)
        strips = guide.strips(compositor, columns.measure_mm)
        room = Box(0, top_mm, area.width_mm, foot_y_mm - top_mm - compositor.gap_mm * 2)
        body, end, used_mm = columns.fill(strips, 0, room)
        if end == len(strips):
            break
    left_over = room._replace(y_mm=top_mm + used_mm + 3, height_mm=room.height_mm - used_mm - 5)
    body.append(ornament(*Inventory(game, compositor).gallery(pieces, left_over)))
    findings: list[Finding] = compositor.findings
    if end < len(strips):
        cause, hint = (
            "the first page has no room for all its instructions",
            "print on larger paper to see them all",
        )
        findings.append(game.place("components").warning("text-overflow", cause, hint))
    return Drawing(
        *area, (*stacked(head), *body, *stacked(foot, 0, foot_y_mm)), tuple(dict.fromkeys(findings))
    )


def _cover(game: Game, compositor: Compositor, size: Size) -> list[Strip]:
    """The designer's picture is shown whole, with the title under it, where no picture can drown it."""
    picture = PictureLibrary(game.folder).place(
        game.art.cover, Box(0, 0, size.width_mm, size.height_mm * 0.85)
    )
    compositor.findings += picture.findings(game.place("art", "cover"), "the cover")
    small = compositor.small._replace(align="centre")
    lines = (
        (game.title.upper(), stencil(max(3, size.height_mm * 0.1), tracking_em=0.04), "title"),
        (game.subtitle, small._replace(size_pt=compositor.body.size_pt, italic=True), "subtitle"),
        (game.credit, small, "credit"),
    )
    under = [
        strip
        for text, style, key in lines
        for strip in compositor.text(text, style, size.width_mm, game.place(key))
    ]
    return [Strip(size.height_mm * 0.85, picture.marks), *spaced(under, 2)]


def _title(game: Game, art: GameArt, compositor: Compositor, size: Size) -> list[Strip]:
    """The title stands in the upper half of a family's art, or in the middle of a plain map."""
    inner = Box(0, 0, *size).inset(_BAND_MM)
    picture = art.banner(inner.size)
    ground: tuple[Mark, ...] = (
        (Use(picture, shift(*inner[:2])),)
        if picture
        else (Shape(rectangle(inner), BUFF), *contours(rolling_ground(1, 190), inner))
    )
    share, top = (0.4, 0.04) if picture else (0.7, 0.15)
    room = Box(
        size.width_mm * 0.1, inner.y_mm + inner.height_mm * top, size.width_mm * 0.8, inner.height_mm * share
    )
    name_box = room._replace(height_mm=room.height_mm * 0.72)
    line_box = room._replace(y_mm=name_box.bottom_mm, height_mm=room.height_mm * 0.28)
    setter, large = (
        compositor.setter,
        stencil(max(3, size.height_mm * 0.22), tracking_em=0.04)._replace(line_height=1),
    )
    name = setter.fit(game.title.upper(), large, name_box, min_size_pt=SMALLEST_PT, valign="middle")
    style = TextStyle(size_pt=12, colour=DARK_EARTH, italic=True, align="centre", line_height=1.1)
    line = setter.fit(game.subtitle, style, line_box, min_size_pt=SMALLEST_PT)
    compositor.findings += name.findings(game.place("title"), "the title")
    marks = (
        ornament(
            Group(ground, clip=rectangle(inner)),
            Shape(rectangle(inner), stroke=Stroke(INK, 0.25, join="miter")),
            Shape(rectangle(Box(0, 0, *size).inset(0.45)), stroke=Stroke(INK, 0.9, join="miter")),
        ),
        *name.marks,
        *(line.marks if line.is_sound else ()),
    )
    small = compositor.small._replace(align="centre")
    under = compositor.text(
        "" if line.is_sound else game.subtitle, small, size.width_mm, game.place("subtitle")
    )
    under += compositor.text(game.credit, small, size.width_mm, game.place("credit"))
    return [Strip(size.height_mm, marks), *spaced(under, 1.5)]


def _scale_check(game: Game, compositor: Compositor, width_mm: float) -> list[Strip]:
    style, scale = compositor.small._replace(align="centre", colour=INK), ruler(compositor.setter, width_mm)
    words = [
        Span("Check the scale. ", style._replace(bold=True)),
        Span("If this ruler does not match a real one, turn off “fit to page” and print again.", style),
    ]
    centred = Use(scale, shift((width_mm - scale.width_mm) / 2, 0))
    return [*compositor.text(words, style, width_mm, game.place()), Strip(scale.height_mm, (centred,), 1.5)]


@dataclass(frozen=True)
class _Guide:
    game: Game
    components: Mapping[str, Sequence[Piece]]
    pages: Mapping[str, Sequence[int]]
    rulebook: Sequence[int]
    notes: Sequence[str]

    def strips(self, compositor: Compositor, width_mm: float) -> list[Strip]:
        place, body = self.game.place("components"), compositor.body

        def section(title: str, entries: Iterable[RichText], numbered: bool = False) -> list[Strip]:
            strips, indent_mm = [], body.size_mm * (1.7 if numbered else 1.2)
            for number, entry in enumerate(entries, 1):
                lines = together(compositor.text(entry, body, width_mm - indent_mm, place))
                strips += compositor.item(f"{number}." if numbered else "•", lines, indent_mm)
            strips = spaced(strips if numbered else together(strips), compositor.gap_mm)
            return [*compositor.heading(title, 2, width_mm, place), *strips]

        return [
            *section("Print", ("Print at actual size (100%).", *self.notes)),
            *compositor.table(list(self._print_runs(body)), width_mm),
            *(section("You supply", self._supplies()) if self._needs_cutting or self.game.supply else ()),
            *(section("Cut and assemble", self._steps(body), numbered=True) if self._needs_cutting else ()),
        ]

    @property
    def _printed(self) -> dict[str, Sequence[Piece]]:
        names = [name for name in self.components if self.pages.get(name)]
        return {name: self.components[name] for name in sorted(names, key=lambda name: min(self.pages[name]))}

    @property
    def _needs_cutting(self) -> bool:
        """Not if there are only sheets, each on a page of its own."""
        return not self._printed or any(
            pieces[0].stock != "paper" or len(self.pages[name]) < len(pieces)
            for name, pieces in self._printed.items()
        )

    def _print_runs(self, body: TextStyle) -> Iterator[list[Cell]]:
        """A row for each run of pages. Components that share a page share a row."""
        runs: list[tuple[set[int], list[str], str]] = (
            [(set(self.rulebook), ["Rules"], "Paper")] if self.rulebook else []
        )
        for name, pieces in self._printed.items():
            stock = _STOCKS[pieces[0].stock]
            if not (runs and runs[-1][2] == stock and runs[-1][0] & set(self.pages[name])):
                runs.append((set(), [], stock))
            runs[-1][0].update(self.pages[name])
            runs[-1][1].append(self.game.component_title(name))
        place, style = self.game.place("components"), body._replace(line_height=1.25)
        yield [(text, style._replace(bold=True), place) for text in ("Pages", "What", "Print on")]
        for numbers, titles, stock in runs:
            yield [(text, style, place) for text in (_page_ranges(numbers), _listed(titles), stock)]

    def _is_in_parts(self, name: str) -> bool:
        piece = self.components[name][0]
        return bool(piece.splits_x_mm or piece.splits_y_mm) and len(self.pages[name]) > len(
            self.components[name]
        )

    def _supplies(self) -> Iterator[RichText]:
        pieces = [group[0] for group in self._printed.values()]
        stocks = {piece.stock for piece in pieces}
        if self._needs_cutting:
            yield "Scissors, or a craft knife and a steel rule"
        if "card" in stocks:
            yield "The thickest card that your printer takes, or paper to glue onto card"
        if "mounted" in stocks:
            yield "Opaque board for mounting, such as a cereal box"
        if any(piece.assembly for piece in pieces) or any(map(self._is_in_parts, self._printed)):
            yield "A glue stick"
        yield from map(capitalised, self.game.supply)

    def _steps(self, body: TextStyle) -> Iterator[RichText]:
        """Mounting comes before cutting, and everything else after it."""
        before: dict[str, list[str]] = {}
        after: dict[str, list[str]] = {}
        for name, pieces in self._printed.items():
            steps = before if pieces[0].stock == "mounted" else after
            joining = (
                "Cut out the parts, and join them as their labels say: each tab is glued under its neighbour."
            )
            for words in dict.fromkeys(
                [joining if self._is_in_parts(name) else "", *(p.assembly for p in pieces)]
            ):
                steps.setdefault(words, []).append(self.game.component_title(name))

        def named(steps: dict[str, list[str]]) -> Iterator[RichText]:
            for words, titles in steps.items():
                if words:
                    yield [Span(f"{_listed(titles)}. ", body._replace(bold=True)), Span(words, body)]

        yield from named(before)
        yield "Cut from mark to mark, or around a piece’s outline. Neighbouring pieces share one cut."
        yield from named(after)


def _listed(titles: Sequence[str]) -> str:
    more = len(titles[_MAX_NAMED:])
    later = (
        title[:1].lower() + title[1:] if title[1:].islower() else title for title in titles[1:_MAX_NAMED]
    )
    return ", ".join([titles[0], *later]) + (f" and {more} more" if more else "")


def _page_ranges(numbers: set[int]) -> str:
    runs = [
        [n for _, n in run]
        for _, run in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
