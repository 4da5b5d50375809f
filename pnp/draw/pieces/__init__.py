"""Turns a game's components into Pieces to cut out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module

from pnp.diagnostics import Finding, InputError
from pnp.draw.art.game_art import GameArt
from pnp.draw.piece import Piece
from pnp.draw.pieces.construction import Maker
from pnp.draw.templates.faces import Faces
from pnp.spec.model.game import Game
from pnp.spec.model.shared_causes import gathered

# Each type's module here, and its function. It is imported on use, so that a deck does not wait for boards.
_MAKERS = {
    "board": ("boards", "square_board"),
    "hex-board": ("boards", "hex_board"),
    "picture-board": ("boards", "picture_board"),
    "cards": ("flat", "flat_pieces"),
    "sheets": ("flat", "flat_pieces"),
    "tiles": ("flat", "flat_pieces"),
    "tokens": ("flat", "tokens"),
    "standees": ("standing", "standees"),
    "screens": ("standing", "screens"),
    "dice": ("dice", "dice"),
    "tuck-box": ("tuck_box", "tuck_box"),
}
_CHOICES = {
    "ground": "the boards and tiles of a family in `style: plain`",
    "paths": "path tiles in the standard look, in a template or in `style: plain`",
    "words": "the board and screens of a tile race",
}


def pieces_of(game: Game, art: GameArt) -> list[Piece]:
    """Makes every piece, in the spec's order, with no art drawn yet. Raises InputError with every fault."""
    faces = Faces(game, art)
    pieces = []
    for name, component in game.components.items():
        try:
            module, function = _MAKERS[component.type]
            make: Maker = getattr(import_module(f"{__name__}.{module}"), function)(faces, name, component)
        except InputError as error:
            faces.faults += error.findings
            continue
        for copy in game.copies(name):
            try:
                pieces.append(make(copy))
            except InputError as error:
                faces.faults += error.findings
    if faces.faults:
        raise InputError(*gathered(faces.faults))
    if pieces and (idle := tuple(_idle_choices(game, art, faces))):
        pieces[0] = _with_findings(pieces[0], idle)
    return pieces


def _idle_choices(game: Game, art: GameArt, faces: Faces) -> Iterator[Finding]:
    followed = art.choices_followed() | ({"paths"} if faces.draws_paths else set())
    for key, user in _CHOICES.items():
        if key in game.art.model_fields_set and key not in followed:
            message = f"`art.{key}` does nothing in this game: it is for {user}"
            yield game.place("art", key).warning("no-effect", message, "remove it")


def _with_findings(piece: Piece, findings: tuple[Finding, ...]) -> Piece:
    front, *others = piece.faces
    art = cache(lambda: replace(front.art(), findings=(*front.art().findings, *findings)))
    return replace(piece, faces=(replace(front, art=art), *others))
