"""Reads a folder of pictures as items. The files' names give the order, the backs and the counts."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pnp.diagnostics import Finding, InputError, Place, counted, listed
from pnp.spec.model.templates import is_picture
from pnp.spec.reading.text_files import shown
from pnp.spec.tables.grid import MAX_ROWS, CellGrid, CellRow
from pnp.spec.tables.items import Table

Side = Literal["front", "back", ""]
_SIDES: dict[str, Side] = {"front": "front", "face": "front", "back": "back", "backside": "back"}
_SIDE = "|".join(_SIDES)
_COUNT = re.compile(
    r"[ _.-]+\(?[x×] ?(\d{1,9})\)?$|^(\d{1,9})[x×][ _-]+| ?\[(\d{1,9})\]$|(?<=[a-z]), ?(\d{1,9})(?=\]$)",
    re.IGNORECASE,
)
_SIDE_MARK = re.compile(
    rf"(?:^|[ _.-]+|[ _]?[\[(]|(?<=\d)|(?<=^card))({_SIDE})[\])]?$"
    rf"|^({_SIDE})(?:[ _.-]+|(?=\d))|[ _.-]({_SIDE})(?=[ _.-]?\d+$)",
    re.IGNORECASE,
)
_OF_THE_WHOLE_DECK = re.compile(r"(0+|cards?|deck|all|common|shared|default| )*")
_UNREADABLE = (".gif", ".bmp", ".tif", ".tiff", ".psd", ".xcf", ".heic", ".avif", ".pdf", ".ai", ".eps")
_OF_CARD_DATA = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_MAX_NAMES_LISTED = 5


class _Picture(NamedTuple):
    """`name` is the file's, without its suffix, its side and its count."""

    file: Path
    name: str
    side: Side
    copies: int | None

    @property
    def pairing(self) -> str:
        """The same for a front and its back."""
        words = re.sub(r"[\W_]+", " ", self.name.casefold())
        return re.sub(r"(?<!\d)0+(?=\d)", "", words).strip()


def picture_files(folder: Path) -> list[Path]:
    """The pictures in a folder and in its `fronts` and `backs`, in natural order."""
    files = (file for part in (folder, *filter(_side_of_folder, _entries(folder))) for file in _entries(part))
    return [file for file in files if is_picture(file.name) and file.is_file()]


def read_pictures(source: Path, home: Path) -> Table:
    """An item for each picture in the folder `source`, or for that one picture. Paths start from `home`."""
    place, files = Place(shown(source)), picture_files(source) if source.is_dir() else [source]
    if len(files) > MAX_ROWS:
        message = f"this folder holds more than {MAX_ROWS:,} pictures"
        raise InputError(place.error("too-large", message, "split it into smaller folders"))
    table = Table(CellGrid(shown(source)), CellRow(0, ()), findings=list(_left_out(source)))
    pictures = [_picture(file, source) for file in files]
    fronts, paired, shared = _sorted_out(pictures, table.findings)
    if not fronts:
        hint = "put PNG, JPEG, WebP or SVG files in it"
        raise InputError(
            *table.findings, place.error("nothing-to-print", "this folder has no pictures", hint)
        )
    for front in fronts:
        back = paired.get(front.pairing, shared)
        image = _path(front.file, home).replace("{", "\\{")  # Or it would quote a field.
        item: dict[str, Any] = {"name": front.name, "image": image}
        item |= {"back": _path(back.file, home)} if back else {}
        counts = (
            each.copies for each in (front, paired.get(front.pairing)) if each and each.copies is not None
        )
        item["count"] = str(next(counts, 1))
        key = next(key for key in (front.name, front.file.name, item["image"]) if key not in table.items)
        table.items[key], table.places[key] = item, Place(shown(front.file))
    table.findings.append(_account(table, paired, shared))
    return table


def _entries(folder: Path) -> list[Path]:
    """Without hidden ones, such as the `._moth.png` that a Mac leaves on other disks."""
    try:
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    except (OSError, ValueError):
        return []
    return sorted(entries, key=lambda entry: (_natural(entry.stem), entry.name))


def _natural(name: str) -> list[str | int]:
    """Sorts `2` before `10`, in any letter case."""
    parts = re.split(r"(\d+)", unicodedata.normalize("NFKD", name).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _side_of_folder(folder: Path) -> Side:
    return _SIDES.get(folder.name.lower().removesuffix("s"), "")


def _path(file: Path, home: Path) -> str:
    path = (file.relative_to(home) if file.is_relative_to(home) else file).as_posix()
    return f"./{path}" if path[0] in ' "' else path  # A name that was typed is stripped of these.


def _picture(file: Path, source: Path) -> _Picture:
    name, count = unicodedata.normalize("NFC", file.stem), None
    side = _side_of_folder(file.parent) if file.parent.parent == source else ""
    for _ in range(2):  # The count and the side come in either order.
        if count is None and (found := _COUNT.search(name)):
            name, count = _without(found), int(found[found.lastindex or 0])
        mark = _SIDE_MARK.search(name)
        if mark and side in ("", marked := _SIDES[mark[mark.lastindex or 0].casefold()]):
            name, side = _without(mark), marked
    return _Picture(file, name, side, count)


def _without(found: re.Match[str]) -> str:
    return found.string[: found.start()] + found.string[found.end() :]


def _sorted_out(
    pictures: Sequence[_Picture], findings: list[Finding]
) -> tuple[list[_Picture], dict[str, _Picture], _Picture | None]:
    """The fronts, the backs by the `pairing` of their fronts, and the back of all the others."""
    pairings = {picture.pairing for picture in pictures if picture.side != "back"}
    all_backs = [picture for picture in pictures if picture.side == "back"]
    backs: dict[str | None, _Picture] = {}
    for back in all_backs if pairings else ():
        is_alone_in_its_folder = len(all_backs) == 1 and _side_of_folder(back.file.parent) == "back"
        is_shared = is_alone_in_its_folder or _OF_THE_WHOLE_DECK.fullmatch(back.pairing)
        if back.pairing not in pairings and not is_shared:
            message = "this is named like a back, but has no front, so it is printed as a card"
            hint = "if it is a back, name it `back` for every card, or `moth-back` for the card `moth`"
            findings.append(Place(shown(back.file)).warning("back-without-front", message, hint))
        elif (first := backs.setdefault(back.pairing if back.pairing in pairings else None, back)) != back:
            message = f"this and `{first.file.name}` are both the back of the same cards"
            findings.append(Place(shown(back.file)).error("ambiguous-file", message, "remove or rename one"))
    used, shared = set(backs.values()), backs.pop(None, None)
    paired = {pairing: back for pairing, back in backs.items() if pairing is not None}
    # `Happy Face` and `Fall Back` are names, unless the card has another side.
    fronts = [
        one._replace(name=one.name or one.file.stem) if one.pairing in paired or not one.side else _whole(one)
        for one in pictures
        if one not in used
    ]
    return fronts, paired, shared


def _whole(picture: _Picture) -> _Picture:
    stem = unicodedata.normalize("NFC", picture.file.stem)
    return picture._replace(name=_COUNT.sub("", stem).removesuffix("[face]") or stem)


def _some(files: Sequence[Path]) -> str:
    names = [f"`{file.name}`" for file in files[:_MAX_NAMES_LISTED]]
    return listed(names + [f"{len(files) - len(names):,} more"] * (len(files) > len(names)))


def _left_out(folder: Path) -> Iterator[Finding]:
    place, entries = Place(shown(folder)), _entries(folder)
    entries += [file for inner in filter(_side_of_folder, entries) for file in _entries(inner)]
    inner = [e for e in entries if e.name != "output" and not _side_of_folder(e)]
    for files, hint in (
        ([e for e in entries if e.suffix.lower() in _UNREADABLE], "save each card as PNG, JPEG, WebP or SVG"),
        (
            [e for e in entries if e.suffix.lower() in _OF_CARD_DATA],
            "to print a table's cards, name that file",
        ),
        (list(filter(picture_files, inner)), "name a folder within to print it as a deck of its own"),
    ):
        if files:
            yield place.warning("file-left-out", f"left out {_some(files)}", hint)


def _account(table: Table, paired: dict[str, _Picture], shared: _Picture | None) -> Finding:
    copies = sum(int(item["count"]) for item in table.items.values())
    parts = [f"{counted(copies, 'piece')} by the counts in their names"] * (copies != len(table.items))
    parts += [f"{len(paired):,} with a back of their own"] * bool(paired)
    if shared:
        parts.append(f"`{shared.file.name}` as the back of {'the others' if paired else 'each'}")
    message = "; ".join([f"read {counted(len(table.items), 'picture')}", *parts])
    return Place(table.grid.file).finding("note", "pictures-read", message, "")
