"""Finds what a rulebook's `![caption](address)` and `:icon:` name, and draws them."""

import re
from collections.abc import Sequence
from functools import cached_property, partial

from pnp.diagnostics import Finding, Place, suggest
from pnp.draw.art.game_art import GameArt
from pnp.draw.book.inventory import portrait
from pnp.draw.drawing import Drawing
from pnp.draw.geometry import Box
from pnp.draw.icons.icon_set import IconSet
from pnp.draw.maps.figure import map_figure
from pnp.draw.pictures.library import PictureLibrary
from pnp.draw.piece import Piece
from pnp.draw.scenes.artist import SceneArtist
from pnp.draw.templates.faces import Faces
from pnp.draw.templates.inline_styles import restyled
from pnp.draw.text.markup import spans_of
from pnp.draw.text.style import Span, TextStyle
from pnp.spec.maps.reading import board_map
from pnp.spec.model.boards import Board, HexBoard
from pnp.spec.model.game import Game
from pnp.spec.model.scene import Scene
from pnp.spec.model.values import Size
from pnp.spec.reading.assets import BadAsset

_LARGEST_SQUARE_MM = 14  # Of a board in a figure: larger spends paper and shows no more.
_FRAME_ALLOWANCE_MM = 10


class Illustrator:
    """Draws a rulebook's figures: pictures, pieces and positions."""

    def __init__(self, game: Game, art: GameArt, pieces: Sequence[Piece], library: PictureLibrary) -> None:
        self._game, self._art, self._pieces, self._library = game, art, pieces, library
        self._figures, self._icons = art.figures(), IconSet(game.folder)
        self.findings: list[Finding] = []

    def draw(self, address: str, within: Size, place: Place) -> Drawing | None:
        """Draws one figure.

        None for a mistake, and for a figure or a piece that this variant of the game has no use for.
        """
        scheme, _, name = address.partition(":")
        if scheme == "figure":
            return self._figure(name, within, place)
        if scheme == "piece":
            return self._piece(name, within, place)
        if scheme == "data":
            cause = "this picture is embedded in the rulebook, where pnp cannot read it"
            hint = "save it as a file beside the rulebook, and give its name"
            self.findings.append(place.error("bad-rulebook", cause, hint))
            return None
        return self._picture(address, within, place)

    def with_icons_and_tags(self, text: str, style: TextStyle, place: Place) -> list[Span]:
        """Markdown has read the stars and backslashes already, so any that are left print."""
        self.findings += self._icons.findings(text, lambda: (place, "this text"))
        plain = re.sub(r"[*\\]", r"\\\g<0>", text)
        return spans_of(plain, style, self._icons.inline, partial(restyled, game=self._game))

    @cached_property
    def _artist(self) -> SceneArtist:
        return SceneArtist(self._game, self._art)

    def _figure(self, name: str, within: Size, place: Place) -> Drawing | None:
        scene = self._figures.get(name)
        if scene is None:
            self.findings.append(
                place.error("unknown-figure", f"there is no figure `{name}`", suggest(name, self._figures))
            )
        if scene is None or scene == Scene():
            return None
        widest_mm = len(self._artist.grid(scene).columns) * _LARGEST_SQUARE_MM + _FRAME_ALLOWANCE_MM
        return self._artist.draw(scene, Size(min(within.width_mm, widest_mm), within.height_mm))

    def _piece(self, name: str, within: Size, place: Place) -> Drawing | None:
        game = self._game
        known = [f"{component}.{key}" for component in game.components for key in game.items(component)]
        if name not in known and name not in game.components:
            hint = suggest(name, [*game.components, *known])
            self.findings.append(place.error("unknown-figure", f"there is no piece `{name}`", hint))
        board = game.components.get(name)
        if (
            isinstance(board, Board | HexBoard)
            and not board_map(game, name).is_blank
            and not (board.image or board.template or board.items or self._art.ground())
        ):
            return map_figure(Faces(game, self._art), name, board, within)
        named = (p for p in self._pieces if name in (p.copy.component, f"{p.copy.component}.{p.copy.key}"))
        return next((portrait(piece, within) for piece in named), None)

    def _picture(self, name: str, within: Size, place: Place) -> Drawing | None:
        try:
            aspect = self._library.aspect(name)
        except BadAsset as bad:
            self.findings.append(bad.finding(place, "this picture"))
            return None
        width_mm = min(within.width_mm, within.height_mm * aspect)
        placed = self._library.place(name, Box(0, 0, width_mm, width_mm / aspect))
        self.findings += placed.findings(place, "this picture")
        return Drawing(width_mm, width_mm / aspect, placed.marks)
