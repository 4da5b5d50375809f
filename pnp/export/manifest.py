"""manifest.json: where each printed face is, and a hash of its look. Also reads an earlier one back."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pnp.diagnostics import InputError, Place
from pnp.draw.piece import Piece
from pnp.sheets.page import Page
from pnp.spec.model.values import Size
from pnp.spec.reading.text_files import MB, read_text, shown, without_fence

MANIFEST = "manifest.json"
_FORMAT = 1
_MAX_BYTES = 50 * MB


class Printed(NamedTuple):
    """A piece in an earlier manifest. `hashes` are by face."""

    component: str
    name: str
    hashes: dict[str, str]


def face_hash(piece: Piece, face: str) -> str:
    """Of the whole face in full ink, so that paper and ink do not make a piece count as changed."""
    art = next((each.art for each in piece.faces if each.name == face), piece.reverse)
    assert art is not None, "only faces that exist are printed"
    return art().digest


def entries_of(number: int, page: Page) -> Iterator[dict[str, Any]]:
    for placement in page.placements:
        piece = placement.cutout.piece
        for face in placement.faces():
            x_mm, y_mm, w_mm, h_mm = (round(float(mm), 3) for mm in page.correction.box(face.box))
            yield {
                "id": placement.cutout.id,
                "component": piece.copy.component,
                "name": piece.copy.name,
                "face": face.name,
                "page": number,
                "x_mm": x_mm,
                "y_mm": y_mm,
                "w_mm": w_mm,
                "h_mm": h_mm,
                "turn_deg": face.turn_deg,
                "hash": face_hash(piece, face.name),
            }


def write_manifest(path: Path, game: str, paper: Size, pages: Sequence[Page]) -> None:
    """One piece to a line, so that two builds can be compared by eye."""
    paper_mm = [int(mm) if mm == int(mm) else mm for mm in (round(mm, 3) for mm in paper)]
    head = json.dumps({"format": _FORMAT, "game": game, "paper_mm": paper_mm, "pages": len(pages)})
    entries = (entry for number, page in enumerate(pages, 1) for entry in entries_of(number, page))
    lines = ",".join(f"\n  {json.dumps(entry)}" for entry in entries)
    path.write_bytes(f'{head[:-1]},\n "pieces": [{lines}\n ]}}\n'.encode())


def read_manifest(path: Path) -> tuple[str, list[Printed]]:
    """The game's name and its pieces. `path` may also be the folder that holds the manifest."""
    path = path / MANIFEST if path.is_dir() else path
    hint = f"give the {MANIFEST} of the build that you printed"
    pieces: dict[int, Printed] = {}
    try:
        manifest = json.loads(without_fence(read_text(path, _MAX_BYTES).text))
        if manifest["format"] > _FORMAT:
            message = f"this manifest has format {manifest['format']}, and this pnp reads format {_FORMAT}"
            raise InputError(Place(shown(path)).error("bad-manifest", message, "upgrade pnp"))
        for entry in manifest["pieces"]:
            piece = pieces.setdefault(entry["id"], Printed(str(entry["component"]), str(entry["name"]), {}))
            piece.hashes[entry["face"]] = str(entry["hash"])
        return str(manifest["game"]), list(pieces.values())
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        place = Place(shown(path), getattr(error, "lineno", None))
        raise InputError(
            place.error("bad-manifest", "this is not a manifest from pnp build", hint)
        ) from error
