"""Paints a board's content, layer by layer, for the printed board and for Scenes."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby

from pnp.diagnostics import Finding
from pnp.draw.art.palette import PAPER, SOFT_INK
from pnp.draw.art.sketch import fitted, pen, square_at
from pnp.draw.drawing import Drawing, Group, Mark, Shape, Use
from pnp.draw.geometry import Box, Point, circle, polygon, scale, shift
from pnp.draw.maps.emblems import Emblems, goal_sign, start_signs
from pnp.draw.maps.ground import grid_lines, open_country, region_marks, rim_marks
from pnp.draw.maps.lines import Lines, draw_lines
from pnp.draw.maps.looks import LAND, GroundLook, ground_looks, ink_on
from pnp.draw.maps.plan import STEP, Plan
from pnp.draw.maps.textures import VARIANTS, close_up, reach_of, spots, stamp
from pnp.draw.maps.tracks import band_marks, jump_marks
from pnp.draw.maps.words import Lettering, figures_in_words
from pnp.draw.templates.faces import Faces
from pnp.spec.maps.board_map import MapSquare
from pnp.spec.maps.reading import board_map
from pnp.spec.model.fields import field_key, quoted
from pnp.spec.model.scene import Square
from pnp.spec.model.values import BadValue

_ICON = 12.0
_SIGN = 8.0
_SMALLEST_NOTED_MM = 10
_MAX_VARIED_SQUARES, _FEW_VARIANTS = 2500, 3  # Each SVG page of a larger map then stores fewer textures.
_COORDINATE_PLACES = ((0, -11.8), (-6, -10), (6, -10), (0, -9), (0, 11.8), (-8, -3), (8, -3))


class MapPainter:
    """Paints the map of one board, whose squares are `step_mm` apart when it is printed."""

    def __init__(self, faces: Faces, name: str, step_mm: float) -> None:
        self.game, self.content, self.board = faces.game, faces.content, board_map(faces.game, name)
        self.plan, self._mm_per_unit = Plan(self.board), step_mm / STEP
        self._looks, self._terrain = ground_looks(self.board.terrain), cache(self._draw_terrain)
        self._emblems = Emblems(faces, name, self.plan, self._mm_per_unit)
        self.start_signs = start_signs(self.game, self.board)
        self._on_tracks = {square for track in self.board.tracks for square in track.squares.values()}
        for square in self.board.squares.values():
            self._emblems.check(square)

    def draw(self, step_mm: float, ground: Drawing | None, over: Drawing | None = None) -> Drawing:
        """All within the frame, at any size.

        `ground` takes the place of open country, and `over` goes on the terrain. Both are of that size.
        """
        factor = step_mm / STEP
        to_mm, words = scale(factor), Lettering(self.plan, self.content, factor)
        under = (
            Use(ground)
            if ground
            else Group((open_country(self.plan, self._looks[self.board.plain_kind]),), to_mm)
        )
        terrain = self._terrain(ground is not None)
        coordinates = (Group(tuple(self._coordinates(row, words))) for row in self._rows)
        marks = (
            Group((under,), clip=to_mm.outline(self.plan.outline)),
            Use(terrain, to_mm),
            *coordinates,
            Use(self._features, to_mm),
            *([Use(over)] if over else ()),
            *self._words(words),
        )
        findings = (
            *(ground.findings if ground else ()),
            *terrain.findings,
            *self._features.findings,
            *words.findings,
        )
        return Drawing(*to_mm.box(self.plan.field).size, marks, tuple(dict.fromkeys(findings)))

    def look(self, square: MapSquare) -> GroundLook:
        look = self._looks[square.kind]
        return look._replace(colour=square.own.colour) if square.own.colour else look

    def sample(self, kind: str) -> Drawing:
        """A square of one kind and nothing else, about the origin, for the legend."""
        square = MapSquare(Square(0, 0), "", kind, self.board.terrain[kind])
        (pattern, colour), cell = self.look(square), polygon(self.plan.corners_about_middle)
        icon = self._icon(square)
        texture = close_up(pattern, colour) if pattern != "none" and colour and not icon else ()
        marks: tuple[Mark, ...] = (
            Shape(cell, colour or LAND),
            Group((*texture, *map(Use, self._emblems.covers(square))), clip=cell),
            *([fitted(icon, square_at((0, 0), 1.4 * _ICON))] if icon else ()),
            pen(cell, SOFT_INK, 0.6),
        )
        return Drawing(0.01, 0.01, marks)

    @cached_property
    def _rows(self) -> list[list[MapSquare]]:
        """Marks are grouped by row, which lets low ink find what each lies on without trying them all."""
        return [list(row) for _, row in groupby(self.board.squares.values(), lambda each: each.square.row)]

    @cached_property
    def _lines(self) -> Lines:
        waters = {at for at, square in self.board.squares.items() if self.look(square).pattern == "water"}
        return draw_lines(self.plan, waters, self._mm_per_unit)

    def _draw_terrain(self, is_over_art: bool) -> Drawing:
        """Over a picture or a family's art, that is the plain ground."""
        plan, findings, plain_kind = self.plan, list[Finding](), self.board.plain_kind
        plain = self._looks["" if is_over_art else plain_kind]
        looks = {
            at: plain if square.kind == plain_kind and not square.own.colour else self.look(square)
            for at, square in self.board.squares.items()
        }
        marks = region_marks(plan, looks, plain, self._lines.banks)
        covers: list[Mark] = []
        for square in self.board.squares.values():
            for cover in self._emblems.covers(square):
                findings += cover.findings
                covers.append(Use(cover, shift(*plan.centre(square.square))))
        textures = (
            Group(tuple(filter(None, (self._texture(each, looks[each.square]) for each in row))))
            for row in self._rows
        )
        marks += [*textures, *covers, grid_lines(plan)]
        return Drawing(*plan.field.size, (Group(tuple(marks), clip=plan.outline),), tuple(findings))

    @cached_property
    def _clearings(self) -> dict[Square, Box]:
        """Where each hexagon's coordinates stand, from its middle: at the top, or as near as roads allow."""
        if not (size := Lettering(self.plan, self.content, self._mm_per_unit).coordinate_size()):
            return {}
        choices = [Box(x - size[0] / 2, y - size[1] / 2, *size) for x, y in _COORDINATE_PLACES]
        clearings = dict.fromkeys(self.board.squares, choices[0])
        for square, lines in self._under_lines.items():
            x, y = self.plan.centre(square)
            near = [box._replace(x_mm=box.x_mm - x, y_mm=box.y_mm - y) for box in lines]
            clear = (choice for choice in choices if not any(choice.overlaps(box, 0) for box in near))
            clearings[square] = next(clear, choices[0])
        return clearings

    def _coordinates(self, row: list[MapSquare], words: Lettering) -> Iterator[Mark]:
        for square in row if words.coordinate_size() else ():
            (x, y), (east, south) = self.plan.centre(square.square), self._clearings[square.square].centre
            yield from words.coordinate(
                square.square, (x + east, y + south), self.look(square).colour or LAND
            )

    def _texture(self, square: MapSquare, look: GroundLook) -> Mark | None:
        """It leaves room for whatever else is on the square."""
        (pattern, colour), (x, y) = look, self.plan.centre(square.square)
        if pattern == "none" or not colour:
            return None
        column, row = square.square
        variants = VARIANTS if len(self.board.squares) <= _MAX_VARIED_SQUARES else _FEW_VARIANTS
        variant = (2 * column + 5 * row + column * row // 3) % variants
        standing = spots(pattern, tuple(self.plan.corners_about_middle), variant)
        taken = [*self._under_lines.get(square.square, ())]
        taken += [Box(x - 11, y + 9.5 * self._is_taken(square) - 0.5, 22, 1)] if square.text else []
        taken += [self._icon_box(square).inset(1)] if square.value("icon") else []
        for box in taken:
            left, top, width, height = box.inset(-min(reach_of(pattern), 4) * 0.7)
            standing = tuple(
                s for s in standing if not (0 < x + s.x - left < width and 0 < y + s.y - top < height)
            )
        return Use(
            stamp(
                pattern, colour, standing, None if pattern == "water" else self._clearings.get(square.square)
            ),
            shift(x, y),
        )

    def _icon(self, square: MapSquare) -> Drawing | None:
        return self._emblems.icon(square, ink_on(self.look(square).colour or LAND, 0.75))

    def _icon_box(self, square: MapSquare) -> Box:
        x, y = self.plan.centre(square.square)
        if square.square in self._on_tracks:
            return square_at((x + 8, y - 8), _ICON * 0.7)
        return square_at((x, y - 2 * bool(square.text)), _ICON)

    @cached_property
    def _under_lines(self) -> dict[Square, list[Box]]:
        by_block: dict[tuple[int, int], list[Point]] = defaultdict(list)
        for x, y in (point for course in self._lines.courses for point in course):
            by_block[int(x // STEP), int(y // STEP)].append((x, y))
        boxes: dict[Square, list[Box]] = {}
        for square in self.board.squares if by_block else ():
            x, y = centre = self.plan.centre(square)
            blocks = (
                (int(x // STEP) + east, int(y // STEP) + south) for east in (-1, 0, 1) for south in (-1, 0, 1)
            )
            near = (
                at for block in blocks for at in by_block.get(block, ()) if math.dist(at, centre) < 0.7 * STEP
            )
            if under := [square_at(at, 2) for at in near]:
                boxes[square] = under
        return boxes

    @cached_property
    def _features(self) -> Drawing:
        plan = self.plan
        marks = [mark for track in self.board.tracks for mark in band_marks(plan, track)]
        marks += self._lines.marks
        marks[:0] = rim_marks(plan)
        for track in self.board.tracks:
            for start, end in track.jumps.items():
                marks += jump_marks(
                    plan.centre(track.squares[start]), plan.centre(track.squares[end]), end > start
                )
        findings: list[Finding] = []
        for square in self.board.squares.values():
            if icon := self._icon(square):
                findings += icon.findings
                box = self._icon_box(square)
                if any(box.overlaps(line, 1) for line in self._under_lines.get(square.square, ())):
                    marks.append(Shape(circle(box.centre, 0.6 * _ICON), self.look(square).colour or PAPER))
                marks.append(fitted(icon, box))
            if square.start or square.goal:
                x, y = plan.centre(square.square)
                is_aside = self._is_taken(square, by_signs=False)
                if square.start:
                    box = square_at((x - 9.5, y - 2), _SIGN) if is_aside else square_at((x, y - 1), _ICON)
                    marks.append(fitted(self.start_signs[square.start], box))
                if square.goal:
                    is_alone = not (is_aside or square.start)
                    box = square_at((x, y - 1), _ICON) if is_alone else square_at((x + 9.5, y - 2), _SIGN)
                    marks.append(fitted(goal_sign(), box))
        return Drawing(*plan.field.size, tuple(marks), tuple(findings))

    def _is_taken(self, square: MapSquare, by_signs: bool = True) -> bool:
        """Whether something stands in its middle."""
        if square.value("icon") or square.square in self._on_tracks or self.look(square).pattern == "town":
            return True
        return by_signs and bool(square.start or square.goal)

    def _words(self, words: Lettering) -> Iterator[Mark]:
        seen: set[Square] = set()
        for track in self.board.tracks:
            for number, at in track.squares.items():
                x, y = self.plan.centre(at)
                yield from words.number(track, number, (x - 8, y + 8) if at in seen else (x, y))
            seen.update(track.squares.values())
        for square in self.board.squares.values():
            if square.own.model_fields_set - {"terrain"}:
                yield from self._name(square, words)

    def _name(self, square: MapSquare, words: Lettering) -> list[Mark]:
        """Its text, and those of its own figures that neither the text nor its template shows."""
        own, shown = square.own, self._emblems.read_by(square.value("template"))
        try:
            text = "" if "text" in shown else self._emblems.fields(square)["text"]
        except BadValue as fault:
            words.findings.append(square.place.error("bad-value", fault.cause, fault.hint))
            return []
        shown = shown | set(map(field_key, quoted(own.text)))
        figures = {"cost": str(own.cost) * ("cost" in own.model_fields_set), **own.fields}
        figures |= {"no entry": "yes"} if own.blocks else {}
        note = ", ".join(figures_in_words({k: v for k, v in figures.items() if field_key(k) not in shown}))
        if words.step_mm < min(_SMALLEST_NOTED_MM, STEP * self._mm_per_unit):
            note = ""  # In a miniature, it would hide the squares beside it.
        if not (text.strip() or note):
            return []
        pattern, colour = self.look(square)
        water_ink = ink_on(colour, 0.75) if pattern == "water" and colour else None
        return words.name(square, text, note, water_ink, self._is_taken(square))
