"""Decides which sides sit at the table, from the rules, the spec's `sides` and `--players`."""

from collections.abc import Sequence

from pnp.diagnostics import InputError, Place, counted


def seated(sides: Sequence[str], allowed: range, asked: int | None) -> tuple[str, ...]:
    """The first `asked` of the sides, or else the fewest that are `allowed`."""
    if asked is None:
        return tuple(sides[: allowed[0]])
    if isinstance(asked, int) and asked in allowed:
        return tuple(sides[:asked])
    if not allowed:
        message, hint = "this game has no `sides` to seat players at", "leave out `--players`, or add `sides`"
    elif len(allowed) == 1:
        message, hint = (
            f"this game is for {counted(allowed[0], 'player')}, not {asked}",
            "leave out `--players`",
        )
    else:
        message = f"this game is for {allowed[0]} to {allowed[-1]} players, not {asked}"
        hint = "give a number in that range"
    raise InputError(Place(excerpt=f"--players {asked}").error("bad-option", message, hint))
