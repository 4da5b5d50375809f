"""Finds the piles and figures of a game, and names them after the variables and fields that hold them."""

from collections.abc import Iterator
from typing import NamedTuple

from pnp.games.own.presentation.words import label
from pnp.games.own.world import Snapshot
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG, At


class Named(NamedTuple):
    """`seat` is whose it is, if it is somebody's."""

    name: str
    seat: int | None = None


def named_values(state: Snapshot) -> Iterator[tuple[str, int, int]]:
    """Each field that the rules have set: its name, the thing that has it, and its value."""
    for name in state.image.program.fields_set:
        for tag in memory.THINGS[:3] if name in state.image.fields else ():
            for index, value in enumerate(state.column(name, tag)):
                if value:
                    yield name, index << SHIFT | tag, value


def plain_name(name: str) -> str:
    return name.replace("_", " ").strip().lower()


def is_per_seat(state: Snapshot, value: int) -> bool:
    return value & TAG == memory.LIST and state[value >> SHIFT] == state[At.SEATS]


def singular(name: str) -> str:
    return name[:-1] if name.endswith("s") and not name.endswith(("ss", "us", "ves", "ies")) else name


def piles_of(state: Snapshot) -> dict[int, Named]:
    """A field names a pile best, then a list that holds it, and last a variable of its own."""
    found: dict[int, Named] = {}

    def look(value: int, named: Named, depth: int = 0) -> None:
        if value & TAG == memory.PILE:
            seers = state.about(value)
            found.setdefault(
                value, named._replace(seat=seers.bit_length() - 1) if seers.bit_count() == 1 else named
            )
        elif value & TAG in (memory.LIST, memory.TUPLE) and depth < 2:
            for place, item in enumerate(state.items(value)[:100]):
                if item & memory.IN_HEAP and not depth and is_per_seat(state, value):
                    look(item, Named(singular(named.name), place), 1)
                elif item & memory.IN_HEAP:
                    look(item, named._replace(name=f"{singular(named.name)} {place + 1}"), depth + 1)

    for name, thing, value in named_values(state):
        if thing & TAG == memory.PLAYER:
            look(value, Named(plain_name(name), thing >> SHIFT), 1)
        elif value & memory.IN_HEAP:
            is_open = (
                thing & TAG != memory.PIECE or state.piece_word(thing) & memory.EVERYONE == memory.EVERYONE
            )
            look(
                value,
                Named(f"{plain_name(name)} on {label(state, thing, None) if is_open else 'a piece'}"),
                1,
            )
    for variable in sorted(state.variables(), key=lambda one: (not one.name, one.value & TAG == memory.PILE)):
        look(variable.value, Named(plain_name(variable.name) or "pile"))
    return found


def _is_figure(state: Snapshot, value: int, depth: int = 0) -> bool:
    """Whether it reads well as a few words."""
    if value & TAG in (memory.LIST, memory.TUPLE):
        items = state.items(value)
        return (
            depth < 2 and 0 < len(items) <= 12 and all(_is_figure(state, item, depth + 1) for item in items)
        )
    return value & TAG in (
        memory.NUMBER,
        memory.BOOLEAN,
        memory.TEXT,
        memory.SQUARE,
        memory.SECRET,
        memory.PIECE,
    )


def figures_of(state: Snapshot, seat: int | None, with_variables: bool) -> dict[Named, str]:
    """Scores and the like, in words."""
    found: dict[Named, str] = {}
    for name, thing, value in named_values(state):
        if thing & TAG == memory.PLAYER and _is_figure(state, value) and value & TAG != memory.PIECE:
            found[Named(plain_name(name), thing >> SHIFT)] = label(state, value, seat)
    for name, value, site in state.variables() if with_variables else ():
        is_constant = not site and (name.isupper() or value & TAG != memory.LIST)
        is_stale = not state.is_choosing and not value & memory.IN_HEAP
        if (
            len(name) < 2
            or is_constant
            or is_stale
            or value == state[At.OPTIONS]
            or not _is_figure(state, value)
        ):
            continue
        if is_per_seat(state, value):
            for place, item in enumerate(state.items(value)):
                found.setdefault(Named(singular(plain_name(name)), place), label(state, item, seat))
        else:
            found.setdefault(Named(plain_name(name)), label(state, value, seat))
    return found
