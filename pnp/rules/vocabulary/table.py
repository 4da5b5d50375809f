"""Players, their turns and choices, and the end of the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from pnp.rules.vocabulary import HasFields, kernel

if TYPE_CHECKING:
    from pnp.rules.vocabulary.pieces import Piece

Option = TypeVar("Option")


class Secret(Generic[Option]):
    """A choice or a roll that only its player knows."""

    def reveal(self) -> Option:
        """Shows it to everyone, and gives it."""
        return kernel("reveal", self)


class Player(HasFields):
    """One of `players`. Give one any field that you like: `me.coins = 3`."""

    seat: int
    """From 0, for the player who moves first."""
    name: str
    """The name of its side in the spec."""
    is_playing: bool
    """Until it drops out."""

    def choose(self, prompt: str, options: Sequence[Option], otherwise: Any = None) -> Option:
        """One of a list, a pile or a range.

        `otherwise`, such as "pass", is always open too. `random` takes it only when there is nothing else.
        """
        return kernel("offer")

    def choose_secretly(
        self, prompt: str, options: Sequence[Option], otherwise: Any = None
    ) -> Secret[Option]:
        """Hidden from the others until it is revealed. For choosing at once, each makes one."""
        return kernel("offer")

    def roll_secretly(self, die: int | str) -> Secret[Any]:
        """A roll that the others learn only when it is revealed."""
        return kernel("roll_secretly", self, die)

    def pieces(self, component: str) -> list[Piece]:
        """This player's own, of a component that has `per_side: yes`."""
        every: tuple[Piece, ...] = kernel("component", component, 18)
        return [piece for piece in every if piece._side == self]

    def next_player(self) -> Player:
        """Who comes after this one, of those still playing."""
        return kernel("next_player", self)

    def go_next(self) -> None:
        """Gives this player the next of `turns()`: for an extra turn, a missed one, or a trick's lead."""
        kernel("go_next", self)

    def start_turn(self) -> None:
        """Counts a turn of this player's, where the order is your own and `turns()` does not suit."""
        kernel("start_turn", self)

    def drop_out(self) -> None:
        """`turns()` passes this player over from now on."""
        self.is_playing = False
        kernel("drop_out", self)


players: tuple[Player, ...] = ()
"""In seat order."""
everyone: tuple[Player, ...] = ()
"""For a pile that lies face up."""
nobody: tuple[Player, ...] = ()
"""For a pile that lies face down."""
rules: Any = None
"""The values under `rules` in the spec, as in `rules.hand`."""


def turns(first: Player | None = None) -> Iterator[Player]:
    """The players in seat order without end, for a `for` loop. Each one is a turn."""
    return kernel("next_turn")


def turn_number() -> int:
    """How many turns have begun."""
    return kernel("turn_number")


def reverse_turns() -> None:
    """Play goes round the other way."""
    kernel("reverse_turns")


def playing() -> list[Player]:
    """The players who have not dropped out."""
    return [player for player in players if player.is_playing]


def leaders(scores: Sequence[Any]) -> list[Player]:
    """Those still playing who have the highest score. Give one for each seat: a number, or a tuple to break
    ties.
    """
    if len(scores) != len(players):
        kernel("refuse", "`leaders` needs one score for each seat", "write `[p.score for p in players]`")
    best = max([scores[player.seat] for player in playing()], default=None)
    return [player for player in playing() if scores[player.seat] == best]


def announce(words: object) -> None:
    """Tells everyone, and the replay: `announce(f"{me} has {pairs} pairs")`. Any piece in it is shown."""
    kernel("announce", words)


def win(*winners: Player, because: str = "") -> NoReturn:
    """Ends the game. Several players share the win. Verdicts count the games that end for each `because`."""
    raise kernel("end_game")


def tie(because: str = "") -> NoReturn:
    """Ends the game in a draw."""
    raise kernel("end_game")


def lose(because: str = "") -> NoReturn:
    """Ends a game for one, or one played together, with everybody beaten."""
    raise kernel("end_game")
