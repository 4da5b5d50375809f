"""Where an action goes, as the kernels work it out, for a Scene to point at."""

from pnp.games.skirmish.armies import CANNON, Unit
from pnp.games.skirmish.kernels.encoding import number_of, square_of
from pnp.games.skirmish.kernels.ground import burst_length, list_steps, shell_damage
from pnp.games.skirmish.kernels.turns import winning_row
from pnp.play.compiled.kernel_interface import Rules, State, copy_of
from pnp.spec.model.scene import Cue, Square


def move_cue(rules: Rules, state: State, runner: Unit, end: int) -> Cue:
    """One path by which the runner, having rolled, can reach `end`."""
    scratch, start = copy_of(state), int(state.square[runner.index])
    list_steps(scratch, start, int(state.roll), winning_row(rules, state, runner.index), end)
    return Cue("arrow", tuple(map(square_of, dict.fromkeys(scratch.route))), side=runner.side)


def impact(rules: Rules, state: State, gun: Unit, roll: int) -> Square:
    """Where a shell lands or a burst stops. It may be off the board."""
    origin = int(state.square[gun.index])
    reach = roll if gun.kind == CANNON else burst_length(rules, state, origin, gun.seat, roll)
    lane, row = square_of(origin)
    return Square(lane, row + reach * int(rules.forward[gun.seat]))


def on_board(rules: Rules, square: Square) -> bool:
    return bool(0 <= square.column < rules.columns and 0 <= square.row < rules.rows)


def fire_cues(rules: Rules, state: State, gun: Unit, roll: int) -> tuple[Cue, ...]:
    lane, row = impact(rules, state, gun, roll)
    last = Square(lane, min(max(row, 0), int(rules.rows) - 1))
    shot = Cue("shot", (square_of(state.square[gun.index]), last), side=gun.side)
    if gun.kind != CANNON:
        return (shot,)
    around = (Square(lane + across, row + along) for across in (-1, 0, 1) for along in (-1, 0, 1))
    blast = [
        s for s in around if on_board(rules, s) and shell_damage(rules, gun.index, lane, row, number_of(s))
    ]
    return (Cue("blast", tuple(blast)), shot) if blast else (shot,)
