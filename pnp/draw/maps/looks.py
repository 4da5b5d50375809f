"""How each kind of terrain, edge and road looks: as its keys say, or else as its name suggests."""

import re
from collections.abc import Mapping
from itertools import cycle
from typing import NamedTuple, TypeVar

from pnp.draw.art.palette import INK, PAPER, lightness
from pnp.spec.maps.board_map import EdgeLine, Road
from pnp.spec.model.map_keys import EdgeLook, Pattern, RoadLook, Terrain
from pnp.spec.model.values import Colour

Look = TypeVar("Look", bound=str)
LAND = Colour(243, 237, 208)
_PATTERNS: dict[Pattern, tuple[Colour, str]] = {
    "town": (Colour(236, 218, 184), "town city cities village hamlet port harbour harbor capital settlement"),
    "pines": (Colour(178, 203, 166), "pine fir conifer taiga"),
    "woods": (Colour(196, 214, 158), "wood woodland forest tree jungle orchard copse grove thicket"),
    "mountains": (Colour(214, 204, 190), "mountain peak alp crag volcano"),
    "hills": (Colour(232, 214, 166), "hill down upland highland ridge moor"),
    "water": (Colour(178, 212, 224), "water sea ocean lake pond bay river canal lagoon ford shallow stream"),
    "marsh": (Colour(203, 218, 196), "marsh swamp bog fen wetland reed"),
    "mud": (Colour(205, 178, 140), "mud mire crater"),
    "sand": (Colour(246, 226, 170), "sand desert dune beach"),
    "rocks": (Colour(200, 196, 186), "rock stone boulder rubble ruin rough scree"),
    "fields": (Colour(240, 226, 160), "field farm farmland crop wheat vineyard"),
    "grass": (Colour(222, 230, 180), "grass grassland meadow pasture plain clear steppe heath prairie"),
}
# So that kinds with names of the designer's own still differ in grey and in low ink.
_SPARE_LOOKS: tuple[tuple[Pattern, Colour], ...] = (
    ("hatch", Colour(226, 196, 186)),
    ("dots", Colour(204, 200, 226)),
    ("crosses", Colour(190, 218, 212)),
    ("rings", Colour(238, 208, 160)),
)
_EDGES: dict[EdgeLook, tuple[Colour, str]] = {
    "river": (_PATTERNS["water"][0], "river stream brook creek canal beck moat water"),
    "wall": (Colour(206, 200, 188), "wall rampart fence barricade"),
    "hedge": (Colour(134, 166, 104), "hedge hedgerow bocage"),
    "cliff": (Colour(120, 88, 56), "cliff ridge escarpment slope"),
    "border": (Colour(170, 42, 34), "border frontier boundary boundaries"),
    "line": (INK, ""),
}
_ROADS: dict[RoadLook, tuple[Colour, str]] = {
    "rail": (INK, "rail railway railroad tram tramway"),
    "trail": (Colour(112, 76, 44), "trail path track footpath ferry ferries"),
    "road": (Colour(226, 160, 96), ""),
    "line": (INK, ""),
}


class GroundLook(NamedTuple):
    """With no `colour`, what lies under the square shows."""

    pattern: Pattern
    colour: Colour | None


def ground_looks(terrain: Mapping[str, Terrain]) -> dict[str, GroundLook]:
    """By kind, with blank for plain ground."""
    looks, spares = {"": GroundLook("none", None)}, cycle(_SPARE_LOOKS)
    for name, kind in terrain.items():
        pattern = kind.pattern or _suggested(f"{name} {kind.title}", _PATTERNS)
        if pattern == "none" or (not kind.pattern and (kind.image or kind.template)):
            looks[name] = GroundLook("none", kind.colour)
        elif pattern and pattern in _PATTERNS:
            looks[name] = GroundLook(pattern, kind.colour or _PATTERNS[pattern][0])
        else:
            spare, colour = next(spares)
            is_told_apart = kind.icon or kind.symbol == "."
            looks[name] = GroundLook(pattern or ("none" if is_told_apart else spare), kind.colour or colour)
    return looks


def edge_look(line: EdgeLine) -> tuple[EdgeLook, Colour]:
    look = line.kind.look or _suggested(f"{line.name} {line.kind.title}", _EDGES)
    look = look or ("wall" if line.kind.blocks else "line")
    return look, line.kind.colour or _EDGES[look][0]


def road_look(road: Road) -> tuple[RoadLook, Colour]:
    look = road.kind.look or _suggested(f"{road.name} {road.kind.title}", _ROADS) or "road"
    return look, road.kind.colour or _ROADS[look][0]


def ink_on(ground: Colour, strength: float = 0.62) -> Colour:
    """A pen that shows on this colour, and is of its family."""
    return ground.mixed(INK if lightness(ground) > 0.4 else PAPER, strength)._replace(opacity=1.0)


def _suggested(name: str, looks: Mapping[Look, tuple[Colour, str]]) -> Look | None:
    words = {
        re.sub(ending, "", word)
        for word in re.findall("[a-z]+", name.lower())
        for ending in ("$", "s$", "es$")
    }
    return next((look for look, (_, names) in looks.items() if words & set(names.split())), None)
