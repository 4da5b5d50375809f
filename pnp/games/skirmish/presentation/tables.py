"""A run's counters as tables."""

import numpy as np
from numpy.typing import NDArray

from pnp.games.skirmish.kernels import encoding
from pnp.games.skirmish.kernels.translation import counters_at
from pnp.games.skirmish.schema import Skirmish
from pnp.play.views import Column, Table

_UNIT_COLUMNS = {
    encoding.TURNS: Column("turns", "Turns"),
    encoding.ATTACKS: Column("attacks", "Attacks"),
    encoding.DAMAGE: Column("damage", "Damage"),
    encoding.KILLS: Column("kills", "Kills"),
    encoding.DEATHS: Column("deaths", "Deaths"),
    encoding.FRIENDLY_DAMAGE: Column("friendly_damage", "Friendly damage"),
    encoding.FRIENDLY_KILLS: Column("friendly_kills", "Friendly kills"),
}
_BOMB_ROWS = {
    encoding.DROPS: "dropped",
    encoding.RECOVERIES: "recovered",
    encoding.RETURNS: "sent-back",
    encoding.HAND_OFFS: "handed-off",
}


def tables(skirmish: Skirmish, counters: NDArray[np.int64], games: int) -> tuple[Table, ...]:
    per_game = (counters / max(games, 1)).tolist()
    units = {
        item: tuple(per_game[first + tally] for tally in _UNIT_COLUMNS)
        for item, first in counters_at(skirmish).items()
    }
    bombs: dict[str, tuple[float, ...]] = {name: (per_game[counter],) for counter, name in _BOMB_ROWS.items()}
    return (
        Table("units", "Units, per game (both sides together)", tuple(_UNIT_COLUMNS.values()), units),
        Table("bombs", "Bombs (both sides together)", (Column("per_game", "Times a game"),), bombs),
    )
