"""How near a version comes to its targets, as one number."""

import math
from collections.abc import Iterable

from pnp.playtest.validation.verdict import Reading

WANTED_ROOM = 0.06
"""Three points of an even share. `pnp validate` needs two to pass it with any seed, and the best of many
noisy estimates flatters by about one.
"""
_ADVISORY_WEIGHT = 0.2


def room(reading: Reading, offset: float = 0) -> float:
    """How far inside its target a measure is; below 0 is outside. `offset` is added to the measure first.

    The unit is about the spread of one game, so that every measure is as noisy as every other.
    """
    target, is_share = reading.target, reading.measure.is_share
    if not reading.estimate or not target:
        return -1.0
    value, rooms = reading.estimate.value + offset, [1.0]
    if target.min:
        rooms.append((value - target.min) / _unit(target.min, is_share))
    if target.max is not None and not (is_share and target.max >= 1):
        rooms.append((target.max - value) / _unit(target.max, is_share))
    return min(rooms)


def _unit(end: float, is_share: bool) -> float:
    return math.sqrt(max(end * (1 - end), 0.01)) if is_share else max(end, 1) / 2


def shortfall(readings: Iterable[tuple[Reading, float]], wanted: float) -> float:
    """0 when each reading, with its offset, has the room wanted."""
    return sum(
        max(0, wanted - room(reading, offset)) * (1 if reading.is_required else _ADVISORY_WEIGHT)
        for reading, offset in readings
    )
