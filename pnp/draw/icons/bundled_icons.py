"""One-colour icons, for templates, emblems and the bundled games' art."""

from functools import lru_cache

from pnp.diagnostics import InputError, suggest
from pnp.draw.art.palette import INK
from pnp.draw.art.sketch import pen, trace
from pnp.draw.drawing import Drawing, Shape
from pnp.draw.geometry import scale
from pnp.draw.icons.outlines import GRID, ICONS
from pnp.spec.model.game import Game
from pnp.spec.model.values import Colour

ICON_NAMES = tuple(sorted(ICONS))
_SIZE_MM = 10


@lru_cache(maxsize=1024)
def icon(name: str, colour: Colour = INK) -> Drawing:
    """A square drawing of one of ICON_NAMES. Its holes are clear."""
    factor = _SIZE_MM / GRID
    marks = []
    for part in ICONS[name]:
        width, path = (0.0, part) if isinstance(part, str) else part
        outline = scale(factor).outline(trace(path))
        marks.append(pen(outline, colour, width * factor) if width else Shape(outline, colour, even_odd=True))
    return Drawing(_SIZE_MM, _SIZE_MM, tuple(marks))


def emblem(game: Game, side: str, colour: Colour | None = None) -> Drawing:
    """A side's icon, in its own colour unless another is given."""
    name = game.sides[side].emblem
    if name not in ICONS:
        place = game.place("sides", side, "emblem")
        raise InputError(place.error("unknown-icon", f"there is no icon `{name}`", suggest(name, ICON_NAMES)))
    return icon(name, colour or game.sides[side].colour)
