"""The key that is printed under a map: a sample of each thing on it, its name, and what it does in play."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pnp.diagnostics import Finding, Place
from pnp.draw.art.palette import INK, PAPER, SOFT_INK
from pnp.draw.art.sketch import fitted, inked, square_at
from pnp.draw.drawing import Drawing, Group, Mark, Use
from pnp.draw.geometry import Box, rectangle, scale, shift
from pnp.draw.maps.emblems import goal_sign
from pnp.draw.maps.lines import WIDTHS, line_marks
from pnp.draw.maps.looks import edge_look, road_look
from pnp.draw.maps.painter import MapPainter
from pnp.draw.maps.plan import STEP, curved
from pnp.draw.maps.tracks import jump_marks
from pnp.draw.maps.words import figures_in_words
from pnp.draw.text.style import Span, TextStyle
from pnp.spec.model.game import title_of
from pnp.spec.model.values import Colour

_ENTRY_MM = (36.0, 11.5)
_SAMPLE_MM = 9.5
_MARGIN_MM = 2.0
_TITLE = TextStyle(size_pt=8.5, colour=INK, bold=True, line_height=1.1)
_NOTE = _TITLE._replace(size_pt=7, colour=SOFT_INK, bold=False)
_STRAIGHT_LOOKS = ("wall", "hedge", "cliff", "border")


class _Entry(NamedTuple):
    """`sample` draws about the origin, in a square of STEP."""

    title: str
    note: str
    sample: Callable[[], list[Mark]]
    place: Place


class Legend:
    """Its size is known at once. With nothing to explain, it has no height."""

    def __init__(self, painter: MapPainter, name: str, width_mm: float) -> None:
        self._painter, self._path = painter, ("components", name)
        self._entries = [*self._terrain(), *self._lines(), *self._signs()]
        most_across = max(1, int((width_mm - 4 * _MARGIN_MM) // _ENTRY_MM[0]))
        rows = math.ceil(len(self._entries) / most_across)
        self._across = math.ceil(len(self._entries) / rows) if rows else 1
        self.box = Box(0, 0, width_mm, rows * _ENTRY_MM[1] + 2 * _MARGIN_MM if rows else 0)

    def draw(self) -> Drawing:
        panel = Box(_MARGIN_MM / 2, 0, self.box.width_mm - _MARGIN_MM, self.box.height_mm - _MARGIN_MM / 2)
        marks: list[Mark] = [inked(rectangle(panel), PAPER, INK, 0.25)]
        findings: list[Finding] = []
        width_mm = min((self.box.width_mm - 4 * _MARGIN_MM) / self._across, 2 * _ENTRY_MM[0])
        for index, entry in enumerate(self._entries):
            down, across = divmod(index, self._across)
            x, y = 2 * _MARGIN_MM + across * width_mm, 0.75 * _MARGIN_MM + down * _ENTRY_MM[1]
            onto = scale(_SAMPLE_MM / STEP).then(shift(x + _SAMPLE_MM / 2, y + _ENTRY_MM[1] / 2))
            words = Box(x + _SAMPLE_MM + 2, y, max(1, width_mm - _SAMPLE_MM - 3), _ENTRY_MM[1])
            spans = [Span(entry.title + "\n" * bool(entry.note), _TITLE), Span(entry.note, _NOTE)]
            block = self._painter.content.typesetter.fit(spans, _TITLE, words, min_size_pt=6, valign="middle")
            marks += [Group(tuple(entry.sample()), onto), *block.marks]
            # A key that is cut short does not spoil the board.
            faults = block.findings(entry.place, f"`{entry.title[:40]}` in the legend")
            findings += (
                replace(fault, severity="warning") if fault.code == "text-overflow" else fault
                for fault in faults
            )
        return Drawing(*self.box.size, tuple(marks), tuple(findings))

    def _terrain(self) -> Iterator[_Entry]:
        painter = self._painter
        used = {square.kind for square in painter.board.squares.values()}
        for name, kind in painter.board.terrain.items():
            if name in used:
                effect = (
                    "no entry" if kind.blocks else f"costs {kind.cost}" * ("cost" in kind.model_fields_set)
                )
                note = kind.note or _noted(effect, kind.fields)
                place = painter.game.place(*self._path, "terrain", name)
                yield _Entry(kind.title or title_of(name), note, partial(self._square, name), place)

    def _square(self, kind: str) -> list[Mark]:
        return [Use(self._painter.sample(kind))]

    def _lines(self) -> Iterator[_Entry]:
        board = self._painter.board
        for line in board.edge_lines:
            effect = (
                "no crossing" if line.kind.blocks else f"+{line.kind.cost} to cross" * bool(line.kind.cost)
            )
            note = line.kind.note or _noted(effect, line.kind.fields)
            yield _Entry(
                line.kind.title or title_of(line.name), note, partial(_stretch, *edge_look(line)), line.place
            )
        for road in board.roads:
            cost = f"{road.kind.cost or 0:.2g}".replace("0.5", "½")
            note = road.kind.note or _noted(f"costs {cost}" * bool(road.kind.cost), road.kind.fields)
            yield _Entry(
                road.kind.title or title_of(road.name), note, partial(_stretch, *road_look(road)), road.place
            )
        ways = {end > start: track.place for track in board.tracks for start, end in track.jumps.items()}
        for is_forward, title, note in (
            (True, "Ladder", "climb to its far end"),
            (False, "Chute", "slide back"),
        ):
            if is_forward in ways:
                yield _Entry(
                    title, note, partial(jump_marks, (-12, 11), (12, -11), is_forward, 0), ways[is_forward]
                )

    def _signs(self) -> Iterator[_Entry]:
        game, squares = self._painter.game, self._painter.board.squares.values()
        for side, place in {square.start: square.place for square in squares if square.start}.items():
            title = game.side_title(side) if side in game.sides else title_of(side)
            yield _Entry(title, "starts here", partial(_sign, self._painter.start_signs[side]), place)
        for square in [square for square in squares if square.goal][:1]:
            yield _Entry("Goal", "", partial(_sign, goal_sign()), square.place)


def _noted(effect: str, fields: dict[str, str]) -> str:
    return ", ".join(filter(None, (effect, *figures_in_words(fields))))


def _stretch(look: str, colour: Colour) -> list[Mark]:
    """A short length of line, at twice the size of the other samples so that its pattern shows."""
    course = (
        [(-7.0, 0.0), (7.0, 0.0)] if look in _STRAIGHT_LOOKS else curved([(-6, 3), (-2, -3), (2, 3), (6, -3)])
    )
    return [Group(tuple(line_marks(look, colour, WIDTHS[look], [course])), scale(2))]


def _sign(sign: Drawing) -> list[Mark]:
    return [fitted(sign, square_at((0, 0), STEP * 0.75))]


def legend_splits_mm(top_mm: float, bottom_mm: float) -> list[float]:
    """Where a legend that lies between these may be parted: above it, and between its rows."""
    rows = int((bottom_mm - top_mm) // _ENTRY_MM[1])
    return [top_mm + (row and 0.75 * _MARGIN_MM + row * _ENTRY_MM[1]) for row in range(rows)]
