"""Pieces, piles and dice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from pnp.rules.vocabulary import HasFields, kernel
from pnp.rules.vocabulary.table import Player, everyone

if TYPE_CHECKING:
    from pnp.rules.vocabulary.boards import Square


class Piece(HasFields):
    """One card, tile, token or standee. It has its item's fields, and any that you give it."""

    name: str
    number: int
    """Which copy of its item it is, from 1."""
    owner: Player | None
    """For a component with `per_side: yes`, or once you set it."""
    square: Square | None
    """Where it lies on a board."""
    turn: int
    """How far it is turned there, in edges clockwise."""
    turns: tuple[int, ...]
    """The turns that each make it look different."""

    def paths(self, turn: int = 0) -> tuple[tuple[int, ...], ...]:
        """The ports that each of its paths joins, when it is so turned."""
        paths: tuple[tuple[int, ...], ...] = self._paths[turn % len(self._paths)]
        return paths

    def lift(self) -> None:
        """Takes it off the board."""
        square = self.square
        if square is not None:
            square.pieces = tuple([piece for piece in square.pieces if piece != self])
            self.square = None
            if square.tile == self:
                square.tile = None
                for piece in square.pieces:
                    if piece._is_tile:
                        square.tile = piece


class Pile:
    """Pieces in order, with the top one last: a deck, a bag, a hand or a row of cards."""

    def __init__(
        self, pieces: str | Sequence[Piece] = (), seen_by: Player | Sequence[Player] = everyone
    ) -> None:
        """Holds all of a component's pieces, those of a list, or none.

        `seen_by` is `everyone`, `nobody`, a player or a list of players.
        """
        kernel("make_pile", pieces, seen_by)

    def shuffle(self) -> None:
        kernel("shuffle", self)

    def draw(self) -> Piece:
        """Takes the top piece."""
        return kernel("draw", self)

    def add(self, piece: Piece, underneath: bool = False) -> None:
        """Puts a piece on top, or underneath. Take it from its old pile yourself."""
        kernel("add_piece", self, piece, bool(underneath))

    def remove(self, piece: Piece) -> None:
        kernel("remove", self, piece)

    def deal(self, to: Pile, count: int = 1) -> None:
        """Draws that many into another pile, or as many as there are."""
        for _ in range(min(count, len(self))):
            to.add(self.draw())

    def move_all(self, to: Pile) -> None:
        """Puts every piece on another pile, as when discards become the deck again."""
        for piece in list(self):
            self.remove(piece)
            to.add(piece)

    def __len__(self) -> int:
        return kernel("size", self)

    def __iter__(self) -> Iterator[Piece]:
        return kernel("readable", self)

    def __getitem__(self, index: int) -> Piece:
        return kernel("get_item", self, index)


def pieces(component: str) -> tuple[Piece, ...]:
    """All of a component's pieces, in the order of the spec."""
    return kernel("component", component, 18)


def show(piece: Piece, to: Player | Sequence[Player] = everyone) -> None:
    """Lets players see a piece where it lies."""
    kernel("show", piece, to)


def roll(die: int | str) -> Any:
    """From 1 to that number of sides, or a face of one of the spec's dice: `roll("wind")`."""
    return kernel("roll", die)
