"""Follows the paths of the tiles on a board. Ports are numbered clockwise from the left of the top edge."""

from __future__ import annotations

from pnp.rules.vocabulary.boards import Square


def follow(square: Square, port: int) -> tuple[Square | None, int]:
    """Enters a square by a port, and goes along the path to the first square where it does not go on.

    Gives that square and the port that it enters by. The square is None where the path leaves the board.
    """
    here: Square | None = square
    entry = port
    while here is not None and here.exits(entry):
        here, entry = here.across(here.exits(entry)[0])
        if here == square and entry == port:
            break
    return here, entry


def network(square: Square, port: int) -> list[tuple[Square, int]]:
    """Every square and port that paths join to this one, by any branch. Empty where no path reaches it."""
    found = [(square, port)] if square.is_open(port) else []
    for here, entry in found:
        for other in here.exits(entry):
            if (here, other) not in found:
                found.append((here, other))
        there, meeting = here.across(entry)
        if there is not None and there.is_open(meeting) and (there, meeting) not in found:
            found.append((there, meeting))
    return found
