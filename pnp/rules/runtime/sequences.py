"""Lists, tuples and ranges, as Python has them. A pile is read in the same ways."""

from pnp.rules.native.primitives import Words, inline, move_words
from pnp.rules.runtime.heap import fail, fill, items_of, length_of, make, number
from pnp.rules.runtime.memory import (
    FALSE,
    HEADER,
    ITEMS,
    LIST,
    MAX_ITEMS,
    MAX_NUMBER,
    NONE,
    NUMBER,
    PILE,
    RANGE,
    ROOM,
    SHIFT,
    TAG,
    TRUE,
    TUPLE,
    At,
    Fault,
)
from pnp.rules.runtime.values import (
    add,
    are_numbers,
    boolean,
    expect,
    is_equal,
    is_less,
    is_number,
    is_sequence,
    multiply,
)


@inline
def readable(s: Words, value: int) -> int:
    return value if is_sequence(value) else fail(s, Fault.NOT_A_LIST, value, 0) & 0


@inline
def changeable(s: Words, value: int) -> int:
    return value if value & TAG == LIST else fail(s, Fault.UNCHANGEABLE, value, 0) & 0


@inline
def size(s: Words, value: int) -> int:
    return number(length_of(s, value)) if readable(s, value) else 0


@inline
def item_at(s: Words, sequence: int, place: int) -> int:
    return items_of(s, sequence)[place]


@inline
def _place(s: Words, sequence: int, index: int) -> int:
    """-1 where there is none."""
    if not (is_sequence(sequence) & is_number(index)):
        return -1
    place, length = index >> SHIFT, length_of(s, sequence)
    place += length & place >> 63
    return place if place < length else -1


@inline
def get_item(s: Words, sequence: int, index: int) -> int:
    place = _place(s, sequence, index)
    return item_at(s, sequence, place) if place >= 0 else fail(s, Fault.BAD_INDEX, sequence, index) & 0


def set_item(s: Words, sequence: int, index: int, value: int) -> int:
    if not changeable(s, sequence):
        return 0
    place = _place(s, sequence, index)
    if place < 0:
        return fail(s, Fault.BAD_INDEX, sequence, index)
    items_of(s, sequence)[place] = value
    return NONE


@inline
def unpackable(s: Words, value: int, count: int) -> int:
    if is_sequence(value) and length_of(s, value) == count:
        return value
    return fail(s, Fault.BAD_UNPACKING, value, number(count)) & 0


def reserve(s: Words, sequence: int, length: int) -> int:
    at = sequence >> SHIFT
    if length > s[at + ROOM] or length > MAX_ITEMS:
        room = min(2 * length, MAX_ITEMS)
        larger = make(s, LIST, length, room)
        if not larger:
            return 0
        move_words(items_of(s, larger), items_of(s, sequence), s[at])
        s[at + ROOM], s[at + ITEMS] = room, (larger >> SHIFT) + HEADER
    return NONE


@inline
def push(s: Words, sequence: int, value: int) -> int:
    at = sequence >> SHIFT
    length = s[at]
    if length >= s[at + ROOM] and not reserve(s, sequence, length + 1):
        return 0
    s[s[at + ITEMS] + length], s[at] = value, length + 1
    return NONE


def append(s: Words, sequence: int, value: int) -> int:
    return push(s, sequence, value) if changeable(s, sequence) else 0


def extend(s: Words, sequence: int, more: int) -> int:
    if not (changeable(s, sequence) and readable(s, more)):
        return 0
    length, added = length_of(s, sequence), length_of(s, more)
    if not reserve(s, sequence, length + added):
        return 0
    move_words(items_of(s, sequence)[length:], items_of(s, more), added)
    s[sequence >> SHIFT] = length + added
    s[At.STEPS_LEFT] -= added >> 2
    return NONE


@inline
def add_to(s: Words, one: int, other: int) -> int:
    if one & TAG != LIST:
        return add(s, one, other)
    return one if extend(s, one, other) else 0


def multiply_by(s: Words, one: int, other: int) -> int:
    result = multiply(s, one, other)
    if not result or one & TAG != LIST:
        return result
    s[one >> SHIFT] = 0
    return one if extend(s, one, result) else 0


def insert(s: Words, sequence: int, index: int, value: int) -> int:
    if not (expect(s, index, NUMBER) and append(s, sequence, value)):
        return 0
    length, items = length_of(s, sequence) - 1, items_of(s, sequence)
    place = min(max((index >> SHIFT) + (length if index < 0 else 0), 0), length)
    move_words(items[place + 1 :], items[place:], length - place)
    items[place] = value
    s[At.STEPS_LEFT] -= length >> 3
    return NONE


def take_out(s: Words, sequence: int, place: int) -> int:
    items, after = items_of(s, sequence), length_of(s, sequence) - place - 1
    value = items[place]
    move_words(items[place:], items[place + 1 :], after)
    s[sequence >> SHIFT] -= 1
    s[At.STEPS_LEFT] -= after >> 3
    return value


def pop(s: Words, sequence: int, index: int) -> int:
    if not changeable(s, sequence):
        return 0
    place = _place(s, sequence, index)
    return take_out(s, sequence, place) if place >= 0 else fail(s, Fault.BAD_INDEX, sequence, index)


def clear(s: Words, sequence: int) -> int:
    if not changeable(s, sequence):
        return 0
    s[sequence >> SHIFT] = 0
    return NONE


def reverse(s: Words, sequence: int) -> int:
    if not changeable(s, sequence):
        return 0
    items, last = items_of(s, sequence), length_of(s, sequence) - 1
    for place in range(last + 1 >> 1):
        items[place], items[last - place] = items[last - place], items[place]
    s[At.STEPS_LEFT] -= last + 1 >> 2
    return NONE


def _find(s: Words, sequence: int, value: int, first: int) -> int:
    """Its place from `first` on as a number, or else FALSE."""
    if not readable(s, sequence):
        return 0
    items = items_of(s, sequence)
    for place in range(first, length_of(s, sequence)):
        same = is_equal(s, items[place], value)
        if same != FALSE:
            s[At.STEPS_LEFT] -= place - first >> 2
            return number(place) if same else 0
    s[At.STEPS_LEFT] -= length_of(s, sequence) - first >> 2
    return FALSE


def contains(s: Words, sequence: int, value: int) -> int:
    found = _find(s, sequence, value, 0)
    return boolean(found != FALSE) if found else 0


def index_of(s: Words, sequence: int, value: int) -> int:
    found = _find(s, sequence, value, 0)
    return found if found != FALSE else fail(s, Fault.NOT_THERE, sequence, value)


def count_of(s: Words, sequence: int, value: int) -> int:
    times, found = 0, _find(s, sequence, value, 0)
    while found and found != FALSE:
        times, found = times + 1, _find(s, sequence, value, (found >> SHIFT) + 1)
    return number(times) if found else 0


def copied(s: Words, sequence: int, tag: int) -> int:
    if not readable(s, sequence):
        return 0
    length = length_of(s, sequence)
    made = make(s, tag, length, length)
    if made:
        move_words(items_of(s, made), items_of(s, sequence), length)
    return made


def copy_list(s: Words, sequence: int) -> int:
    return copied(s, sequence, LIST) if changeable(s, sequence) else 0


def _bound(given: int, usual: int, length: int, step: int) -> int:
    if given == NONE:
        return usual
    return min(max((given >> SHIFT) + (length if given < 0 else 0), -(step < 0)), length - (step < 0))


def _span(first: int, end: int, step: int) -> int:
    return max(0, (end - first + step - (1 if step > 0 else -1)) // step)


def sliced(s: Words, sequence: int, lower: int, upper: int, stride: int) -> int:
    stride = number(1) if stride == NONE else stride
    if not (
        readable(s, sequence)
        and are_steps(s, lower if lower != NONE else stride, upper if upper != NONE else stride, stride)
    ):
        return 0
    length, step = length_of(s, sequence), stride >> SHIFT
    first = _bound(lower, 0 if step > 0 else length - 1, length, step)
    count = _span(first, _bound(upper, length if step > 0 else -1, length, step), step)
    made = make(s, LIST if sequence & TAG == PILE else sequence & TAG, count, count)
    for place in range(count if made else 0):
        fill(s, made, place, item_at(s, sequence, first + place * step))
    return made


@inline
def are_steps(s: Words, first: int, end: int, step: int) -> int:
    if are_numbers(first, end) and is_number(step) and step >> SHIFT:
        return NONE
    return _fail_steps(s, first, end, step) & 0


def _fail_steps(s: Words, first: int, end: int, step: int) -> int:
    if expect(s, first, NUMBER) and expect(s, end, NUMBER) and expect(s, step, NUMBER):
        fail(s, Fault.ZERO_STEP, 0, 0)
    return 0


@inline
def is_short_of(s: Words, value: int, end: int, step: int) -> bool:
    return value >> SHIFT < end >> SHIFT if step > 0 else value >> SHIFT > end >> SHIFT


@inline
def stepped(s: Words, value: int, step: int) -> int:
    return number(min(max((value >> SHIFT) + (step >> SHIFT), -MAX_NUMBER - 1), MAX_NUMBER))


def make_range(s: Words, first: int, end: int, step: int) -> int:
    if not are_steps(s, first, end, step):
        return 0
    count = _span(first >> SHIFT, end >> SHIFT, step >> SHIFT)
    made = make(s, RANGE, count, count)
    for place in range(count if made else 0):
        fill(s, made, place, number((first >> SHIFT) + place * (step >> SHIFT)))
    return made


def sort_by(s: Words, sequence: int, keys: int, backward: int) -> int:
    """Sorts both lists, which may be the same one. Equal keys keep their order."""
    if not (changeable(s, sequence) and expect(s, backward, NUMBER)):
        return 0
    items, ranks, is_backward = items_of(s, sequence), items_of(s, keys), backward >> SHIFT
    for end in range(1, min(length_of(s, sequence), length_of(s, keys))):
        item, rank, low, high = items[end], ranks[end], 0, end
        while low < high:
            middle = low + high >> 1
            goes_before = (
                is_less(s, ranks[middle], rank, 0) if is_backward else is_less(s, rank, ranks[middle], 0)
            )
            if not goes_before:
                return 0
            low, high = low if goes_before == TRUE else middle + 1, middle if goes_before == TRUE else high
        move_words(items[low + 1 :], items[low:], end - low)
        if keys != sequence:
            move_words(ranks[low + 1 :], ranks[low:], end - low)
        items[low], ranks[low] = item, rank
        s[At.STEPS_LEFT] -= 1 + (end - low >> 4)
    return NONE


def tell(s: Words, told: int, first: int, second: int, third: int) -> None:
    """Adds to the log, if this game is watched and the log has room."""
    log = s[At.LOG]
    if log and length_of(s, log) < MAX_ITEMS // 4:
        entry = make(s, TUPLE, 4, 4)
        if entry:
            items = items_of(s, entry)
            items[0], items[1], items[2], items[3] = number(told), first, second, third
            push(s, log, entry)


@inline
def found_or(s: Words, found: int, default: int, name: int) -> int:
    return found if found else default if default else fail(s, Fault.EMPTY, name, 0) & 0
