"""The house colours: a printed field map. Tints are pale to spare ink; dark lines carry the meaning."""

from pnp.draw.drawing import WHITE
from pnp.spec.model.values import Colour

INK = Colour(43, 38, 32)
SOFT_INK = Colour(98, 88, 72)
HAIRLINE = Colour(176, 163, 136)
PAPER = Colour(253, 250, 241)
BUFF = Colour(247, 239, 216)
SAND = Colour(234, 218, 178)
CONTOUR = Colour(206, 172, 122)
EARTH = Colour(150, 112, 70)
DARK_EARTH = Colour(84, 62, 42)
TIMBER = Colour(214, 184, 132)
OLIVE = Colour(104, 112, 66)
STONE = Colour(205, 201, 190)
WATER = Colour(205, 226, 230)
DEEP_WATER = Colour(72, 126, 150)
SIGNAL_RED = Colour(170, 42, 34)
SIGNAL_GREEN = Colour(30, 112, 72)
FLASH = Colour(240, 176, 56)


def tint(colour: Colour, strength: float) -> Colour:
    """A wash of `colour` on the paper: 0 is bare paper."""
    return PAPER.mixed(colour, strength)


def veil(colour: Colour, opacity: float) -> Colour:
    return colour._replace(opacity=opacity)


def lightness(colour: Colour) -> float:
    """How light a colour is, from 0 to 1, by the weights that Pillow uses for pictures."""
    return (0.299 * colour.red + 0.587 * colour.green + 0.114 * colour.blue) / 255


def legible_on(ground: Colour) -> Colour:
    return INK if lightness(ground) > 0.55 else WHITE
