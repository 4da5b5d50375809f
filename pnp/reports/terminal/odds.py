"""An exact chance, and how the matching pieces may fall."""

from pnp.playtest.measuring.number_words import chance_text
from pnp.playtest.odds.answer import Odds
from pnp.reports.terminal.lines import (
    Heading,
    Lines,
    table,
)

_SMALLEST_ROW = 0.00005
_MAX_TOTALS_LISTED = 40
_LONGEST_FRACTION = 10**12


def odds_lines(odds: Odds) -> Lines:
    chance = odds.chance
    exact = f"  (exactly {chance.numerator:,} in {chance.denominator:,})"
    is_readable = 1 < chance.denominator < _LONGEST_FRACTION
    yield Heading(chance_text(chance) + (exact if is_readable else ""))
    yield (f"is the chance of {odds.question}.")
    if odds.matching is not None:
        yield (f"\n{odds.matching:,} of its {odds.pieces:,} match.")
        rows = [
            [str(drawn), f"{share:.2%}", f"{sum(odds.spread[drawn:]):.2%}"]
            for drawn, share in enumerate(odds.spread)
            if share >= _SMALLEST_ROW
        ]
        yield from table([["drawn", "exactly", "at least"], *rows], left=())
    elif odds.totals:
        yield f"\nThe average is {sum(total * share for total, share in odds.totals):.4g}."
        rows = [
            [f"{total:g}", f"{share:.2%}", f"{sum(later for _, later in odds.totals[index:]):.2%}"]
            for index, (total, share) in enumerate(odds.totals)
            if share >= _SMALLEST_ROW
        ]
        if len(rows) <= _MAX_TOTALS_LISTED:
            yield from table([["rolled", "exactly", "at least"], *rows], left=())
