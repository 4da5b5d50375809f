"""The kernels that a family of rules supplies, and the fields that every game's state begins with.

Rules and states are numpy records of a fixed size. A kernel then receives each as one pointer, finds every
field at a constant offset, and counts no references.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnp.play.compiled.compiling import kernel
from pnp.play.compiled.streams import Stream
from pnp.spec.model.engine_schema import MAX_SEATS

Rules = Any
"""One record that holds a spec's figures and any tables made from them. Threads share it: never write."""
State = Any
"""One record of a `state_type`: one game as it stands, with any scratch space that its kernels need."""
Actions = NDArray[np.int32]

Chances = NDArray[np.float64]


def state_type(fields: list[Any], *, layout_size: int, counters: int) -> np.dtype[Any]:
    """The shared fields, then a family's own. Seat 0 is the first side, and moves first."""
    shared = [
        # Set before `new_game`:
        ("solo", np.int64),  # Seat 0 plays alone.
        ("barred", np.int64, MAX_SEATS),  # For each seat, a bit for each of `Engine.action_kinds`.
        ("layout_fixed", np.int64),  # If 0, the family makes a layout and writes it in `layout`.
        ("layout", np.int16, layout_size),
        # Kept by the family:
        ("seat", np.int64),  # Who chooses the next action. A turn may take several actions, or none.
        ("over", np.int64),
        ("winners", np.int64),  # A bit for each seat. Nobody wins a draw, or a solo game that fails.
        ("reason", np.int64),  # An index into `Engine.reasons`, once it is over.
        ("turns", np.int64),
        ("occasion", np.int64),  # Optional: a search gives turns that share it the same dice, in any order.
        ("midway", np.int64),  # Optional: `win_chances` is surer later on, so a search plays on from here.
        ("stuck_turns", np.int64),  # The player could do nothing that advances the game.
        ("forced_turns", np.int64),  # The player was not stuck, but had no real choice.
        ("pieces_drawn", np.int64),  # From a bag or a deck.
        ("pieces_wasted", np.int64),  # Drawn, and thrown away unused.
        ("counters", np.int32, counters),  # Summed over a run, for `Engine.tables`.
    ]
    return np.dtype(shared + fields, align=True)


@kernel
def finish(state: State, winners: int, reason: int) -> None:
    state.over, state.winners, state.reason = 1, winners, reason


def new_record(record_type: np.dtype[Any]) -> Any:
    """A record of zeros whose fields are attributes in Python, as they are in a kernel."""
    return np.zeros(1, record_type).view(np.recarray)[0]


def copy_of(record: Any) -> Any:
    return np.frombuffer(bytearray(record.tobytes()), record.dtype).view(np.recarray)[0]


class Kernels(NamedTuple):
    """Each is a `@kernel`. An action is a number from 0 to 2**31 - 1 that means the same in any state.

    `chance` rolls the dice and draws the tiles. Only `new_game` and `apply` see it, so a list of actions
    replays a game. `bot_rng` is a bot's own randomness.
    """

    new_game: Callable[[Rules, State, Stream], None]
    """(rules, state, chance): plays on to the first choice. The family's own fields arrive as zeros."""

    legal_actions: Callable[[Rules, State, Actions], int]
    """(rules, state, actions): lists `state.seat`'s, without those barred, and returns how many: never 0."""

    apply: Callable[[Rules, State, int, Stream], None]
    """(rules, state, action, chance): plays on to the next choice or the end, whichever bot chose it."""

    conceal: Callable[[Rules, State, int], None]
    """(rules, state, seat): wipes all that the seat may not know, and scratch that would betray it."""

    guess: Callable[[Rules, State, int, Stream], None]
    """(rules, state, seat, bot_rng): fills in a concealed state at random, so that play can go on from it."""

    random_action: Callable[[Rules, State, Stream], int]
    """(rules, state, bot_rng): the `random` bot's choice."""

    candidates: Callable[[Rules, State, Actions, Stream], int]
    """(rules, state, actions, bot_rng): lists the legal actions that are worth a search, the likeliest first.

    Returns how many, and never 0. With just one, `search` spends no time on this choice.
    """

    playout_action: Callable[[Rules, State, Stream], int]
    """(rules, state, bot_rng): a quick, plausible choice, with which `search` plays ahead."""

    win_chances: Callable[[Rules, State, Chances], None]
    """(rules, state, chances): writes each seat's expected share of the win, from 0 to 1, in mid-game."""

    scripted_action: Callable[[Rules, State, int, Stream], int] | None = None
    """(rules, state, number, bot_rng): the choice of one of `CompiledEngine.scripted`, counted from 0.

    For speed it gets the true state: it must read nothing secret.
    """
