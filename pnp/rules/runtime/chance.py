"""Random numbers: SplitMix64, whose state is one word. Saved games replay by it: never change it."""

from pnp.rules.native.primitives import Words, inline, unsigned_shift
from pnp.rules.runtime.memory import HALTED, At

_STEP = 0x9E3779B97F4A7C15


@inline
def mixed(word: int) -> int:
    word = (word ^ unsigned_shift(word, 30)) * 0xBF58476D1CE4E5B9
    word = (word ^ unsigned_shift(word, 27)) * 0x94D049BB133111EB
    return word ^ unsigned_shift(word, 31)


def new_stream(seed: int, deal: int, purpose: int) -> int:
    """Gives each purpose, in each game of each run, numbers of its own."""
    return mixed(mixed(mixed(seed + _STEP) + deal * _STEP) + (purpose + 1) * _STEP)


@inline
def below(stream: Words, limit: int) -> int:
    """A whole number from 0 to `limit` - 1."""
    stream[0] += _STEP
    return unsigned_shift(unsigned_shift(mixed(stream[0]), 32) * limit, 32)


def spread(stratum: int, series: int, limit: int) -> int:
    """Like `below`, but successive strata fall evenly: they step by the fraction of an irrational number."""
    stride = _STEP if series == 2 else 0x6A09E667F3BCC908 if series else 0xBB67AE8584CAA73B
    return unsigned_shift(unsigned_shift(stratum * stride, 32) * limit, 32)


def mix_up(stream: Words, items: Words, count: int) -> None:
    for place in range(1, count):
        other = below(stream, place + 1)
        items[place], items[other] = items[other], items[place]


def halt(s: Words) -> int:
    """A seat that tries a choice in its head gets no further than it could foresee."""
    s[At.STATUS] = HALTED
    return 0
