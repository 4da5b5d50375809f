"""A game as pages of captioned panels, drawn with the printed art."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pnp.draw.art.game_art import GameArt
from pnp.draw.art.palette import HAIRLINE, INK, SOFT_INK
from pnp.draw.art.sketch import pen, put
from pnp.draw.drawing import Drawing, Group, Mark
from pnp.draw.geometry import Box, polyline, shift
from pnp.draw.scenes.artist import SceneArtist
from pnp.draw.text.game_fonts import typesetter_for
from pnp.draw.text.style import DISPLAY, TextStyle
from pnp.play.views import Event
from pnp.reports.story import ToldGame, with_new_headings
from pnp.sheets.page import Page
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Scene
from pnp.spec.model.values import Size

_MARGIN_MM = 12
_GAP_MM = 4
_PANEL_MM = Size(56, 60)
_TITLE = TextStyle(DISPLAY, 26, INK)
_HEADING = TextStyle(DISPLAY, 15, INK)
_PROSE = TextStyle(size_pt=10.5, colour=INK, italic=True, line_height=1.4)
_CAPTION = TextStyle(size_pt=8, colour=INK)
_LABEL = TextStyle(size_pt=7.5, colour=SOFT_INK, bold=True, tracking_em=0.06)
_FOOTER = TextStyle(size_pt=7.5, colour=SOFT_INK)


class _Band(NamedTuple):
    """A strip across the page that is never split."""

    height_mm: float
    marks: tuple[Mark, ...]


class _Panel(NamedTuple):
    """One moment of the game: its picture and its caption."""

    scene: Scene
    heading: str
    side: str | None
    text: str


def storyboard(game: Game, art: GameArt | None, story: ToldGame, subtitle: str, paper: Size) -> list[Page]:
    """Without `art`, as for a game with no board, the panels hold only their captions."""
    board = _Storyboard(game, art, paper)
    bands = [*board.title(subtitle), *board.bands(story)]
    sheets: list[list[Mark]] = []
    y_mm = paper.height_mm
    for band in bands:
        if y_mm + band.height_mm > paper.height_mm - _MARGIN_MM - _GAP_MM:
            sheets.append([])
            y_mm = _MARGIN_MM
        sheets[-1].append(Group(band.marks, shift(_MARGIN_MM, y_mm)))
        y_mm += band.height_mm + _GAP_MM
    return [
        Page(*paper, partial(Drawing, *paper, (*marks, *board.footer(number, len(sheets)))))
        for number, marks in enumerate(sheets, 1)
    ]


class _Storyboard:
    """Draws a story's title, panels and footer."""

    def __init__(self, game: Game, art: GameArt | None, paper: Size) -> None:
        self._game, self._paper = game, paper
        self._artist, self._type = SceneArtist(game, art) if art else None, typesetter_for(game)
        self._width_mm = paper.width_mm - 2 * _MARGIN_MM

    def _picture(self, scene: Scene, within: Size) -> Drawing:
        return self._artist.draw(scene, within) if self._artist else Drawing(0, 0, ())

    def title(self, subtitle: str) -> Iterator[_Band]:
        room = {"max_width_mm": self._width_mm, "min_size_pt": 7}
        title = self._type.label(self._game.title, _TITLE, (0, 0), "top", **room)
        below = self._type.label(subtitle, _CAPTION._replace(colour=SOFT_INK), (0, 10), "top", **room)
        rule = pen(polyline([(0, 15), (self._width_mm, 15)]), INK, 0.4)
        yield _Band(15, (*title.marks, *below.marks, rule))

    def footer(self, number: int, pages: int) -> tuple[Mark, ...]:
        y_mm, right_mm = self._paper.height_mm - _MARGIN_MM, self._paper.width_mm - _MARGIN_MM
        name = self._type.label(
            self._game.title, _FOOTER, (_MARGIN_MM, y_mm), max_width_mm=self._width_mm / 2
        )
        page = self._type.label(f"{number} of {pages}", _FOOTER._replace(align="right"), (right_mm, y_mm))
        return (*name.marks, *page.marks)

    def bands(self, story: ToldGame) -> Iterator[_Band]:
        yield from self._scene_setting(story.opening)
        yield from self._rows(_panels(story))
        yield from self._scene_setting(story.ending)

    def _scene_setting(self, events: Sequence[Event]) -> Iterator[_Band]:
        """The opening or the ending: prose, beside the board if it shows one."""
        if not events:
            return
        marks: list[Mark] = []
        left_mm = height_mm = y_mm = 0.0
        if scene := next((event.scene for event in events if event.scene), None):
            picture = self._picture(scene, Size(self._width_mm * 0.4, _PANEL_MM.height_mm * 1.2))
            marks.append(put(picture, 0, 0))
            left_mm, height_mm = picture.width_mm + _GAP_MM, picture.height_mm
        for heading, event in with_new_headings(events):
            for text, style in ((heading, _HEADING), (event.text, _PROSE)):
                if text:
                    box = Box(left_mm, y_mm, self._width_mm - left_mm, self._paper.height_mm / 3)
                    block = self._type.fit(text, style, box, min_size_pt=7)
                    marks += block.marks
                    y_mm += block.box.height_mm + _GAP_MM
        yield _Band(max(height_mm, y_mm - _GAP_MM), tuple(marks))

    def _rows(self, panels: Sequence[_Panel]) -> Iterator[_Band]:
        if not panels:
            return
        narrowest_mm = self._picture(panels[0].scene, _PANEL_MM).width_mm
        across = max(1, int((self._width_mm + _GAP_MM) / (max(narrowest_mm, 40) + _GAP_MM)))
        step_mm = (self._width_mm + _GAP_MM) / across
        for start in range(0, len(panels), across):
            row = enumerate(panels[start : start + across])
            drawn = [(column, self._panel(panel, step_mm - _GAP_MM)) for column, panel in row]
            marks = tuple(Group(band.marks, shift(column * step_mm, 0)) for column, band in drawn)
            yield _Band(max(band.height_mm for _, band in drawn), marks)

    def _panel(self, panel: _Panel, width_mm: float) -> _Band:
        colour = self._game.sides[panel.side].colour if panel.side in self._game.sides else None
        label = _LABEL._replace(colour=colour or SOFT_INK)
        words = [panel.heading, self._game.side_title(panel.side) if panel.side and colour else ""]
        text = " · ".join(filter(None, words)).upper()
        heading = self._type.label(text, label, (0, 1.8), "top", max_width_mm=width_mm)
        rule = pen(polyline([(0, 0), (width_mm, 0)]), colour or HAIRLINE, 0.5)
        picture = self._picture(panel.scene, Size(width_mm, _PANEL_MM.height_mm))
        top_mm = 5 + picture.height_mm + 1.5
        room = Box(0, top_mm, width_mm, self._paper.height_mm - 2 * (_MARGIN_MM + _GAP_MM) - top_mm)
        caption = self._type.fit(panel.text, _CAPTION, room, min_size_pt=7)
        marks = (rule, *heading.marks, put(picture, 0, 5), *caption.marks)
        return _Band(top_mm + caption.box.height_mm, marks)


def _panels(story: ToldGame) -> list[_Panel]:
    """An event with no scene of its own shows the board as it last stood."""
    panels = []
    scene = next((event.scene for event in story.opening if event.scene), Scene())
    for event in story.middle:
        scene = event.scene or Scene(scene.pieces)
        panels.append(_Panel(scene, event.heading, event.side, event.text))
    return panels
