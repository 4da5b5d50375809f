"""A run's counters as tables."""

import numpy as np
from numpy.typing import NDArray

from pnp.games.tile_race.kernels import encoding
from pnp.games.tile_race.schema import TileRace
from pnp.play.engine import PieceUse
from pnp.play.views import Column, Table


def tables(race: TileRace, counters: NDArray[np.int64], games: int) -> tuple[Table, ...]:
    games = max(games, 1)
    tiles = {}
    for kind, tally in zip(
        race.kinds, counters[: encoding.TURNS_TAKEN].reshape(-1, encoding.TALLIES), strict=False
    ):
        per_game = tally[[encoding.DRAWN, encoding.PLACED, encoding.DISCARDED]] / games
        tiles[kind.name] = (kind.count, *per_game, tally[encoding.STUCK] / max(tally[encoding.HELD], 1))
    taken, stuck, discarded = counters[[encoding.TURNS_TAKEN, encoding.TURNS_STUCK, encoding.TURNS_DISCARDED]]
    turns = {"placed": taken - discarded, "chose to discard": discarded - stuck, "could not move": stuck}
    return (
        Table(
            "tiles",
            "Tiles, a game",
            (
                Column("count", "in mix", ".0f"),
                Column("drawn", "drawn"),
                Column("placed", "placed"),
                Column("discarded", "discarded"),
                Column("stuck_in_hand", "stuck in hand", ".1%"),
            ),
            tiles,
        ),
        Table(
            "turn_uses",
            "How turns are spent",
            (Column("per_game", "a game"), Column("share", "share", ".1%")),
            {name: (count / games, count / max(taken, 1)) for name, count in turns.items()},
        ),
    )


def piece_uses(race: TileRace, counters: NDArray[np.int64]) -> tuple[PieceUse, ...]:
    by_kind = counters[: encoding.TURNS_TAKEN].reshape(-1, encoding.TALLIES)
    fates = by_kind[:, [encoding.DRAWN, encoding.PLACED, encoding.DISCARDED]].tolist()
    return tuple(
        PieceUse(race.tunnel_tiles, kind.name, kind.count / race.tiles, *fate)
        for kind, fate in zip(race.kinds, fates, strict=False)
        if kind.count
    )
