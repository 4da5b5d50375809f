"""Finds a value that the rules worked out from a hidden piece, and kept across somebody's choice.

A bot would read the secret in it, and a guess would leave it stale. So a game is played twice, the second
time with unseen pieces exchanged. If all that is open went the same way, every variable must be the same too.
"""

import ast
import random
from collections.abc import Iterator

from pnp.diagnostics import Finding
from pnp.games.own.machine import Machine
from pnp.games.own.presentation.places import named_values, piles_of
from pnp.games.own.rules_file import RulesFile
from pnp.games.own.world import Snapshot
from pnp.rules.compiler.program import Site
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import CHOOSING, PIECE, SHIFT, At

_STEPS = 6000
"""Of all the games together."""
_MAX_TRIES = 120
_SEED = -3
_OPEN = (At.SEAT, At.TURNS, At.DROPPED_OUT, At.IS_REVERSED, At.NEXT_UP, At.HEARD, At.CHANCE, At.DRAWN)


def leak(machine: Machine, rules: RulesFile, usual_choices: float) -> Finding | None:
    rng, steps = random.Random(0), 0
    for deal in range(1, _MAX_TRIES + 1):
        wanted = int(min(usual_choices * 1.5, 400) * rng.random() ** 2)
        states, places = _played(machine, deal, wanted, rng)
        if states and (exchange := _exchange(states[-1], rng, deal % 2 == 0)):
            other = _replayed(machine, deal, states, places, exchange)
            if other and (found := _difference(states[-1], other, exchange)):
                return _finding(rules, states[-1], *found)
        if (steps := steps + len(states)) > _STEPS:
            break
    return None


def _played(machine: Machine, deal: int, wanted: int, rng: random.Random) -> tuple[list[Snapshot], list[int]]:
    states, places = list[Snapshot](), list[int]()
    status = machine.start(_SEED, deal)
    while status == CHOOSING and len(states) <= wanted:
        states.append(machine.snapshot())
        places.append(int(rng.random() * len(states[-1].options)))
        status = machine.answer(places[-1])
    return states, places[:-1]


def _exchange(state: Snapshot, rng: random.Random, is_wholesale: bool) -> dict[int, int]:
    """Among pieces of one shuffle that the seat to choose has never seen: all of them, or two."""
    seat, box = state[At.SEAT], state.image.box
    unseen = [
        index << SHIFT | PIECE
        for index in range(len(box.pieces))
        if not state.heap[index] & (1 << memory.KNOWN | 1 << memory.EVER_SEEN) << seat
    ]
    if not unseen:
        return {}
    small = [
        piece
        for pile in piles_of(state)
        if len(held := state.items(pile)) < 10
        for piece in held
        if piece in unseen
    ]
    first = rng.choice(small or unseen)

    def sort(piece: int) -> object:
        return state.piece_word(piece) >> memory.GROUP, box.pieces[piece >> SHIFT][0:3:2]

    alike = [piece for piece in unseen if sort(piece) == sort(first)]
    chosen = alike if is_wholesale else list({first, rng.choice(alike)})
    return dict(zip(chosen, rng.sample(chosen, len(chosen)) if is_wholesale else chosen[::-1], strict=True))


def _replayed(
    machine: Machine, deal: int, states: list[Snapshot], places: list[int], exchange: dict[int, int]
) -> Snapshot | None:
    """None where the game goes another way in the open."""
    image, words = machine.image, machine.world.words
    listed = image.word(image.box.meanings[image.box.pieces[next(iter(exchange)) >> SHIFT].component])
    first, pieces = (listed >> SHIFT) + memory.HEADER, states[0].items(listed)
    machine.world.array[first : first + len(pieces)] = [exchange.get(piece, piece) for piece in pieces]
    try:
        status = machine.start(_SEED, deal)
        for state, place in zip(states, [*places, None], strict=True):
            if status != CHOOSING or any(words[register] != state[register] for register in _OPEN):
                return None
            other = machine.snapshot()
            if other.site(other[At.FRAME]) != state.site(state[At.FRAME]):
                return None
            if place is None:
                return other
            chosen, options = (
                state.plain(state.options[place], exchange),
                list(map(other.plain, other.options)),
            )
            if chosen not in options:
                return None
            status = machine.answer(
                place if options[place : place + 1] == [chosen] else options.index(chosen)
            )
    finally:
        machine.world.array[first : first + len(pieces)] = pieces
    return None


def _kept(state: Snapshot, exchange: dict[int, int]) -> Iterator[tuple[str, Site | None, object]]:
    for name, value, site in state.variables():
        if value >> SHIFT >= state[At.HEAP_START] or not value & memory.IN_HEAP:
            yield name, site, state.plain(value, exchange)
    for name, thing, value in named_values(state):
        if thing & memory.TAG != PIECE:
            yield name, None, state.plain(value, exchange)


def _difference(state: Snapshot, other: Snapshot, exchange: dict[int, int]) -> tuple[str, Site | None] | None:
    def in_the_open(world: Snapshot, renamed: dict[int, int]) -> object:
        board = world.column("square", PIECE)
        offered = world.plain(world[At.OPTIONS], renamed), world.plain(world[At.PROMPT], renamed)
        return board, offered, [world.plain(pile, renamed) for pile in piles_of(world)]

    if in_the_open(state, exchange) != in_the_open(other, {}):
        return None
    pairs = zip(_kept(state, exchange), _kept(other, {}), strict=False)
    return next((one[:2] for one, twin in pairs if one != twin), None)


def _finding(rules: RulesFile, state: Snapshot, name: str, site: Site | None) -> Finding:
    choice = state.site(state[At.FRAME]).line
    line = _line_that_sets(rules.source, name, site) or (site.line if site else choice)
    return rules.place(line).error(
        "leaked-secret",
        f"{f'`{name}`' if name else 'a value here'} is worked out "
        "from a hidden piece, and kept while a player "
        f"who cannot see that piece chooses at line {choice}",
        f"work it out after that choice; or, if everyone is told it, add `announce({name or '...'})`",
    )


def _line_that_sets(source: str, name: str, site: Site | None) -> int | None:
    """The likeliest: one that reads a field, or else the last."""
    tree = ast.parse(source)
    scope = next((node for node in tree.body if site and getattr(node, "name", "") == site.function), tree)
    found = []
    for node in ast.walk(scope):
        match node:
            case ast.Assign([target, *_], value) | ast.AugAssign(target, _, value):
                pass
            case ast.Expr(ast.Call(ast.Attribute(target, "append" | "extend" | "insert"), [*_, value])):
                pass
            case _:
                continue
        if any(name in (getattr(part, "id", None), getattr(part, "attr", None)) for part in ast.walk(target)):
            fields = [
                part for part in ast.walk(value) if isinstance(part, ast.Attribute) and part.attr != "seat"
            ]
            found.append((bool(fields), node.lineno))
    return max(found)[1] if found else None
