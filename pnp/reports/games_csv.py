"""A run as CSV, a row for each game."""

from collections.abc import Iterator
from functools import lru_cache

from pnp.play.compiled.kernel_interface import DRAW, FIRST_WINS, SECOND_WINS
from pnp.play.match import Batch, Match

HEADER = (
    *("game", "seed", "first_bot", "second_bot", "winner", "reason"),
    *("turns", "stuck_turns", "forced_turns", "layout"),
)
_WINNERS = {FIRST_WINS: "first", SECOND_WINS: "second", DRAW: "none"}


def game_rows(match: Match, batch: Batch) -> Iterator[tuple[object, ...]]:
    layout_words = lru_cache(maxsize=None)(match.engine.layout_words)
    names = ["number", "first_bot", "result", "reason", "turns", "stuck_turns", "forced_turns"]
    for row, layout in zip(batch.rows[names].tolist(), batch.layouts.tolist(), strict=True):
        number, first_bot, result, reason, *turns = row
        bots = match.bots[first_bot], "" if match.solo else match.bots[1 - first_bot]
        ending = _WINNERS[result], match.engine.reasons[reason].key
        yield number, match.seed, *bots, *ending, *turns, layout_words(tuple(layout))
