"""The checks that need no play. They run in every build, so they stay quick and in plain Python."""

from collections.abc import Iterable

from pnp.diagnostics import Finding
from pnp.draw.piece import Piece
from pnp.games.family import family_of
from pnp.playtest.proofs.board_checks import board_faults
from pnp.playtest.proofs.square_fit import square_faults
from pnp.playtest.proofs.tile_sets import tile_set_faults
from pnp.sheets.paper_fit import paper_faults
from pnp.spec.model.game import Game
from pnp.spec.model.values import Size


def prove(game: Game, pieces: Iterable[Piece], printable: Size) -> list[Finding]:
    """`printable` is the largest piece that one page can hold."""
    return [*paper_faults(game, pieces, printable), *square_faults(game), *prove_rules(game)]


def prove_rules(game: Game) -> list[Finding]:
    """The proofs that bear on play, whatever the paper."""
    family = family_of(game)
    return [*tile_set_faults(game), *board_faults(game), *(family.prove(game) if family else ())]
