"""A hidden zone for each side. Cameras move freely, so a screen alone would hide nothing."""

import colorsys
from collections.abc import Iterator

from pnp.export.tts.table import TableObject, new_state
from pnp.spec.model.game import Game
from pnp.spec.model.values import Colour

_WIDTH, _HEIGHT, _DEPTH = 12.0, 4.0, 4.5
_OPACITY = 0.25
_MIN_SATURATION = 0.2  # A greyer side sits at White.
# The seats of the usual tables, with their hues in degrees.
_SEAT_HUES = {"Red": 0, "Orange": 25, "Yellow": 58, "Green": 120, "Blue": 210, "Purple": 275, "Pink": 320}
_WHITE = "White"


def hidden_zones(game: Game) -> Iterator[TableObject]:
    """Each belongs to the free seat whose colour is nearest to its side's."""
    free = [*_SEAT_HUES, _WHITE]
    for side, look in list(game.sides.items())[: len(free)]:
        seat = _nearest_seat(look.colour, free)
        free.remove(seat)
        state = new_state(
            "FogOfWarTrigger",
            f"{game.side_title(side)}: sit at {seat}",
            (_WIDTH, _HEIGHT, _DEPTH),
            colour=look.colour,
            Locked=True,
            FogColor=seat,
            FogHidePointers=True,
            FogReverseHiding=False,
            FogSeethrough=True,
        )
        state["ColorDiffuse"]["a"] = _OPACITY
        yield TableObject(state, _WIDTH, _DEPTH)


def _nearest_seat(colour: Colour, free: list[str]) -> str:
    hue, saturation, _ = colorsys.rgb_to_hsv(*(level / 255 for level in colour[:3]))

    def distance_deg(seat: str) -> float:
        if seat == _WHITE:
            return -1 if saturation < _MIN_SATURATION else 360
        return abs((360 * hue - _SEAT_HUES[seat] + 180) % 360 - 180)

    return min(free, key=distance_deg)
