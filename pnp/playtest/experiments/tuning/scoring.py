"""How near a version comes to what its designer wants, as one number."""

import math
from collections.abc import Iterable, Sequence

from pnp.play.engine import PieceUse
from pnp.playtest.measuring.measures import standing
from pnp.playtest.measuring.readings import Reading, spreads
from pnp.playtest.measuring.statistics import Estimate
from pnp.playtest.validation.unused_options import BULK_SHARE

WANTED_ROOM = 0.06
"""Three points of an even share. `pnp validate` needs two to pass it with any seed, and the best of many
noisy estimates flatters by about one.
"""
_SURE_ROOM = 0.04
_ADVISORY_WEIGHT = 0.2
_SAFE_WASTE = 0.47
"""A little under the half at which a piece is dead weight."""
_VARIED_ENOUGH = 0.85


def room(reading: Reading) -> float:
    """How far inside its target a measure is; below 0 is outside.

    The unit is about the spread of one game, so that every measure is as noisy as every other.
    """
    target, is_share = reading.target, reading.measure.is_share
    if not reading.estimate or not target:
        return -1.0
    value, rooms = reading.estimate.value, [1.0]
    if target.min:
        rooms.append((value - target.min) / _unit(target.min, is_share))
    if target.max is not None and not (is_share and target.max >= 1):
        rooms.append((target.max - value) / _unit(target.max, is_share))
    return min(rooms)


def passed_narrowly(reading: Reading) -> bool:
    """It passed, yet so near the end of its target that another seed may well be too close to call."""
    if not (reading.estimate and reading.target and reading.standing == "pass"):
        return False
    value, low, high = reading.estimate.value, reading.estimate.low, reading.estimate.high
    twice_as_wide = Estimate(value, max(2 * low - value, 0), 2 * high - value)
    return room(reading) < _SURE_ROOM and standing(twice_as_wide, reading.target) != "pass"


def _unit(end: float, is_share: bool) -> float:
    return math.sqrt(max(end * (1 - end), 0.01)) if is_share else max(end, 1) / 2


def shortfall(readings: Iterable[Reading], wanted: float) -> float:
    """For each target, the lack of room of the player who has least. 0 when all have enough.

    A bot that decides needs the room `wanted`. The others need none, as only a clear miss counts for them.
    """
    return sum(
        max(0, *(wanted * reading.decides - room(reading) for reading in spread.readings))
        * (1 if spread.readings[0].is_required else _ADVISORY_WEIGHT)
        for spread in spreads(reading for reading in readings if reading.target and reading.games)
    )


def dead_weight(bulky: Iterable[PieceUse]) -> float:
    """In the units of `shortfall`: how far each kind is from being either rare enough or used enough."""
    wastes = ((use, use.thrown_away / max(use.thrown_away + use.used, 1) - _SAFE_WASTE) for use in bulky)
    return sum(WANTED_ROOM + min(use.share - BULK_SHARE, waste) for use, waste in wastes if waste > 0)


def sameness(counts: Sequence[int]) -> float:
    """How far a mix falls short of being varied, by its entropy: 0 unless a few kinds swamp the rest."""
    if len(counts) < 2 or not (total := sum(counts)):
        return 0.0
    entropy = -sum(count / total * math.log(count / total) for count in counts if count)
    return max(0.0, _VARIED_ENOUGH - entropy / math.log(len(counts)))
