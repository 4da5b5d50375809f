"""Reads what the last action brought about from a state's log, the dice included."""

from pnp.diagnostics import capitalised
from pnp.games.skirmish.kernels.encoding import (
    COVER_ROLL,
    HIT_ROLL,
    LEAD_ROLL,
    MOVE_ROLL,
    WEAPON_ROLL,
    square_of,
)
from pnp.games.skirmish.presentation.roster import Roster
from pnp.play.compiled.kernel_interface import State
from pnp.play.views import Roll
from pnp.spec.model.scene import Square


def _entries(state: State, kinds: tuple[int, ...]) -> list[list[int]]:
    return [entry for entry in state.log[: state.log_length].reshape(-1, 3).tolist() if entry[0] in kinds]


def happenings(state: State, *kinds: int) -> list[tuple[int, int, Square]]:
    """Each as (what, unit, square)."""
    return [(what, unit, square_of(square)) for what, unit, square in _entries(state, kinds)]


def rolls(roster: Roster, state: State, *reasons: int) -> tuple[Roll, ...]:
    """One for each die."""
    rules, found = roster.skirmish.rules, []
    for why, index, face in _entries(state, reasons):
        unit = roster[index]
        die, label = {
            MOVE_ROLL: (unit.move_die.die, "Move"),
            WEAPON_ROLL: (unit.die.die, capitalised(unit.name)),
            HIT_ROLL: (unit.die.die, "To hit"),
            COVER_ROLL: (rules.cover_die, f"Cover for {unit.name}"),
            LEAD_ROLL: (rules.first_player_die, roster.titles[index % 2]),
        }[why]
        found.append(Roll(int(die), face, label))
    return tuple(found)
