"""The course of a game: turns, dice, choices and the end."""

from pnp.rules.native.primitives import Words, llvm
from pnp.rules.runtime.chance import below, halt, spread
from pnp.rules.runtime.heap import (
    about,
    allot,
    collect,
    fail,
    filled,
    go_deeper,
    is_crowded,
    length_of,
    number,
    push_frame,
    site_of,
)
from pnp.rules.runtime.knowledge import expose_within, make_secret, pick_up, seats_of, settle
from pnp.rules.runtime.memory import (
    CHOOSING,
    FACES,
    IN_A_PILE,
    LIST,
    MAX_CHOICES,
    MAX_STEPS,
    MAX_TURNS,
    NONE,
    NUMBER,
    OVER,
    PLAYER,
    RUNNING,
    SHIFT,
    SITE_BITS,
    TAG,
    TEXT,
    At,
    Fault,
    Told,
)
from pnp.rules.runtime.sequences import copied, item_at, make_range, push, readable, tell
from pnp.rules.runtime.values import is_number, text_fact

_MAX_SIDES = 1_000_000_000


@llvm("")
def resume(s: Words, frame: int, site: int) -> int:
    """Runs a paused function until it pauses again, calls another that may, or returns."""
    raise NotImplementedError


def run(s: Words) -> int:
    """Plays on to the next choice or the end, and gives the status."""
    while s[At.STATUS] == RUNNING:
        frame = s[At.FRAME]
        if not frame:
            fail(s, Fault.NO_ENDING, 0, 0)
        elif s[At.COLLECT_AT] < 0:
            s[At.RESUMED] = frame
            halt(s)
        elif is_crowded(s):
            settle(s)
            s[At.LINE] = -site_of(s, frame)
            collect(s)
            s[At.LINE] *= s[At.STATUS] != RUNNING
        else:
            s[At.RESUMED], s[At.FRAME] = frame, filled(s, frame, 0)
            if go_deeper(s, about(s, frame) >> SITE_BITS):
                resume(s, frame, site_of(s, frame))
            else:
                s[At.LINE] = -site_of(s, filled(s, frame, 0) if filled(s, frame, 0) else frame)
    if s[At.PENDING]:
        settle(s)
    return s[At.STATUS]


def enter(s: Words, site: int) -> int:
    """Runs the file's top level, or `play`."""
    s[At.STATUS], s[At.STEPS_LEFT], s[At.FAULT], s[At.FRAME] = RUNNING, MAX_STEPS, 0, 0
    push_frame(s, site, 0)
    return run(s)


def offer(s: Words, player: int, prompt: int, options: int, otherwise: int, is_secret: int) -> int:
    if not readable(s, options):
        return 0
    listed = length_of(s, options)
    if otherwise != NONE:
        options = copied(s, options, LIST)
        if not (options and push(s, options, otherwise)):
            return 0
    elif not listed:
        return fail(s, Fault.NO_OPTIONS, player, 0)
    if s[At.CHOICES] >= MAX_CHOICES:
        return fail(s, Fault.ENDLESS_GAME, 0, 0)
    seat = player >> SHIFT
    if s[At.GROUPS]:  # Only then can any piece be unknown.
        expose_within(s, prompt, 1 << seat, 0, 0)
        for place in range(length_of(s, options)):
            expose_within(s, item_at(s, options, place), 1 << seat, IN_A_PILE, 1)
    if length_of(s, options) > 1 and s[At.LAST_OPEN_TURN] != s[At.TURNS]:
        s[At.LAST_OPEN_TURN] = s[At.TURNS]
        s[At.OPEN_TURNS] += 1
    s[At.STATUS], s[At.SEAT], s[At.LISTED], s[At.IS_SECRET] = CHOOSING, seat, listed, is_secret
    s[At.OPTIONS], s[At.PROMPT] = options, prompt
    return NONE


def answer(s: Words, place: int) -> int:
    """Takes that option, and plays on."""
    options = s[At.OPTIONS]
    chosen = item_at(s, options, place)
    s[At.STATUS], s[At.STEPS_LEFT], s[At.OPTIONS] = RUNNING, MAX_STEPS, 0
    s[At.CHOICES] += 1
    if chosen & TAG != NUMBER and length_of(s, options) > 1:
        pick_up(s, chosen)
    if not s[At.LISTED] and s[At.LAST_OPEN_TURN] != s[At.TURNS]:
        s[At.LAST_OPEN_TURN] = s[At.TURNS]
        s[At.STUCK_TURNS] += 1
    s[At.RESULT] = make_secret(s, s[At.SEAT], chosen, options, s[At.PROMPT]) if s[At.IS_SECRET] else chosen
    return run(s)


def start_log(s: Words) -> None:
    s[At.LOG] = allot(s, LIST, 0, 0)


def _faces(s: Words, die: int) -> int:
    """A tuple of them, or their number."""
    faces = text_fact(s, die, FACES) if die & TAG == TEXT else die
    is_plain = is_number(faces) and faces >> SHIFT > 0 and faces >> SHIFT <= _MAX_SIDES
    return faces if is_plain or (die & TAG == TEXT and faces) else fail(s, Fault.BAD_DIE, die, 0)


def _thrown(s: Words, faces: int) -> int:
    if s[At.FORESEER]:
        return halt(s)
    s[At.LUCK] += 1
    sides = faces >> SHIFT if is_number(faces) else length_of(s, faces)
    face = below(s[At.CHANCE :], sides)
    if s[At.EVEN_ROLLS]:
        s[At.EVEN_ROLLS] -= 1
        face = spread(s[At.STRATUM], s[At.EVEN_ROLLS], sides)
    return number(1 + face) if is_number(faces) else item_at(s, faces, face)


def roll(s: Words, die: int) -> int:
    faces = _faces(s, die)
    value = _thrown(s, faces) if faces else 0
    if value and s[At.LOG]:
        tell(s, Told.ROLL, die, value, faces)
    return value


def roll_secretly(s: Words, player: int, die: int) -> int:
    faces = _faces(s, die)
    value = _thrown(s, faces) if faces else 0
    if value and is_number(faces):
        faces = make_range(s, number(1), number((faces >> SHIFT) + 1), number(1))
    return make_secret(s, player >> SHIFT, value, faces, NONE) if value and faces else 0


def next_player(s: Words, player: int) -> int:
    seat, seats = player >> SHIFT, s[At.SEATS]
    for _ in range(seats):
        seat += seats - 1 if s[At.IS_REVERSED] else 1
        seat -= seats if seat >= seats else 0
        if not s[At.DROPPED_OUT] >> seat & 1:
            return seat << SHIFT | PLAYER
    return fail(s, Fault.ALL_OUT, 0, 0)


def start_turn(s: Words, player: int) -> int:
    if s[At.TURNS] >= MAX_TURNS:
        return fail(s, Fault.ENDLESS_GAME, 0, 0)
    s[At.TURNS] += 1
    s[At.MOVER] = player
    if s[At.FORESEER]:
        s[At.COLLECT_AT] = -1  # The next function to pause is halted, with its variables in view.
    if s[At.LOG]:
        tell(s, Told.TURN, player, number(s[At.TURNS]), NONE)
    return player


def next_turn(s: Words, last: int, first: int) -> int:
    """`last` is None before the first turn of a loop."""
    player = s[At.NEXT_UP] if s[At.NEXT_UP] else first if last == NONE else next_player(s, last)
    s[At.NEXT_UP] = 0
    if player and s[At.DROPPED_OUT] >> (player >> SHIFT) & 1:
        player = next_player(s, player)
    return start_turn(s, player) if player else 0


def go_next(s: Words, player: int) -> int:
    s[At.NEXT_UP] = player
    return NONE


def reverse_turns(s: Words) -> int:
    s[At.IS_REVERSED] ^= 1
    return NONE


def turn_number(s: Words) -> int:
    return number(s[At.TURNS])


def drop_out(s: Words, player: int) -> int:
    s[At.DROPPED_OUT] |= 1 << (player >> SHIFT)
    tell(s, Told.DROP_OUT, player, NONE, NONE)
    return NONE


def end_game(s: Words, winners: int, reason: int) -> int:
    """`winners` is None where nobody wins."""
    seats = seats_of(s, winners) if winners != NONE else number(0)
    if seats == number(0) and winners != NONE:
        return fail(s, Fault.NO_WINNER, 0, 0)
    if seats:
        s[At.STATUS], s[At.WINNERS], s[At.REASON] = OVER, seats >> SHIFT, reason
    return 0


def refuse(s: Words, message: int, hint: int) -> int:
    return fail(s, Fault.REFUSED, message, hint)
