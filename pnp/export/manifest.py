"""manifest.json: where each printed face is, and what the box then holds. Also reads an earlier one back."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pnp.diagnostics import InputError, Place
from pnp.draw.geometry import IDENTITY
from pnp.draw.piece import Piece
from pnp.export.folder import PARTIAL
from pnp.sheets.page import Page
from pnp.spec.model.game import Game
from pnp.spec.model.values import Size
from pnp.spec.reading.text_files import MB, read_text, shown, without_fence

MANIFEST = "manifest.json"
_FORMAT = 1
_MAX_BYTES = 50 * MB
_MIN_TEXT_AREA_MM, _MAX_TEXT_AREA_MM = 20, 10_000


class Printed(NamedTuple):
    """A piece that was printed. `hashes` are by face."""

    component: str
    name: str
    hashes: dict[str, str]


class Binding(NamedTuple):
    """What divides a rulebook into pages and sheets. A sheet holds 1 page, 2, or the 4 of a booklet."""

    text_area: Size
    pages_per_sheet: int


class PrintedRulebook(NamedTuple):
    """A rulebook that was printed, with a hash for each page. A game without one has no hashes."""

    binding: Binding
    hashes: tuple[str, ...]


class InBox(NamedTuple):
    """What a player's box holds. `rulebook` is None where that is not known.

    `is_whole` is false for a part of a game that was printed with no record of the rest.
    """

    pieces: Sequence[Printed]
    rulebook: PrintedRulebook | None
    is_whole: bool = True


class Manifest(NamedTuple):
    """An earlier build. `source` is the name of its spec's file, which older manifests lack."""

    game: str
    source: str | None
    in_box: InBox


def face_hash(piece: Piece, face: str) -> str:
    """Identifies a face's look. It is of the whole face in full ink, so that paper and ink leave it alone."""
    art = next((each.art for each in piece.faces if each.name == face), piece.reverse)
    assert art is not None, "only faces that exist are printed"
    return art().digest


def entries_of(number: int, page: Page) -> Iterator[dict[str, Any]]:
    for placement in page.placements:
        piece = placement.cutout.piece
        for face in placement.faces():
            box = face.box if page.correction == IDENTITY else page.correction.box(face.box)
            x_mm, y_mm, w_mm, h_mm = [round(float(mm), 3) for mm in box]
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


def write_manifest(
    path: Path,
    game: Game,
    paper: Size,
    pages: Sequence[Page],
    rulebook: PrintedRulebook | None,
    in_box: InBox | None = None,
) -> None:
    """Writes a piece to a line, so that builds can be compared by eye. `in_box` is for a partial set."""
    paper_mm = [int(mm) if mm == int(mm) else mm for mm in (round(mm, 3) for mm in paper)]
    head = {"format": _FORMAT, "game": game.name, "source": game.file.name, "paper_mm": paper_mm}
    parts = [json.dumps(head | {"pages": len(pages)})[1:-1]]
    if rulebook:
        (area_mm, per_sheet), hashes = rulebook
        about = {"text_area_mm": area_mm, "pages_per_sheet": per_sheet, "hashes": hashes}
        parts.append(f'"rulebook": {json.dumps(about)}')
    entries = (entry for number, page in enumerate(pages, 1) for entry in entries_of(number, page))
    parts.append(_listed("pieces", entries))
    if in_box:
        parts.append(f'"whole_box": {json.dumps(in_box.is_whole)}')
        parts.append(_listed("in_box", (piece._asdict() for piece in in_box.pieces)))
    path.write_bytes(("{" + ",\n ".join(parts) + "}\n").encode())


def _listed(key: str, entries: Iterable[dict[str, Any]]) -> str:
    lines = ",".join(f"\n  {json.dumps(entry)}" for entry in entries)
    return f'"{key}": [{lines}\n ]'


def read_manifest(path: Path) -> Manifest:
    """`path` is a manifest, or the folder that holds one."""
    path = path / MANIFEST if path.is_dir() else path
    hint = f"give the {MANIFEST} of the build that you printed"
    try:
        manifest = json.loads(without_fence(read_text(path, _MAX_BYTES).text))
        if manifest["format"] > _FORMAT:
            message = f"this manifest has format {manifest['format']}, and this pnp reads format {_FORMAT}"
            raise InputError(Place(shown(path)).error("bad-manifest", message, "upgrade pnp"))
        source = str(manifest["source"]) if "source" in manifest else None
        is_older_partial = source is None and PARTIAL in (path.name, path.parent.name)
        is_whole = bool(manifest.get("whole_box", not is_older_partial))
        rulebook = _rulebook_in(manifest["rulebook"]) if "rulebook" in manifest else None
        return Manifest(str(manifest["game"]), source, InBox(_pieces_in(manifest), rulebook, is_whole))
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        place = Place(shown(path), getattr(error, "lineno", None))
        raise InputError(
            place.error("bad-manifest", "this is not a manifest from pnp build", hint)
        ) from error


def _pieces_in(manifest: dict[str, Any]) -> list[Printed]:
    if "in_box" in manifest:
        return [
            Printed(str(each["component"]), str(each["name"]), {f: str(h) for f, h in each["hashes"].items()})
            for each in manifest["in_box"]
        ]
    pieces: dict[int, Printed] = {}
    for entry in manifest["pieces"]:
        piece = pieces.setdefault(entry["id"], Printed(str(entry["component"]), str(entry["name"]), {}))
        piece.hashes[entry["face"]] = str(entry["hash"])
    return list(pieces.values())


def _rulebook_in(about: dict[str, Any]) -> PrintedRulebook:
    area, per_sheet = Size(*map(float, about["text_area_mm"])), about["pages_per_sheet"]
    if per_sheet not in (1, 2, 4) or not all(_MIN_TEXT_AREA_MM <= mm <= _MAX_TEXT_AREA_MM for mm in area):
        raise ValueError("no rulebook is bound like this")
    return PrintedRulebook(Binding(area, int(per_sheet)), tuple(map(str, about["hashes"])))
