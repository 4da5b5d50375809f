"""Proves that pieces fit the spaces of the board."""

from collections.abc import Iterator

from pnp.diagnostics import Finding, Severity
from pnp.spec.model.boards import Board, HexBoard
from pnp.spec.model.component_base import Cells
from pnp.spec.model.components import Standees, Tiles, Tokens
from pnp.spec.model.game import Game
from pnp.spec.model.values import size_text

_TOLERANCE_MM = 0.01


def square_faults(game: Game) -> Iterator[Finding]:
    boards = [board for board in game.components.values() if isinstance(board, Board | HexBoard)]
    for name, component in game.components.items():
        if not isinstance(component, Tiles | Tokens | Standees):
            continue
        spaces_mm = _spaces_mm(game, boards, component)
        # With no engine to say otherwise, a piece that is sized in squares is meant to cover that many.
        if not spaces_mm or (isinstance(component.size, Cells) and not game.rules):
            continue
        size = component.trim(game.cell_mm)
        footprint_mm = size.width_mm if isinstance(component, Standees) else max(size)
        place = game.place("components", name, "size")
        evidence = {"component": name, "piece_mm": list(size), "square_mm": max(spaces_mm)}
        sizes = f"`{name}` are {size_text(size)}, and a space on the board is {max(spaces_mm):.4g} mm across"
        hint = "give them the size of the board's spaces; a size such as `1 cell` follows the game's `cell`"
        if footprint_mm > max(spaces_mm) + _TOLERANCE_MM:
            # A token may never go on the board.
            severity: Severity = "warning" if isinstance(component, Tokens) else "error"
            yield place.finding(severity, "too-large-for-square", sizes, hint, evidence=evidence)
        elif isinstance(component, Tiles) and _has_paths(game, name) and footprint_mm < 0.9 * min(spaces_mm):
            message = f"{sizes}, so their paths will not meet"
            yield place.finding("warning", "too-small-for-square", message, hint, evidence=evidence)


def _spaces_mm(game: Game, boards: list[Board | HexBoard], piece: Tiles | Tokens | Standees) -> list[float]:
    """The width of a space on each board that the piece might be laid on."""
    squares = [game.cell_mm for board in boards if isinstance(board, Board)]
    hexagons = [max(board.hexagon(game.cell_mm)) for board in boards if isinstance(board, HexBoard)]
    if isinstance(piece, Tiles):
        return hexagons if piece.shape == "hex" else squares
    return squares + hexagons


def _has_paths(game: Game, component: str) -> bool:
    return any(item.paths for item in game.items(component).values())
