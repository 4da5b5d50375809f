"""Finds the piles and figures of a game, and names them after the variables and fields that hold them."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pnp.games.own.presentation.words import label, plain_name, singular
from pnp.games.own.world import Snapshot
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG, At

NAMELESS = "pile"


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


@lru_cache(maxsize=16)
def _seat_lists(source: str) -> frozenset[str]:
    """The names that a rules file fills with an item for each player, or looks into by a seat."""

    def reads_players(node: ast.AST) -> bool:
        match node:
            case ast.Name(id="players"):
                return True
            case ast.Call(func=ast.Name(id="range" | "len" | "enumerate"), args=[inner]):
                return reads_players(inner)
            case ast.ListComp(generators=[ast.comprehension(iter=inner, ifs=[])]):
                return reads_players(inner)
            case ast.BinOp(op=ast.Mult()):
                return reads_players(node.left) or reads_players(node.right)
        return False

    def names_in(node: ast.AST) -> Iterator[str]:
        match node:
            case ast.Subscript(value=ast.Name(id=name), slice=ast.Attribute(attr="seat")):
                yield name
            case ast.Assign(targets=[ast.Name(id=name)]) if reads_players(node.value):
                yield name
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                for target, value in zip(targets, values, strict=False):
                    yield from names_in(ast.Assign([target], value))

    return frozenset(name for node in ast.walk(ast.parse(source)) for name in names_in(node))


def _is_per_seat(state: Snapshot, name: str, value: int) -> bool:
    is_that_long = value & TAG == memory.LIST and state[value >> SHIFT] == state[At.SEATS]
    return is_that_long and name in _seat_lists(state.image.program.source)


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
                if item & memory.IN_HEAP:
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
    for name, value, _ in sorted(state.variables(), key=lambda v: (not v.name, v.value & TAG == memory.PILE)):
        if _is_per_seat(state, name, value):
            for seat, item in enumerate(state.items(value)):
                look(item, Named(singular(plain_name(name)), seat), 1)
        else:
            look(value, Named(plain_name(name) or NAMELESS))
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


def seat_figures(state: Snapshot, with_variables: bool) -> dict[tuple[int, str], int]:
    """What each player has, by the player and its name: in fields, and in lists with an item for each."""
    found = {
        (thing, name): value for name, thing, value in named_values(state) if thing & TAG == memory.PLAYER
    }
    for name, value, site in state.variables() if with_variables else ():
        if (site or not name.isupper()) and _is_per_seat(state, name, value):
            for seat, item in enumerate(state.items(value)):
                found.setdefault((seat << SHIFT | memory.PLAYER, singular(name)), item)
    return found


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
        if _is_per_seat(state, name, value):
            for place, item in enumerate(state.items(value)):
                found.setdefault(Named(singular(plain_name(name)), place), label(state, item, seat))
        else:
            found.setdefault(Named(plain_name(name)), label(state, value, seat))
    return found
