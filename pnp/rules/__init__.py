"""The names that a designer's rules file imports. docs/own-rules.md is their manual.

pnp never runs a rules file, nor these definitions: it compiles both. They are Python so that an editor can
complete and explain them.
"""

from pnp.rules.vocabulary.boards import Board, Square, between, distance, reachable
from pnp.rules.vocabulary.paths import follow, network
from pnp.rules.vocabulary.pieces import Piece, Pile, pieces, roll, show
from pnp.rules.vocabulary.table import (
    Player,
    Secret,
    announce,
    everyone,
    leaders,
    lose,
    nobody,
    players,
    playing,
    reverse_turns,
    rules,
    tie,
    turn_number,
    turns,
    win,
)

__all__ = [
    "Board",
    "Piece",
    "Pile",
    "Player",
    "Secret",
    "Square",
    "announce",
    "between",
    "distance",
    "everyone",
    "follow",
    "leaders",
    "lose",
    "network",
    "nobody",
    "pieces",
    "players",
    "playing",
    "reachable",
    "reverse_turns",
    "roll",
    "rules",
    "show",
    "tie",
    "turn_number",
    "turns",
    "win",
]
