"""Turns each type of piece into objects. The sizes that objects have at scale 1 are unconfirmed."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby, product

from pnp.diagnostics import Finding
from pnp.draw.art.palette import BUFF, SOFT_INK
from pnp.draw.drawing import Drawing, Shape
from pnp.draw.geometry import Box, rectangle
from pnp.draw.piece import LazyDrawing
from pnp.draw.pieces.dice import sides_of
from pnp.draw.scenes.board_grid import BoardGrid
from pnp.export.slab import Slab, how_to_add_backs
from pnp.export.tts.assets import Assets
from pnp.export.tts.decks import Card, Decks
from pnp.export.tts.table import State, Thing, new_state, units
from pnp.spec.model.boards import Board
from pnp.spec.model.components import DieItem, Tiles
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


class Workshop:
    """Each method takes the pieces that one side has of one component."""

    def __init__(self, game: Game, assets: Assets, ink: Ink) -> None:
        self._game, self._assets, self._ink = game, assets, ink
        self._decks = Decks(assets)
        self.findings: dict[Finding, None] = {}

    def things(self, slabs: Sequence[Slab]) -> list[Thing]:
        makers: dict[str, Callable[[Sequence[Slab]], Iterator[Thing]]] = {
            "board": self._boards,
            "cards": self._cards,
            "tiles": self._tiles,
            "tokens": self._tokens,
            "standees": self._figurines,
            "screens": self._figurines,
            "dice": self._dice,
        }
        if make := makers.get(slabs[0].piece.type):
            return list(make(slabs))
        self._note(
            slabs[0],
            "left-out",
            "has no use in Tabletop Simulator, and is left out",
            "print it with `--format pdf`",
        )
        return []

    def rulebook(self, pdf: bytes) -> Thing:
        document = {
            "PDFUrl": self._assets.pdf("rules", pdf),
            "PDFPassword": "",
            "PDFPage": 0,
            "PDFPageOffset": 0,
        }
        return Thing(new_state("Custom_PDF", "Rules", (1, 1, 1), CustomPDF=document), *_PDF_ROOM)

    def _boards(self, slabs: Sequence[Slab]) -> Iterator[Thing]:
        """As tiles: a `Custom_Board` has a frame, and no known size."""
        for slab in slabs:
            board = self._tile(slab, slab.back)
            board.state.update(Locked=True, Hands=False, AttachedSnapPoints=self._snap_points(slab))
            yield board

    def _snap_points(self, slab: Slab) -> list[State]:
        """The middle of each square, in a game with tiles to fill them. Smaller pieces may share a square."""
        cell_mm, components = self._game.cell_mm, self._game.components
        board = components[slab.piece.copy.component]
        sizes = [each.trim(cell_mm) for each in components.values() if isinstance(each, Tiles)]
        if not isinstance(board, Board) or Size(cell_mm, cell_mm) not in sizes:
            return []
        field = BoardGrid(range(board.columns), range(board.rows), cell_mm).field
        xs, zs = (
            [
                round(((start_mm + (step + 0.5) * cell_mm) / whole_mm - 0.5) * _TILE_SIDE, 5)
                for step in range(total)
            ]
            for start_mm, total, whole_mm in zip(
                field[:2], (board.columns, board.rows), slab.size, strict=True
            )
        )
        return [{"Position": {"x": x, "y": _THICKNESS, "z": z}} for x, z in product(xs, zs)]

    def _cards(self, slabs: Sequence[Slab]) -> Iterator[Thing]:
        cards = [
            Card(self._name(slab), *(slab.picture(art, self._ink) for art in (slab.front, self._back(slab))))
            for slab in slabs
        ]
        yield self._decks.deck(self._title(slabs[0]), slabs[0].shape, cards)

    def _tiles(self, slabs: Sequence[Slab]) -> Iterator[Thing]:
        tiles = [self._tile(slab, self._back(slab), face_down=True) for slab in slabs]
        yield self._bag(self._title(slabs[0]), slabs[0], tiles)

    def _tokens(self, slabs: Sequence[Slab]) -> Iterator[Thing]:
        """A few lie loose. Many of a kind get a bag, and very many kinds share one."""
        things = []
        for _, members in groupby(slabs, lambda slab: slab.piece.copy.key):
            kind = list(members)
            tokens = [self._tile(slab, slab.back) for slab in kind]
            is_heap = len(kind) > _MAX_LOOSE_COPIES
            things.append((tokens, [self._bag(self._name(kind[0]), kind[0], tokens)] if is_heap else tokens))
        shown = [thing for _, on_table in things for thing in on_table]
        if len(shown) > _MAX_LOOSE_TOKENS:
            shown = [self._bag(self._title(slabs[0]), slabs[0], [one for kind, _ in things for one in kind])]
        yield from shown

    def _figurines(self, slabs: Sequence[Slab]) -> Iterator[Thing]:
        for slab in slabs:
            width, height = map(units, slab.size)
            scale = height / _FIGURINE_HEIGHT
            image = self._image(slab, slab.back or slab.front, slab.size, 0)
            state = new_state("Figurine_Custom", self._name(slab), (scale,) * 3, colour=self._colour(slab))
            base = scale * _FIGURINE_BASE
            yield Thing(state | {"CustomImage": image}, max(width, base), base)

    def _dice(self, slabs: Sequence[Slab]) -> Iterator[Thing]:
        """The layout of a `Custom_Dice` image is unconfirmed, so custom faces become a key to numbers."""
        scale = units(_DIE_MM) / _DIE_SIDE
        for slab in slabs:
            copy = slab.piece.copy
            faces = copy.item.faces if isinstance(copy.item, DieItem) else ()
            key = "\n".join(f"{number}: {face.strip(':')}" for number, face in enumerate(faces, 1))
            if faces or template_name(self._game, copy, "front"):
                hint = "point at a die to read what each number stands for" if faces else ""
                self._note(slab, "numbered-die", "shows plain numbers in Tabletop Simulator", hint)
            name, colour = f"Die_{sides_of(self._game, copy)}", self._colour(slab)
            state = new_state(name, self._name(slab), (scale,) * 3, colour=colour, Description=key)
            yield Thing(state, 2 * scale * _DIE_SIDE, 2 * scale * _DIE_SIDE)

    def _tile(self, slab: Slab, back: LazyDrawing | None, *, face_down: bool = False) -> Thing:
        """An unstretched tile is square, so each side can be scaled to its own length."""
        canvas, turn_deg = slab.size, 0
        if slab.shape == "hex":  # The model has its corners east and west, in a square image.
            canvas = Size(max(slab.size), max(slab.size))
            turn_deg = 90 if slab.size.height_mm > slab.size.width_mm else 0
        tile = {
            "Type": _TILE_TYPES[slab.shape],
            "Thickness": _THICKNESS,
            "Stackable": False,
            "Stretch": False,
        }
        state = new_state(
            "Custom_Tile",
            self._name(slab),
            (units(canvas.width_mm) / _TILE_SIDE, 1, units(canvas.height_mm) / _TILE_SIDE),
            face_down=face_down,
            turn_deg=-turn_deg,
            Hands=back is not None,
            HideWhenFaceDown=back is not None,
            CustomImage=self._image(slab, back, canvas, turn_deg) | {"CustomTile": tile},
        )
        return Thing(state, *map(units, slab.size))

    def _image(self, slab: Slab, back: LazyDrawing | None, canvas: Size, turn_deg: int) -> State:
        def address(art: LazyDrawing, turn_deg: int) -> str:
            picture = slab.picture(art, self._ink, canvas, turn_deg)
            return self._assets.image(slab.piece.copy.component, [picture])

        return {
            "ImageURL": address(slab.front, turn_deg),
            "ImageSecondaryURL": address(back, -turn_deg) if back else "",
            "ImageScalar": 1,
            "WidthScale": 0,
        }

    def _bag(self, title: str, sample: Slab, things: Sequence[Thing]) -> Thing:
        state = new_state("Bag", title, (1, 1, 1), colour=self._colour(sample), Bag={"Order": _RANDOM_ORDER})
        return Thing(state | {"ContainedObjects": [thing.state for thing in things]}, _BAG_ROOM, _BAG_ROOM)

    def _back(self, slab: Slab) -> LazyDrawing:
        """With no back at all, the front would show on both sides."""
        if slab.back:
            return slab.back
        hint = f"to choose its look, {how_to_add_backs(self._game)}"
        self._note(slab, "no-back", "gets a plain back in Tabletop Simulator where it has none", hint)
        return partial(_plain_back, slab.size)

    def _name(self, slab: Slab) -> str:
        return self._of_side(slab, slab.piece.copy.name)

    def _title(self, slab: Slab) -> str:
        return self._of_side(slab, self._game.component_title(slab.piece.copy.component))

    def _of_side(self, slab: Slab, name: str) -> str:
        side = slab.piece.copy.side
        return f"{name} ({self._game.side_title(side)})" if side else name

    def _colour(self, slab: Slab) -> Colour:
        side = slab.piece.copy.side
        return self._game.sides[side].colour if side else BUFF

    def _note(self, slab: Slab, code: str, predicate: str, hint: str) -> None:
        component = slab.piece.copy.component
        place = self._game.place("components", component)
        self.findings[place.finding("note", code, f"`{component}` {predicate}", hint)] = None


@cache
def _plain_back(size: Size) -> Drawing:
    return Drawing(*size, (Shape(rectangle(Box(0, 0, *size)), SOFT_INK),))
