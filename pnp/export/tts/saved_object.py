"""Writes the saved object, the files that it links to, and its thumbnail."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from pnp.diagnostics import SILENT, Finding, Progress
from pnp.draw.drawing import Drawing, Use
from pnp.draw.geometry import Box, turned_into
from pnp.draw.pictures.image import digest_of
from pnp.draw.piece import Piece
from pnp.export.images import ImageFile, write_images
from pnp.export.trimmed_piece import TrimmedPiece, trimmed_piece_of
from pnp.export.tts.assets import Assets
from pnp.export.tts.objects import ObjectMaker
from pnp.export.tts.table import State, TableObject, set_out
from pnp.export.tts.zones import hidden_zones
from pnp.spec.model.game import Game
from pnp.spec.model.printing import Ink

_THUMBNAIL_PX = 256
_GUID_COUNT = 16**6


def write_saved_object(
    game: Game,
    pieces: Sequence[Piece],
    path: Path,
    *,
    address: str,
    rules_pdf: bytes | None,
    ink: Ink,
    with_zones: bool,
    progress: Progress = SILENT,
) -> list[Finding]:
    """Writes the object to `path`. The other files go beside it, linked as `address` and their name."""
    assets = Assets(address)
    maker = ObjectMaker(game, assets, ink)
    trimmed = [trimmed_piece_of(game, piece) for piece in pieces]
    boards: list[TableObject] = []
    groups = [[maker.rulebook(rules_pdf)]] if rules_pdf else []
    for _, of_component in groupby(trimmed, lambda piece: piece.copy.component):
        members = list(of_component)
        by_side = groupby(members, lambda piece: piece.copy.side)
        objects = [each for _, of_side in by_side for each in maker.objects(list(of_side))]
        if members[0].type == "board":
            boards += objects
        else:
            groups.append(objects)
    if states := set_out(boards, groups, list(hidden_zones(game)) if with_zones else ()):
        _give_guids(states, game.name)
        path.parent.mkdir()
        path.write_bytes(json.dumps({"SaveName": game.title, "ObjectStates": states}, indent=1).encode())
        for name, content in assets.documents.items():
            (path.parent / name).write_bytes(content)
        thumbnail = [_thumbnail(f"{path.stem}.png", piece, ink) for piece in trimmed[:1]]
        write_images([*assets.images.values(), *thumbnail], path.parent, "Tabletop images", progress)
    return list(maker.findings)


def _give_guids(states: Sequence[State], seed: str) -> None:
    first = int(digest_of(seed.encode(errors="replace")), 16)
    for number, state in enumerate(_with_contents(states), first):
        state["GUID"] = f"{number % _GUID_COUNT:06x}"


def _with_contents(states: Sequence[State]) -> Iterator[State]:
    for state in states:
        yield state
        yield from _with_contents(state.get("ContainedObjects", ()))


def _thumbnail(name: str, piece: TrimmedPiece, ink: Ink) -> ImageFile:
    square = Box(0, 0, max(piece.size), max(piece.size))
    centred = Use(piece.picture(piece.front, ink), turned_into(square, *piece.size, 0))
    return ImageFile(name, [lambda: Drawing(*square.size, (centred,))], (_THUMBNAIL_PX, _THUMBNAIL_PX))
