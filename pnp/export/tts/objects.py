"""Turns each type of piece into objects. The sizes that objects have at scale 1 are unconfirmed."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby

from pnp.diagnostics import Finding
from pnp.draw.art.palette import BUFF, SOFT_INK
from pnp.draw.drawing import Drawing, Shape
from pnp.draw.geometry import Box, rectangle
from pnp.draw.ink.ink_saving import in_ink
from pnp.draw.piece import LazyDrawing
from pnp.draw.pieces.boards import square_centres_mm
from pnp.draw.pieces.dice import sides_of
from pnp.export.trimmed_piece import TrimmedPiece, how_to_add_backs
from pnp.export.tts.assets import Assets
from pnp.export.tts.decks import Card, Decks
from pnp.export.tts.dice import CUSTOM_D6, d6_image
from pnp.export.tts.table import State, TableObject, new_state, units
from pnp.spec.model.boards import Board, HexBoard
from pnp.spec.model.components import Dice, DieItem, Tiles
from pnp.spec.model.game import Game
from pnp.spec.model.printing import Ink
from pnp.spec.model.templates import template_name
from pnp.spec.model.values import Colour, Size

# At scale 1.
_TILE_SIDE = 2.0
_FIGURINE_HEIGHT, _FIGURINE_BASE = 2.0, 1.0
_DIE_SIDE = 1.0
_BAG_ROOM = 3.0
_PDF_ROOM = (6.0, 8.0)

_DIE_MM = 18
_THICKNESS = 0.1
_TILE_TYPES = {"square": 0, "hex": 1, "round": 2, "rounded": 3}
_RANDOM_ORDER = 2
_MAX_LOOSE_COPIES = 6
_MAX_LOOSE_TOKENS = 40


class ObjectMaker:
    """Each method takes the pieces that one side has of one component."""

    def __init__(self, game: Game, assets: Assets, ink: Ink) -> None:
        self._game, self._assets, self._ink = game, assets, ink
        self._decks = Decks(assets)
        self.findings: dict[Finding, None] = {}

    def objects(self, pieces: Sequence[TrimmedPiece]) -> list[TableObject]:
        makers: dict[str, Callable[[Sequence[TrimmedPiece]], Iterator[TableObject]]] = {
            "board": self._boards,
            "cards": self._cards,
            "tiles": self._tiles,
            "sheets": self._tiles,
            "tokens": self._tokens,
            "standees": self._figurines,
            "screens": self._figurines,
            "dice": self._dice,
        }
        if make := makers.get(pieces[0].type):
            return list(make(pieces))
        self._note(
            pieces[0],
            "left-out",
            "has no use in Tabletop Simulator, and is left out",
            "print it with `--format pdf`",
        )
        return []

    def rulebook(self, pdf: bytes) -> TableObject:
        document = {
            "PDFUrl": self._assets.pdf("rules", pdf),
            "PDFPassword": "",
            "PDFPage": 0,
            "PDFPageOffset": 0,
        }
        return TableObject(new_state("Custom_PDF", "Rules", (1, 1, 1), CustomPDF=document), *_PDF_ROOM)

    def _boards(self, pieces: Sequence[TrimmedPiece]) -> Iterator[TableObject]:
        """As tiles: a `Custom_Board` has a frame, and no known size."""
        for piece in pieces:
            board = self._tile(piece, piece.back)
            board.state.update(Locked=True, Hands=False, AttachedSnapPoints=self._snap_points(piece))
            yield board

    def _snap_points(self, piece: TrimmedPiece) -> list[State]:
        """The middle of each square, in a game with tiles to fill them. Smaller pieces may share a square."""
        game, name = self._game, piece.copy.component
        board = game.components[name]
        if not isinstance(board, Board | HexBoard):
            return []
        cell = (
            board.hexagon(game.cell_mm) if isinstance(board, HexBoard) else Size(game.cell_mm, game.cell_mm)
        )
        tiles = [each for each in game.components.values() if isinstance(each, Tiles)]
        if cell not in [each.trim(game.cell_mm) for each in tiles]:
            return []
        shares = (
            (x / piece.size[0] - 0.5, y / piece.size[1] - 0.5) for x, y in square_centres_mm(game, name)
        )
        # An object's own x runs from the right of its picture to the left.
        return [
            {"Position": {"x": round(-x * _TILE_SIDE, 5), "y": _THICKNESS, "z": round(y * _TILE_SIDE, 5)}}
            for x, y in shares
        ]

    def _cards(self, pieces: Sequence[TrimmedPiece]) -> Iterator[TableObject]:
        cards = [
            Card(
                self._name(piece),
                *(piece.picture(art, self._ink) for art in (piece.front, self._back(piece))),
            )
            for piece in pieces
        ]
        yield self._decks.deck(self._title(pieces[0]), pieces[0].shape, cards)

    def _tiles(self, pieces: Sequence[TrimmedPiece]) -> Iterator[TableObject]:
        tiles = [self._tile(piece, self._back(piece), face_down=True) for piece in pieces]
        yield self._bag(self._title(pieces[0]), pieces[0], tiles)

    def _tokens(self, pieces: Sequence[TrimmedPiece]) -> Iterator[TableObject]:
        """A few lie loose. Many of a kind get a bag, and very many kinds share one."""
        objects = []
        for _, members in groupby(pieces, lambda piece: piece.copy.key):
            kind = list(members)
            tokens = [self._tile(piece, piece.back) for piece in kind]
            is_heap = len(kind) > _MAX_LOOSE_COPIES
            objects.append((tokens, [self._bag(self._name(kind[0]), kind[0], tokens)] if is_heap else tokens))
        shown = [each for _, on_table in objects for each in on_table]
        if len(shown) > _MAX_LOOSE_TOKENS:
            shown = [
                self._bag(self._title(pieces[0]), pieces[0], [one for kind, _ in objects for one in kind])
            ]
        yield from shown

    def _figurines(self, pieces: Sequence[TrimmedPiece]) -> Iterator[TableObject]:
        for piece in pieces:
            width, height = map(units, piece.size)
            scale = height / _FIGURINE_HEIGHT
            image = self._image(piece, piece.back or piece.front, piece.size, 0)
            state = new_state("Figurine_Custom", self._name(piece), (scale,) * 3, colour=self._colour(piece))
            base = scale * _FIGURINE_BASE
            yield TableObject(state | {"CustomImage": image}, max(width, base), base)

    def _dice(self, pieces: Sequence[TrimmedPiece]) -> Iterator[TableObject]:
        """A d6 shows its own faces. No other shape's layout is known, so theirs become a key to numbers."""
        scale = units(_DIE_MM) / _DIE_SIDE
        for piece in pieces:
            copy, sides = piece.copy, sides_of(self._game, piece.copy)
            faces = copy.item.faces if isinstance(copy.item, DieItem) else ()
            key = "\n".join(f"{number}: {face.strip(':')}" for number, face in enumerate(faces, 1))
            is_custom = faces or template_name(self._game, copy, "front")
            if is_custom and sides == 6:
                state = new_state("Custom_Dice", self._name(piece), (scale,) * 3, CustomImage=self._d6(piece))
            else:
                if is_custom:
                    hint = "point at a die to read what each number stands for" if faces else ""
                    self._note(piece, "numbered-die", "shows plain numbers in Tabletop Simulator", hint)
                state = new_state(f"Die_{sides}", self._name(piece), (scale,) * 3, colour=self._colour(piece))
            yield TableObject(state | {"Description": key}, 2 * scale * _DIE_SIDE, 2 * scale * _DIE_SIDE)

    def _d6(self, piece: TrimmedPiece) -> State:
        component = self._game.components[piece.copy.component]
        assert isinstance(component, Dice)
        image = d6_image(in_ink(piece.front(), self._ink), component.edge_mm)
        return _custom_image(self._assets.image(piece.copy.component, [image])) | {
            "CustomDice": {"Type": CUSTOM_D6}
        }

    def _tile(self, piece: TrimmedPiece, back: LazyDrawing | None, *, face_down: bool = False) -> TableObject:
        """An unstretched tile is square, so each side can be scaled to its own length."""
        canvas, turn_deg = piece.size, 0
        if piece.shape == "hex":  # The model has its corners east and west, in a square image.
            canvas = Size(max(piece.size), max(piece.size))
            turn_deg = 90 if piece.size.height_mm > piece.size.width_mm else 0
        tile = {
            "Type": _TILE_TYPES[piece.shape],
            "Thickness": _THICKNESS,
            "Stackable": False,
            "Stretch": False,
        }
        state = new_state(
            "Custom_Tile",
            self._name(piece),
            (units(canvas.width_mm) / _TILE_SIDE, 1, units(canvas.height_mm) / _TILE_SIDE),
            face_down=face_down,
            turn_deg=-turn_deg,
            Hands=back is not None,
            HideWhenFaceDown=back is not None,
            CustomImage=self._image(piece, back, canvas, turn_deg) | {"CustomTile": tile},
        )
        return TableObject(state, *map(units, piece.size))

    def _image(self, piece: TrimmedPiece, back: LazyDrawing | None, canvas: Size, turn_deg: int) -> State:
        def address(art: LazyDrawing, turn_deg: int) -> str:
            picture = piece.picture(art, self._ink, canvas, turn_deg)
            return self._assets.image(piece.copy.component, [picture])

        return _custom_image(address(piece.front, turn_deg), address(back, -turn_deg) if back else "")

    def _bag(self, title: str, sample: TrimmedPiece, objects: Sequence[TableObject]) -> TableObject:
        state = new_state("Bag", title, (1, 1, 1), colour=self._colour(sample), Bag={"Order": _RANDOM_ORDER})
        return TableObject(
            state | {"ContainedObjects": [each.state for each in objects]}, _BAG_ROOM, _BAG_ROOM
        )

    def _back(self, piece: TrimmedPiece) -> LazyDrawing:
        """With no back at all, the front would show on both sides."""
        if piece.back:
            return piece.back
        hint = f"to choose its look, {how_to_add_backs(self._game)}"
        self._note(piece, "no-back", "gets a plain back in Tabletop Simulator where it has none", hint)
        return partial(_plain_back, piece.size)

    def _name(self, piece: TrimmedPiece) -> str:
        return self._of_side(piece, piece.copy.name)

    def _title(self, piece: TrimmedPiece) -> str:
        return self._of_side(piece, self._game.component_title(piece.copy.component))

    def _of_side(self, piece: TrimmedPiece, name: str) -> str:
        side = piece.copy.side
        return f"{name} ({self._game.side_title(side)})" if side else name

    def _colour(self, piece: TrimmedPiece) -> Colour:
        side = piece.copy.side
        return self._game.sides[side].colour if side else BUFF

    def _note(self, piece: TrimmedPiece, code: str, predicate: str, hint: str) -> None:
        component = piece.copy.component
        place = self._game.place("components", component)
        self.findings[place.finding("note", code, f"`{component}` {predicate}", hint)] = None


def _custom_image(front_url: str, back_url: str = "") -> State:
    return {"ImageURL": front_url, "ImageSecondaryURL": back_url, "ImageScalar": 1, "WidthScale": 0}


@cache
def _plain_back(size: Size) -> Drawing:
    return Drawing(*size, (Shape(rectangle(Box(0, 0, *size)), SOFT_INK),))
