"""Puts what went wrong in a game into a designer's words."""

from pnp.diagnostics import TYPO_LIKENESS, closest, counted
from pnp.games.own.presentation.words import label
from pnp.games.own.world import Snapshot
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG, At, Fault

_NOUNS = {
    memory.NUMBER: "a number",
    memory.BOOLEAN: "True or False",
    memory.NOTHING: "None",
    memory.TEXT: "a text",
    memory.PLAYER: "a player",
    memory.PIECE: "a piece",
    memory.SQUARE: "a square",
    memory.BOARD: "a board",
    memory.LIST: "a list",
    memory.TUPLE: "a tuple",
    memory.RANGE: "a range",
    memory.PILE: "a pile",
    memory.SECRET: "a secret",
}
_WHAT_TO_TRY = {
    memory.PLAYER: "use its `.seat`, or another of its fields",
    memory.PIECE: "use one of its fields, such as `.name`",
    memory.SQUARE: "use one of its fields, such as `.row`",
    memory.SECRET: "call its `.reveal()` first",
    memory.NOTHING: "test for None first; a function gives None where it has no `return`",
    memory.TEXT: "test for that word first; or, if it comes from the spec, make it a whole number",
}
_PLAIN = {
    Fault.UNREVEALED: ("this compares a secret, and not what was chosen", "call its `.reveal()` first"),
    Fault.BY_ZERO: ("this divides by zero", "test for zero first"),
    Fault.NEGATIVE: ("this power or shift is negative", "keep it at 0 or more"),
    Fault.TOO_LARGE: ("a number has grown past 17 digits", "look for something that doubles without end"),
    Fault.ZERO_STEP: ("this steps by 0", "give a step of 1 or more, or below 0"),
    Fault.EMPTY_PILE: (
        "this draws from an empty pile",
        "test `len(pile) > 0` first, and then refill it, do without, or end the game",
    ),
    Fault.NO_WINNER: ("`win` is given no player", "call `tie()` when the list of winners is empty"),
    Fault.ALL_OUT: ("every player has dropped out", "end the game when `len(playing())` falls to 1 or 0"),
    Fault.NO_ENDING: ("`play()` came to its end with no winner", "finish it with `win(...)` or `tie()`"),
    Fault.LONG_LIST: (
        f"a list has grown past {memory.MAX_ITEMS:,} items",
        "look for a loop that adds without end",
    ),
    Fault.NO_MEMORY: (
        "the game needs more memory than it may have",
        "keep fewer or shorter lists, and make fewer between one choice and the next",
    ),
    Fault.TOO_DEEP: (
        f"calls, or lists inside lists, go more than {memory.MAX_DEPTH} deep",
        "give the function a case in which it does not call itself, or use a loop",
    ),
    Fault.ENDLESS_LOOP: (
        f"this never ends: it took {memory.MAX_STEPS:,} steps without coming to a choice",
        "make sure that something in the loop brings it to an end",
    ),
    Fault.ENDLESS_GAME: (
        f"this game never ends: it passed {memory.MAX_TURNS:,} turns or {memory.MAX_CHOICES:,} choices",
        "add an ending that must come, such as `if turn_number() > 200: tie()`",
    ),
}


def fault_line(state: Snapshot) -> int:
    """The register holds a line, or minus a site, or 0 for the function that ran last."""
    sites, line = state.image.program.sites, state[At.LINE]
    if line > 0:
        return line
    return sites[-line].line if line else sites[state.image.program.play_site].line


def fault_code(state: Snapshot) -> str:
    return "endless-game" if state[At.FAULT] in (Fault.ENDLESS_LOOP, Fault.ENDLESS_GAME) else "rules-fault"


def fault_words(state: Snapshot) -> tuple[str, str]:
    """The cause and the remedy."""
    fault, one, other = Fault(state[At.FAULT]), state[At.CULPRIT], state[At.ACCOMPLICE]
    if fault in _PLAIN:
        return _PLAIN[fault]

    def named(value: int) -> str:
        noun = _NOUNS[value & TAG]
        if value & TAG in (memory.NOTHING, memory.SECRET, memory.BOARD):
            return noun
        return (
            f"{noun} of {state[value >> SHIFT]}"
            if value & memory.IN_HEAP
            else f"{noun} ({label(state, value, None)})"
        )

    def remedy(usual: str, *values: int) -> str:
        return next((_WHAT_TO_TRY[value & TAG] for value in values if value & TAG in _WHAT_TO_TRY), usual)

    is_sequence = one & memory.SECRET == memory.IN_HEAP
    match fault:
        case Fault.REFUSED:
            return state.text(one), state.text(other)
        case Fault.NOT_SET:
            return (
                f"`{state.text(one)}` is used before it is set",
                "give it a value earlier, outside any `if`",
            )
        case Fault.NOT_NUMBERS:
            return f"this does a sum with {named(one)} and {named(other)}", remedy(
                "use `len` or `sum`", one, other
            )
        case Fault.NO_ORDER:
            return f"{named(one)} and {named(other)} have no order", remedy("compare two numbers", one, other)
        case Fault.WRONG_KIND:
            wanted = other >> SHIFT
            hints = {
                memory.PLAYER: "`players[seat]` is the player in a seat",
                memory.PILE: "make one with `Pile(...)`",
            }
            hint = (
                remedy("", one)
                if wanted == memory.NUMBER or one & TAG in (memory.NOTHING, memory.SECRET)
                else ""
            )
            return f"this needs {_NOUNS[wanted]}, and has {named(one)}", hint or hints.get(
                wanted, "check what is passed"
            )
        case Fault.BAD_INDEX if is_sequence and other & TAG in (memory.NUMBER, memory.BOOLEAN):
            return (
                f"there is no item {other >> SHIFT} in {named(one)}",
                "items count from 0; test its `len` first",
            )
        case Fault.BAD_INDEX if is_sequence:
            return f"{named(other)} cannot number an item", remedy("use a whole number", other)
        case Fault.NOT_A_LIST | Fault.BAD_INDEX:
            hint = (
                "use `range(n)` for the numbers below n"
                if one & TAG == memory.NUMBER
                else "put it in square brackets"
            )
            return f"this needs a list, and has {named(one)}", remedy("", one) if one == memory.NONE else hint
        case Fault.UNCHANGEABLE:
            hint = (
                "a pile has `add`, `draw` and `remove`"
                if one & TAG == memory.PILE
                else "copy it with `list(...)` first"
            )
            return f"only a list can be changed so, and this is {named(one)}", hint
        case Fault.NOT_THERE:
            return (
                f"{named(other)} is not in {named(one)}",
                "test with `in` first; it may have been taken already",
            )
        case Fault.EMPTY:
            return (
                f"`{state.text(one)}` is given nothing to choose from",
                "test `len` first, or add `default=0`",
            )
        case Fault.BAD_UNPACKING:
            return (
                f"{named(one)} cannot be split into {counted(other >> SHIFT, 'name')}",
                "give a name for each item",
            )
        case Fault.NO_FIELD:
            name = state.text(other)
            if one & TAG == memory.TEXT:
                hint = f'if it is an `otherwise`, test for it first: `!= "{state.text(one)}"`'
            elif one & TAG not in memory.THINGS:
                hint = remedy("use one player, piece or square", one)
            elif likely := closest(name, set(state.image.program.fields_set) - {name}, TYPO_LIKENESS):
                hint = f"did you mean `.{likely}`?"
            else:
                hint = f"set it first, as in `.{name} = 0`, or give it one in the spec"
            return f"{named(one)} has no `.{name}`", hint
        case Fault.NO_COMPONENT:
            return f"{named(one)} names no such component", "write the component's whole name in quotes"
        case Fault.BAD_DIE:
            return (
                f"{named(one)} cannot be rolled",
                "give a number of sides from 1 up, or the name of one of your dice",
            )
    assert fault == Fault.NO_OPTIONS
    hint = 'test that the list is not empty first, or add `otherwise="pass"`'
    return f"{label(state, one, None)} must choose, and has no options", hint
