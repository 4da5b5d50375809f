"""What each print service makes, and how it wants its files named."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pnp.export.images import PX_PER_MM
from pnp.export.trimmed_piece import TrimmedPiece
from pnp.spec.model.values import CARD_SIZES, MM_PER_INCH, Size

MAX_STRETCH = 0.02  # Lets a 44 x 68 mm card pass for one of 44 x 67.


class Product(NamedTuple):
    """A thing that a service sells. `type` is the component that it is sold as; `id`, their name for it.

    `size_px` includes the bleed. `trim` is the cut, where the image has more than the usual bleed around it.
    """

    name: str
    id: str
    type: str
    size_px: tuple[int, int]
    shape: Literal["square", "round", "hex"] = "square"
    trim: Size | None = None


class Fit(NamedTuple):
    """A product's cut size, turned as the piece is, and by what share the piece must stretch to it."""

    product: Product
    trim: Size
    is_turned: bool
    stretch: float


class Service(NamedTuple):
    """A print service. `front`, `back` and `shared_back` are the patterns of its file names."""

    title: str
    bleed_px: float
    front: str
    back: str
    shared_back: str
    products: tuple[Product, ...]

    def nearest(self, piece: TrimmedPiece) -> Fit | None:
        """The best product of this shape: one that fits before one that does not, then one of this type."""

        def rank(fit: Fit) -> tuple[bool, bool, float]:
            return fit.stretch > MAX_STRETCH, fit.product.type != piece.type, fit.stretch

        return min(self._fits(piece), key=rank, default=None)

    def _fits(self, piece: TrimmedPiece) -> Iterator[Fit]:
        for product in self.products:
            if product.shape == ("square" if piece.shape == "rounded" else piece.shape):
                sides_mm = product.trim or [(px - 2 * self.bleed_px) / PX_PER_MM for px in product.size_px]
                for is_turned in (False, True):
                    trim = Size(*(reversed(sides_mm) if is_turned else sides_mm))
                    stretch = max(max(a / b, b / a) for a, b in zip(trim, piece.size, strict=True)) - 1
                    yield Fit(product, trim, is_turned, stretch)


def _hexagon(across_corners_in: float) -> Size:
    return Size(across_corners_in * MM_PER_INCH, across_corners_in * MM_PER_INCH * math.sqrt(3) / 2)


_CHITS_PX = {"small": 225, "medium": 300, "large": 375}
_TILES_PX = {"mini": 450, "small": 675, "medium": 825, "large": 1125}
_BOARDS_PX = {
    "small square": (1275, 1275),
    "quarter": (1575, 1575),
    "square": (2475, 2475),
    "large square": (3075, 3075),
    "sliver": (675, 2475),
    "strip": (675, 3075),
    "domino": (1275, 2475),
    "skinny": (1275, 3075),
    "half": (1575, 3075),
    "accordion": (2475, 4875),
    "bi-fold": (2775, 5475),
    "medium six-fold": (4875, 4875),
    "quad-fold": (5475, 5475),
    "large quad-fold": (6075, 6075),
    "six-fold": (8175, 5475),
}


def _named_alike(
    name: str,
    type_: str,
    size_px: tuple[int, int],
    shape: Literal["square", "round", "hex"] = "square",
    trim: Size | None = None,
) -> Product:
    """A product whose id is its name run together: `bi-fold board` is BiFoldBoard."""
    return Product(name, "".join(filter(str.isalpha, name.title())), type_, size_px, shape, trim)


THE_GAME_CRAFTER = Service(
    "The Game Crafter",
    37.5,
    "{name}[face,{quantity}].png",
    "{name}[back,{quantity}].png",
    "shared[back].png",
    (
        Product("poker card", "PokerDeck", "cards", (825, 1125)),
        Product("Euro poker card", "EuroPokerDeck", "cards", (825, 1125), trim=CARD_SIZES["trading"]),
        Product("bridge card", "BridgeDeck", "cards", (750, 1125)),
        Product("US game card", "USGameDeck", "cards", (750, 1125), trim=CARD_SIZES["american"]),
        Product("tarot card", "TarotDeck", "cards", (900, 1500)),
        Product("jumbo card", "JumboDeck", "cards", (1125, 1725)),
        Product("mini card", "MiniDeck", "cards", (600, 825)),
        Product("micro card", "MicroDeck", "cards", (450, 600)),
        Product("business card", "BusinessDeck", "cards", (675, 1125)),
        Product("domino card", "DominoDeck", "cards", (600, 1125)),
        Product("small square card", "SmallSquareDeck", "cards", (825, 825)),
        Product("70 mm square card", "EuroSquareDeck", "cards", (900, 900)),
        Product("3.5 in square card", "SquareDeck", "cards", (1125, 1125)),
        Product("circle card", "CircleDeck", "cards", (1125, 1125), "round"),
        Product("hex card", "HexDeck", "cards", (1200, 1050), "hex"),
        *(_named_alike(f"{name} square tile", "tiles", (px, px)) for name, px in _TILES_PX.items()),
        _named_alike("domino tile", "tiles", (675, 1275)),
        _named_alike("mini circle tile", "tiles", (450, 450), "round"),
        _named_alike("mini hex tile", "tiles", (450, 450), "hex", _hexagon(1.25)),
        _named_alike("small hex tile", "tiles", (675, 600), "hex", _hexagon(2)),
        _named_alike("medium hex tile", "tiles", (825, 750), "hex", _hexagon(2.5)),
        _named_alike("large hex tile", "tiles", (1200, 1050), "hex"),
        *(_named_alike(f"{name} square chit", "tokens", (px, px)) for name, px in _CHITS_PX.items()),
        *(_named_alike(f"{name} circle chit", "tokens", (px, px), "round") for name, px in _CHITS_PX.items()),
        *(_named_alike(f"{name} board", "board", size_px) for name, size_px in _BOARDS_PX.items()),
    ),
)

_MAKE_PLAYING_CARDS_PX = {
    "poker": (822, 1122),
    "63 x 88 mm": (816, 1110),
    "bridge": (747, 1122),
    "American": (732, 1101),
    "tarot": (897, 1497),
    "half-poker": (597, 822),
    "mini American": (555, 816),
    "mini European": (591, 864),
    "micro": (447, 597),
    "small square": (822, 822),
    "70 mm square": (897, 897),
    "3.5 in square": (1122, 1122),
}

MAKE_PLAYING_CARDS = Service(
    "MakePlayingCards",
    36,
    "{name} front x{quantity}.png",
    "{name} back x{quantity}.png",
    "back.png",
    tuple(Product(f"{name} card", "", "cards", size_px) for name, size_px in _MAKE_PLAYING_CARDS_PX.items()),
)
