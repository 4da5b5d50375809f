"""Says what a player, a piece or a square has: `Blue has 7 coins and 12 stars`."""

from collections.abc import Iterator, Mapping

from pnp.diagnostics import listed, possessive, with_article
from pnp.games.own.presentation.clauses import Clause, prose
from pnp.games.own.presentation.places import seat_figures
from pnp.games.own.presentation.words import full_name, label, plain_name, singular
from pnp.games.own.world import Snapshot
from pnp.rules.runtime import memory
from pnp.rules.runtime.memory import SHIFT, TAG, At

Figures = Mapping[tuple[int, str], int]
"""Values, by the thing that has each and the name that the rules give it."""

_PLACES = ("spot", "position", "place", "square", "space", "step", "row", "column", "lane", "lap", "level")
_SCALES = (
    "score",
    "total",
    "rank",
    "bid",
    "bet",
    "stake",
    "pot",
    "count",
    "speed",
    "range",
    "income",
    "value",
)


def _amount(name: str, number: int) -> str:
    if name.rpartition(" ")[2] in _SCALES:
        return f"{with_article(name)} of {number}"
    return f"{number} {singular(name) if number == 1 else name}"


def _state_clause(who: str, name: str, holds: bool) -> Clause:
    """`is shaken`, `has key` and `can fly` bring their own verbs."""
    first, _, rest = name.partition(" ")
    if first == "has" and rest:
        return Clause(who, "have", f"{'the' if holds else 'no'} {rest}")
    if first == "can" and rest:
        return Clause(who, "can", "no longer " * (not holds) + rest)
    return Clause(who, "be", "no longer " * (not holds) + (rest if first == "is" and rest else name))


def standing_clauses(state: Snapshot, figures: Figures, seat: int | None) -> Iterator[Clause]:
    for thing in dict.fromkeys(thing for thing, _ in figures):
        is_piece = thing & TAG == memory.PIECE
        who = full_name(state, thing, True) if is_piece else label(state, thing, seat)
        own = {plain_name(name): value for (holder, name), value in figures.items() if holder == thing}
        amounts = [
            _amount(n, v >> SHIFT) for n, v in own.items() if v & TAG == memory.NUMBER and n not in _PLACES
        ]
        amounts.sort(key=lambda words: words[0].isalpha())  # `a score of 3, 8 coins` would mislead.
        amounts += (f"no {name}" for name, value in own.items() if value == memory.NONE)
        clauses = [Clause(who, "have", listed(amounts), is_change=True)] * bool(amounts)
        for name, value in own.items():
            if value & TAG == memory.BOOLEAN:
                clauses.append(_state_clause(who, name, value == memory.TRUE))
            elif name in _PLACES and value & TAG == memory.NUMBER:
                clauses.append(Clause(who, "be", f"at {name} {value >> SHIFT}"))
        yield from (clause._replace(are_many=False) if is_piece else clause for clause in clauses)
        for name, value in own.items():
            if value & TAG not in (memory.NUMBER, memory.BOOLEAN, memory.NOTHING):
                yield Clause(f"{possessive(who)} {name}", "be", f"now {label(state, value, seat)}")


def final_standing(state: Snapshot) -> str:
    """A list may hold what was worked out from a secret, so it is told only in a game that has none."""
    figures = seat_figures(state, with_variables=not state[At.GROUPS])
    amounts = {
        key: value
        for key, value in sorted(figures.items(), key=lambda figure: figure[0][0])
        if value & TAG == memory.NUMBER and key[1] not in _PLACES
    }
    return prose(clause._replace(is_change=False) for clause in standing_clauses(state, amounts, None))
