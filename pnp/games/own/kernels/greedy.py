"""The quick bots: `random`, and `greedy`, which tries each option as far as it can foresee."""

from pnp.games.own.kernels.features import describe_game, describe_option
from pnp.games.own.kernels.network import note_rewards, predict
from pnp.games.own.kernels.workspace import CHANCES, MAX_CONTENDERS, MAX_FEATURES, Has
from pnp.rules.native.primitives import Words, inline, reals_at, words_at
from pnp.rules.runtime.chance import below, mix_up
from pnp.rules.runtime.course import answer
from pnp.rules.runtime.heap import collect, copy_world, length_of
from pnp.rules.runtime.knowledge import piece_word
from pnp.rules.runtime.memory import (
    BOOLEAN,
    CHOOSING,
    HALTED,
    KIND,
    KIND_OF_NO,
    KIND_OF_ZERO,
    LIST,
    MAX_STEPS,
    NUMBER,
    NUMBERED_OPTIONS,
    PIECE,
    SHIFT,
    TAG,
    TEXT,
    TUPLE,
    At,
)
from pnp.rules.runtime.pieces import kind_of_piece
from pnp.rules.runtime.sequences import item_at
from pnp.rules.runtime.values import is_number, text_fact


@inline
def kind_of(s: Words, value: int) -> int:
    """What a value is counted and barred as. 0 for none."""
    tag = value & TAG
    if tag == NUMBER:
        return KIND_OF_ZERO + (value >> SHIFT) if value > 0 and value >> SHIFT < NUMBERED_OPTIONS else 0
    if tag == PIECE:
        return kind_of_piece(s, value) if piece_word(s, value)[0] >> s[At.SEAT] & 1 else 0
    if tag == TEXT:
        return text_fact(s, value, KIND)
    return KIND_OF_NO + (value >> SHIFT) if tag == BOOLEAN else 0


@inline
def has_parts(value: int) -> bool:
    return value & TAG == TUPLE or value & TAG == LIST


def _is_barred(s: Words, option: int, bars: Words) -> bool:
    for place in range(length_of(s, option) if has_parts(option) else 0):
        part = item_at(s, option, place)
        if not is_number(part) and bars[kind_of(s, part)]:
            return True
    return bars[kind_of(s, option)] != 0


def open_options(s: Words, places: Words, bars: int) -> int:
    """Lists those that are not barred, or all if every one is. Gives how many."""
    count, options = 0, s[At.OPTIONS]
    for place in range(length_of(s, options)):
        if not (bars and _is_barred(s, item_at(s, options, place), words_at(bars))):
            places[count], count = place, count + 1
    return count if count else open_options(s, places, 0)


def random_place(s: Words, w: Words, bars: int, stream: Words) -> int:
    if not bars:
        return below(stream, max(s[At.LISTED], 1))
    places = words_at(w[Has.OPEN])
    count = open_options(s, places, bars)
    return places[below(stream, count - (count > 1 and places[count - 1] >= s[At.LISTED]))]


def step(s: Words, w: Words, place: int) -> int:
    status = answer(s, place)
    w[Has.WORK] += 40 + 12 * (MAX_STEPS - s[At.STEPS_LEFT])
    return status


def copy_game(target: Words, source: Words, w: Words) -> None:
    copy_world(target, source)
    target[At.LOG] = 0
    w[Has.WORK] += 20 + (source[At.HEAP_TOP] - source[At.HEAP_START] >> 2)


def tidy(s: Words, w: Words) -> None:
    """So that it is quick to copy."""
    collect(s)
    w[Has.WORK] += 2 * (s[At.HEAP_TOP] - s[At.HEAP_START])


def foresee(s: Words, w: Words, place: int) -> int:
    """Puts what an option leads to in CHANCES. Gives how many features it found, which is 0 at a game's end.

    It stops at the next turn, roll or shuffle, or at a piece that the chooser does not know. So the result
    depends on nothing secret, and luck is judged by its average.
    """
    trial, first = words_at(w[Has.TRIAL]), w[Has.FEATURES]
    copy_game(trial, s, w)
    trial[At.FORESEER] = 1 << s[At.SEAT]
    status = step(trial, w, place)
    if status != CHOOSING and status != HALTED:
        note_rewards(trial, reals_at(w[Has.REALS])[CHANCES:])
        return 0
    w[Has.VIEWER], w[Has.LAST_FEATURE] = s[At.SEAT], first + MAX_FEATURES
    describe_option(s, w, place)
    describe_game(trial, w)
    end, w[Has.FEATURES] = w[Has.FEATURES], first
    predict(w, first, end, s[At.SEAT], s[At.SEATS])
    w[Has.WORK] += 8 * (end - first)
    return end - first


def contenders(s: Words, w: Words, bars: int, stream: Words) -> int:
    """Lists some open options in OPEN, in random order, and gives how many."""
    places = words_at(w[Has.OPEN])
    count = open_options(s, places, bars)
    mix_up(stream, places, count)
    return min(count, MAX_CONTENDERS)


def greedy_place(s: Words, w: Words, bars: int, stream: Words) -> int:
    count, places = contenders(s, w, bars, stream), words_at(w[Has.OPEN])
    if count == 1:
        return places[0]
    if s[At.CHOICES] > w[Has.PATIENCE]:
        return random_place(s, w, bars, stream)
    if s[At.HEAP_TOP] > s[At.COLLECT_AT] - 1700:
        tidy(s, w)
    best, best_chance = 0, -1.0
    for index in range(count):
        foresee(s, w, places[index])
        chance = reals_at(w[Has.REALS])[CHANCES + s[At.SEAT]]
        if chance > best_chance:
            best, best_chance = index, chance
    return places[best]
