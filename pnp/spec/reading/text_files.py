"""Reads a user's text file, in the encoding that their editor or spreadsheet chose."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from pnp.diagnostics import NOWHERE, Finding, InputError, Place
from pnp.spec.reading.assets import AssetFinder, BadAsset

MB = 1_000_000
MAX_TEXT_BYTES = MB
_WIDE, _NARROW = ["utf_16_le", "utf_16_be"], ["cp1252", "mac_roman"]
"""Offered both pairs at once, the library takes short Western tables, such as one of `£5`, for UTF-16."""
_MAX_CHAOS = 0.5  # The default, 0.2, refuses some short Western tables; 0.8 lets Cyrillic through.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7")
_BYTE_ORDER_MARK = "\ufeff"
_SAVE_AGAIN = 'save it as UTF-8 (in a spreadsheet: "CSV UTF-8", or XLSX)'
_REMEDY = f"name its encoding, as in `--encoding cp1250`, or {_SAVE_AGAIN}"
_OTHER_KINDS = (
    (rb"\{\\rtf", "rich text", "save it as plain text (in TextEdit: Format > Make Plain Text)"),
    (rb"%PDF-", "a PDF", "give the file that it was made from, or export its pages as pictures"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|8BPS\0|BM....\0\0\0\0|....ftyp(hei|avi)",
        "a picture",
        "as PNG, JPEG, WebP or SVG, it can be named in the `image` column of a table",
    ),
    (
        rb"PK\x03\x04|\xd0\xcf\x11\xe0",
        "an archive or an office document",
        "unpack an archive, end a workbook's name in .xlsx, .xls or .ods, or copy the words to a text file",
    ),
)


@dataclass(frozen=True)
class TextFile:
    """`mark + text.encode(encoding)` gives the file's bytes again."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    notes: tuple[Finding, ...] = ()


def shown(path: Path) -> str:
    """A path as a message should give it: short where it lies under the current folder."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def without_fence(text: str) -> str:
    """Blanks the ``` lines around text copied from a chat or a web page. Every position stays as it was."""
    if not text.lstrip().startswith("```"):
        return text
    return re.sub(r"\A\s*```\w*|```(?=\s*\Z)", lambda fence: re.sub(r"\S", " ", fence[0]), text)


def check_typed(text: str) -> None:
    """Python keeps a command line's undecodable bytes as half characters, which nothing can print."""
    if re.search("[\ud800-\udfff]", text):
        message = f"`{text[:60]}` holds a character that is not valid text"
        raise InputError(NOWHERE.error("bad-encoding", message, "type it again, in a UTF-8 terminal"))


def beside(folder: Path, name: str, asked_at: Place, *, or_folder: bool = False) -> Path:
    """The file that a spec names. Either slash and any letter case find it, so every system agrees."""
    try:
        return AssetFinder(folder, finds_folders=or_folder).find(name).path
    except BadAsset as fault:
        raise InputError(asked_at.error(fault.code, fault.cause, fault.hint)) from fault


def read_bytes(path: Path, most_bytes: int) -> bytes:
    place = Place(shown(path))
    try:
        with path.open("rb") as stream:
            content = stream.read(most_bytes + 1)
    except OSError as error:
        message = f"cannot read this: {error.strerror}"
        raise InputError(place.error("cannot-read", message, "check the path and its permissions")) from error
    if len(content) > most_bytes:
        message = f"this file is over {most_bytes / MB:g} MB, the most that pnp reads of its kind"
        raise InputError(place.error("too-large", message, "check that it is the right file, or split it"))
    return content


def read_text(path: Path, most_bytes: int = MAX_TEXT_BYTES, encoding: str | None = None) -> TextFile:
    return decode(read_bytes(path, most_bytes), shown(path), encoding)


def known_encoding(name: str, asked_at: Place) -> str:
    """Python's name for an encoding that a user stated."""
    try:
        known = codecs.lookup(name).name
        if known not in _NOT_FOR_FILES and "a".encode(known):
            return known
    except (LookupError, ValueError):
        pass
    hint = "name one such as `cp1252` (Western), `cp1250` (Central European), `cp1251` or `shift-jis`"
    raise InputError(asked_at.error("bad-encoding", f"there is no encoding `{name}`", hint))


def decode(content: bytes, file: str, stated: str | None = None) -> TextFile:
    """The text of a file. One in UTF-8 is read so whatever is `stated`, since a game's files may differ."""
    for start, kind, hint in _OTHER_KINDS:
        if re.match(start, content, re.DOTALL):
            raise InputError(Place(file).error("bad-encoding", f"this is {kind}, not plain text", hint))
    encoding = "utf-8" if _is_utf8(content) else stated or _guessed(content, file)
    is_marked = encoding in ("utf-16", "utf-32")
    if is_marked:  # So that saving keeps the order of its bytes.
        encoding += "-be" if content.startswith(_BYTE_ORDER_MARK.encode(f"{encoding}-be")) else "-le"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        place = Place(file, content[: error.start].count(b"\n") + 1)
        message = f"this line is not in {encoding}"
        raise InputError(place.error("bad-encoding", message, _REMEDY, page_hint=_SAVE_AGAIN)) from error
    if "\0" in text:
        place = Place(file, text.count("\n", 0, text.index("\0")) + 1)
        hint = "if this is a text file, type the line again; or name its encoding with `--encoding`"
        message, page_hint = "this line holds an invisible NUL character", f"type it again, or {_SAVE_AGAIN}"
        raise InputError(place.error("bad-encoding", message, hint, page_hint=page_hint))
    mark = _BYTE_ORDER_MARK.encode(encoding) if text.startswith(_BYTE_ORDER_MARK) else b""
    is_sure = stated or is_marked or encoding == "utf-8"
    notes = () if is_sure else (_guess_warning(text, encoding, file),)
    return TextFile(text.removeprefix(_BYTE_ORDER_MARK), encoding, mark, notes)


def _is_utf8(content: bytes) -> bool:
    """The library is not asked this: it took 52 of 1,500 short UTF-8 tables for another encoding."""
    try:
        return content.decode().count("\0") * 10 <= len(content)  # UTF-16 may pass, but is full of zeros.
    except UnicodeDecodeError:
        return False


def _guessed(content: bytes, file: str) -> str:
    import charset_normalizer

    offered = [*_WIDE, *_NARROW] if b"\0" in content else _NARROW
    best = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_16", "utf_32", *offered], threshold=_MAX_CHAOS, preemptive_behaviour=False
    ).best()
    if best is None:
        raise _not_text(file)
    return codecs.lookup(best.encoding).name


def _not_text(file: str) -> InputError:
    message = "this is not a text file, or is in an encoding that pnp cannot tell"
    return InputError(Place(file).error("bad-encoding", message, _REMEDY, page_hint=_SAVE_AGAIN))


def _guess_warning(text: str, encoding: str, file: str) -> Finding:
    odd = re.search(r"[^\x00-\x7f]", text)
    at = odd.start() if odd else 0
    word = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}").search(text, max(0, at - 20))
    message = f"this is not UTF-8, so it was read as {encoding}: `{word[0] if word else text[:20].strip()}`"
    place = Place(file, text.count("\n", 0, at) + 1)
    hint, page_hint = (f"if that looks wrong, {remedy}" for remedy in (_REMEDY, _SAVE_AGAIN))
    return place.warning("guessed-encoding", message, hint, page_hint=page_hint)
