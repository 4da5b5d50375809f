"""A run as CSV, a row for each game."""

from collections.abc import Iterator
from functools import cache

from pnp.play.match import Match
from pnp.play.results import Batch, seats_in
from pnp.playtest.measuring.summary import SEAT_NAMES

_COUNTS = ["turns", "stuck_turns", "forced_turns"]
_MIN_BOT_COLUMNS = 2


def header(match: Match) -> list[str]:
    bots = (f"{seat}_bot" for seat in SEAT_NAMES[: max(_MIN_BOT_COLUMNS, len(match.bots))])
    return ["game", "seed", *bots, "winner", "reason", *_COUNTS, "layout"]


def game_rows(match: Match, batch: Batch) -> Iterator[tuple[object, ...]]:
    layout_words = cache(match.engine.layout_words)
    rows = batch.rows[["number", "winners", "reason", *_COUNTS]].tolist()
    for (number, winners, reason, *counts), layout in zip(rows, batch.layouts.tolist(), strict=True):
        bots = match.bots[:1] if match.solo else match.seated(number)
        blanks = [""] * (_MIN_BOT_COLUMNS - len(bots))
        winner = " ".join(SEAT_NAMES[seat] for seat in seats_in(winners)) or "none"
        ending = winner, match.engine.reasons[reason].key
        yield number, match.seed, *bots, *blanks, *ending, *counts, layout_words(tuple(layout))
