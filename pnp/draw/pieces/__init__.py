"""Turns a game's components into Pieces to cut out."""

from collections.abc import Callable
from typing import Any

from pnp.diagnostics import InputError
from pnp.draw.art.game_art import GameArt
from pnp.draw.piece import Piece
from pnp.draw.pieces import boards, dice, flat, standing, tuck_box
from pnp.draw.pieces.construction import Maker
from pnp.draw.templates.faces import Faces
from pnp.spec.model.game import Game

_MAKERS: dict[str, Callable[[Faces, str, Any], Maker]] = {
    "board": boards.square_board,
    "hex-board": boards.hex_board,
    "picture-board": boards.picture_board,
    "cards": flat.flat_pieces,
    "tiles": flat.flat_pieces,
    "tokens": flat.tokens,
    "standees": standing.standees,
    "screens": standing.screens,
    "dice": dice.dice,
    "tuck-box": tuck_box.tuck_box,
}


def pieces_of(game: Game, art: GameArt) -> list[Piece]:
    """In the spec's order, with no art drawn yet. Raises InputError for all that could not be drawn."""
    faces = Faces(game, art)
    pieces = []
    for name, component in game.components.items():
        try:
            make = _MAKERS[component.type](faces, name, component)
        except InputError as error:
            faces.faults += error.findings
            continue
        for copy in game.copies(name):
            try:
                pieces.append(make(copy))
            except InputError as error:
                faces.faults += error.findings
    if faces.faults:
        raise InputError(*dict.fromkeys(faces.faults))
    return pieces
