"""What each print service makes, and how it wants its files named."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pnp.export.images import PX_PER_MM
from pnp.export.trimmed_piece import TrimmedPiece
from pnp.spec.model.values import Size

MAX_STRETCH = 0.02  # Lets a 63 x 88 mm card pass for a poker card.


class Product(NamedTuple):
    """`size_px` includes the bleed. `type` is the component that it is sold as."""

    name: str
    type: str
    size_px: tuple[int, int]
    shape: Literal["square", "round", "hex"] = "square"


class Fit(NamedTuple):
    """A product's cut size, turned as the piece is, and by what share the piece must stretch to it."""

    product: Product
    trim: Size
    is_turned: bool
    stretch: float


class Service(NamedTuple):
    """`front` and `back` are the patterns of file names."""

    title: str
    bleed_px: float
    front: str
    back: str
    products: tuple[Product, ...]

    def nearest(self, piece: TrimmedPiece) -> Fit | None:
        """Of this shape. Among those that fit, one that is sold as this type of piece comes first."""

        def rank(fit: Fit) -> tuple[bool, bool, float]:
            fits = fit.stretch <= MAX_STRETCH
            return not fits, fits and fit.product.type != piece.type, fit.stretch

        return min(self._fits(piece), key=rank, default=None)

    def _fits(self, piece: TrimmedPiece) -> Iterator[Fit]:
        for product in self.products:
            if product.shape == ("square" if piece.shape == "rounded" else piece.shape):
                sides_mm = [(px - 2 * self.bleed_px) / PX_PER_MM for px in product.size_px]
                for is_turned in (False, True):
                    trim = Size(*(reversed(sides_mm) if is_turned else sides_mm))
                    stretch = max(max(a / b, b / a) for a, b in zip(trim, piece.size, strict=True)) - 1
                    yield Fit(product, trim, is_turned, stretch)


_CHITS_PX = {"small": 225, "medium": 300, "large": 375}
_TILES_PX = {"mini": 450, "small": 675, "medium": 825, "large": 1125}

THE_GAME_CRAFTER = Service(
    "The Game Crafter",
    37.5,
    "{name}[face,{quantity}].png",
    "{name}[back,{quantity}].png",
    (
        Product("poker card", "cards", (825, 1125)),
        Product("bridge card", "cards", (750, 1125)),
        Product("tarot card", "cards", (900, 1500)),
        Product("jumbo card", "cards", (1125, 1725)),
        Product("mini card", "cards", (600, 825)),
        Product("micro card", "cards", (450, 600)),
        Product("70 mm square card", "cards", (900, 900)),
        Product("3.5 in square card", "cards", (1125, 1125)),
        Product("hex card", "cards", (1200, 1050), "hex"),
        *(Product(f"{name} square tile", "tiles", (px, px)) for name, px in _TILES_PX.items()),
        *(Product(f"{name} square chit", "tokens", (px, px)) for name, px in _CHITS_PX.items()),
        *(Product(f"{name} circle chit", "tokens", (px, px), "round") for name, px in _CHITS_PX.items()),
        Product("quad-fold board", "board", (5475, 5475)),
    ),
)

MAKE_PLAYING_CARDS = Service(
    "MakePlayingCards",
    36,
    "{name} front x{quantity}.png",
    "{name} back x{quantity}.png",
    (
        Product("poker card", "cards", (822, 1122)),
        Product("63 x 88 mm card", "cards", (816, 1110)),
        Product("bridge card", "cards", (747, 1122)),
        Product("tarot card", "cards", (897, 1497)),
        Product("mini American card", "cards", (555, 816)),
        Product("mini European card", "cards", (591, 864)),
        Product("micro card", "cards", (447, 597)),
        Product("70 mm square card", "cards", (897, 897)),
        Product("3.5 in square card", "cards", (1122, 1122)),
    ),
)
