"""Arithmetic, comparison and truth, as Python has them.

Each inline kernel does the usual case, and leaves the rest to one that is compiled only once. A failure is
followed by `& 0` there, which tells LLVM that the rules go no further.
"""

from pnp.rules.native.primitives import Words, inline, move_words
from pnp.rules.runtime.heap import fail, fill, go_deeper, items_of, length_of, make, number, take_step
from pnp.rules.runtime.memory import (
    BOOLEAN,
    FALSE,
    IN_HEAP,
    LIST,
    MAX_ITEMS,
    MAX_NUMBER,
    NONE,
    NUMBER,
    RANGE,
    RANK,
    SECRET,
    SHIFT,
    TAG,
    TEXT,
    TEXT_FACT_WORDS,
    TRUE,
    TUPLE,
    At,
    Fault,
)

_SMALL = 1 << 28
"""Two numbers below this multiply without overflow."""


@inline
def is_number(value: int) -> bool:
    return value & TAG - 1 == NUMBER


@inline
def are_numbers(one: int, other: int) -> bool:
    return (one ^ NUMBER | other ^ NUMBER) & TAG - 1 == 0


@inline
def is_sequence(value: int) -> bool:
    """A list, a tuple, a range or a pile."""
    return value & SECRET == IN_HEAP


@inline
def boolean(holds: int) -> int:
    return holds << SHIFT | BOOLEAN


@inline
def is_true(s: Words, value: int) -> bool:
    return value >> SHIFT != 0 if is_number(value) else is_something(s, value) != 0


def is_something(s: Words, value: int) -> bool:
    if is_sequence(value):
        return length_of(s, value) != 0
    return value != NONE and value != TEXT


@inline
def expect(s: Words, value: int, tag: int) -> int:
    return value if value & TAG - 1 == tag else fail(s, Fault.WRONG_KIND, value, number(tag)) & 0


@inline
def is_set(s: Words, value: int, name: int) -> int:
    return value if value else fail(s, Fault.NOT_SET, name, 0) & 0


@inline
def _fitting(s: Words, whole: int) -> int:
    return number(whole) if whole << SHIFT >> SHIFT == whole else fail(s, Fault.TOO_LARGE, 0, 0) & 0


@inline
def add(s: Words, one: int, other: int) -> int:
    if are_numbers(one, other):
        return _fitting(s, (one >> SHIFT) + (other >> SHIFT))
    return joined(s, one, other)


@inline
def subtract(s: Words, one: int, other: int) -> int:
    if are_numbers(one, other):
        return _fitting(s, (one >> SHIFT) - (other >> SHIFT))
    return fail(s, Fault.NOT_NUMBERS, one, other) & 0


@inline
def multiply(s: Words, one: int, other: int) -> int:
    left, right = one >> SHIFT, other >> SHIFT
    if are_numbers(one, other) and (left + _SMALL | right + _SMALL) & -2 * _SMALL == 0:
        return number(left * right)
    return product(s, one, other)


def joined(s: Words, one: int, other: int) -> int:
    tag = one & TAG
    if tag != other & TAG or (tag != LIST and tag != TUPLE):
        return fail(s, Fault.NOT_NUMBERS, one, other)
    first, second = length_of(s, one), length_of(s, other)
    made = make(s, tag, first + second, first + second)
    if made:
        move_words(items_of(s, made), items_of(s, one), first)
        move_words(items_of(s, made)[first:], items_of(s, other), second)
    return made


def product(s: Words, one: int, other: int) -> int:
    if are_numbers(one, other):
        left, right = one >> SHIFT, other >> SHIFT
        if left and abs(right) > MAX_NUMBER // abs(left):
            return fail(s, Fault.TOO_LARGE, 0, 0)
        return number(left * right)
    repeated, times = other if is_number(one) else one, one if is_number(one) else other
    if not is_number(times) or (repeated & TAG != LIST and repeated & TAG != TUPLE):
        return fail(s, Fault.NOT_NUMBERS, one, other)
    length = length_of(s, repeated)
    total = length * min(max(times >> SHIFT, 0), MAX_ITEMS + 1)
    made = make(s, repeated & TAG, total, total)
    for place in range(total if made else 0):
        fill(s, made, place, items_of(s, repeated)[place % length if length > 1 else 0])
    return made


def modulo(s: Words, one: int, other: int) -> int:
    if not are_numbers(one, other):
        return fail(s, Fault.NOT_NUMBERS, one, other)
    divisor = other >> SHIFT
    if not divisor:
        return fail(s, Fault.BY_ZERO, 0, 0)
    rest = (one >> SHIFT) % divisor
    return number(rest + divisor if rest and rest ^ divisor < 0 else rest)


def divide(s: Words, one: int, other: int) -> int:
    rest = modulo(s, one, other)
    return _fitting(s, ((one >> SHIFT) - (rest >> SHIFT)) // (other >> SHIFT)) if rest else 0


def _has_exponent(s: Words, one: int, other: int) -> int:
    if not are_numbers(one, other):
        return fail(s, Fault.NOT_NUMBERS, one, other)
    return NONE if other >= 0 else fail(s, Fault.NEGATIVE, other, 0)


def power(s: Words, one: int, other: int) -> int:
    if not _has_exponent(s, one, other):
        return 0
    result, times = number(1), other >> SHIFT
    for _ in range(min(times, 64 + (times & 1))):
        result = product(s, result, one) if result else 0
    return result


def shift_left(s: Words, one: int, other: int) -> int:
    if not _has_exponent(s, one, other):
        return 0
    bits = min(other >> SHIFT, 63)
    if one >> SHIFT << bits >> bits != one >> SHIFT:
        return fail(s, Fault.TOO_LARGE, 0, 0)
    return _fitting(s, one >> SHIFT << bits)


def shift_right(s: Words, one: int, other: int) -> int:
    return number(one >> SHIFT >> min(other >> SHIFT, 63)) if _has_exponent(s, one, other) else 0


def _bits(s: Words, one: int, other: int, bits: int) -> int:
    if not are_numbers(one, other):
        return fail(s, Fault.NOT_NUMBERS, one, other)
    return bits & ~TAG | one & other & TAG


def both_bits(s: Words, one: int, other: int) -> int:
    return _bits(s, one, other, one & other)


def either_bits(s: Words, one: int, other: int) -> int:
    return _bits(s, one, other, one | other)


def differing_bits(s: Words, one: int, other: int) -> int:
    return _bits(s, one, other, one ^ other)


def magnitude(s: Words, value: int) -> int:
    return _fitting(s, abs(value >> SHIFT)) if expect(s, value, NUMBER) else 0


@inline
def is_equal(s: Words, one: int, other: int) -> int:
    if one | 1 == other | 1:
        return TRUE
    return has_equal_items(s, one, other, 0) if (one | other) & IN_HEAP else FALSE


def has_equal_items(s: Words, one: int, other: int, depth: int) -> int:
    if SECRET in (one & TAG, other & TAG) and NONE not in (one, other):
        return fail(s, Fault.UNREVEALED, 0, 0)
    if one & TAG != other & TAG or one & TAG > RANGE or length_of(s, one) != length_of(s, other):
        return FALSE
    if not go_deeper(s, depth):
        return 0
    s[At.STEPS_LEFT] -= length_of(s, one) >> 2
    for place in range(length_of(s, one)):
        left, right = items_of(s, one)[place], items_of(s, other)[place]
        if left | 1 != right | 1:
            result = has_equal_items(s, left, right, depth + 1) if left & right & IN_HEAP else FALSE
            if result != TRUE:
                return result
    return TRUE


@inline
def is_less(s: Words, one: int, other: int, or_equal: int) -> int:
    if are_numbers(one, other):
        return boolean(one >> SHIFT < (other >> SHIFT) + or_equal)
    return comes_first(s, one, other, or_equal, 0)


def comes_first(s: Words, one: int, other: int, or_equal: int, depth: int) -> int:
    tag = one & TAG
    if are_numbers(one, other):
        return boolean(one >> SHIFT < (other >> SHIFT) + or_equal)
    if tag == TEXT and other & TAG == TEXT:
        return boolean(text_fact(s, one, RANK) < text_fact(s, other, RANK) + or_equal)
    if tag != other & TAG or (tag != LIST and tag != TUPLE):
        return fail(s, Fault.NO_ORDER, one, other)
    if not go_deeper(s, depth):
        return 0
    for place in range(min(length_of(s, one), length_of(s, other))):
        left, right = items_of(s, one)[place], items_of(s, other)[place]
        same = is_equal(s, left, right) if take_step(s) else 0
        if same != TRUE:
            return comes_first(s, left, right, or_equal, depth + 1) if same else 0
    return boolean(length_of(s, one) < length_of(s, other) + or_equal)


@inline
def text_fact(s: Words, text: int, fact: int) -> int:
    return s[s[At.TEXT_FACTS] + (text >> SHIFT) * TEXT_FACT_WORDS + fact]
