"""Reads a user's file, whatever encoding their editor or spreadsheet chose."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from pnp.diagnostics import NOWHERE, Finding, InputError, Place
from pnp.spec.reading.assets import AssetFinder, BadAsset

MB = 1_000_000
MAX_TEXT_BYTES = MB
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LEGACY_ENCODINGS = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}
_SAMPLE_CHARACTERS = 200_000
_SAVE_AS_UTF8 = 'save it as UTF-8 (in a spreadsheet: "CSV UTF-8", or XLSX)'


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


def beside(folder: Path, name: str, asked_at: Place) -> Path:
    """The file that a spec names. Either slash and any letter case find it, so every system agrees."""
    try:
        return AssetFinder(folder).find(name).path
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


def read_text(path: Path, most_bytes: int = MAX_TEXT_BYTES) -> TextFile:
    return decode(read_bytes(path, most_bytes), shown(path))


def decode(content: bytes, file: str) -> TextFile:
    if content.startswith(rb"{\rtf"):
        hint = "save it as plain text (in TextEdit: Format > Make Plain Text)"
        raise InputError(Place(file).error("bad-encoding", "this was saved as rich text", hint))
    mark, encoding = next((pair for pair in _MARKS if content.startswith(pair[0])), (b"", ""))
    content = content[len(mark) :]
    encoding = encoding or _unmarked_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and b"\0" in content:
            raise _not_text(file) from error
        place = Place(file, content[: error.start].count(b"\n") + 1)
        if mark or encoding != "utf-8" or _holds_utf8(content):
            message = f"this line is not valid {encoding.upper()}, though other parts of the file are"
            raise InputError(place.error("bad-encoding", message, _SAVE_AS_UTF8)) from error
        return _decode_legacy(content, error.start, place)
    if "\0" in text:
        raise _not_text(file)
    return TextFile(text, encoding, mark)


def _not_text(file: str) -> InputError:
    return InputError(Place(file).error("bad-encoding", "this is not a text file", _SAVE_AS_UTF8))


def _unmarked_encoding(content: bytes) -> str:
    """UTF-16 without a mark shows as a zero in every second byte."""
    start = content[:2000]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return encoding
    return "utf-8"


def _holds_utf8(content: bytes) -> bool:
    """Whether most of the non-ASCII bytes are good UTF-8, as when two files were pasted together."""
    text = content.decode("utf-8", errors="replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", errors="ignore")) >= 2 * broken


def _decode_legacy(content: bytes, first_odd: int, place: Place) -> TextFile:
    """Nothing in the file names its encoding, so take the reading that looks like words, and say so."""
    readings = []
    for encoding in _LEGACY_ENCODINGS:
        text = content.decode(encoding, errors="replace")
        sample = text[max(0, first_odd - 1) : first_odd + _SAMPLE_CHARACTERS]
        readings.append((text.count("\ufffd") + _oddities(sample), encoding, text))
    _, encoding, text = min(readings)
    # Western words do not run to four accented letters in a row; misread Cyrillic, Greek or CJK does.
    if "\ufffd" in text or re.search(r"[^\x00-\x7f]{4}", text):
        message = "this file is in an old encoding that pnp cannot tell from others"
        raise InputError(place.error("bad-encoding", message, _SAVE_AS_UTF8))
    word = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}").search(text, max(0, first_odd - 20))
    message = f"this is not UTF-8, so it was read as {_LEGACY_ENCODINGS[encoding]}: `{word and word[0]}`"
    note = place.warning("guessed-encoding", message, f"if that looks wrong, {_SAVE_AS_UTF8}")
    return TextFile(text, encoding, notes=(note,))


def _oddities(text: str) -> int:
    """Counts what real words lack: capitals and signs in their middle, and letters that few languages use."""
    inside_a_word = r"(?<=[a-z])[À-ÖØ-Þ]|(?<=[A-Za-z])[^\w\x00-\x7f’–—…\xa0](?=[A-Za-z])"
    rare = r"[ŽŠŸƒˆ˜‡†‰‹›‚ˇ˘˙˚˝˛ı∂∏∑√∫◊ﬁﬂ]"
    return len(re.findall(f"{inside_a_word}|{rare}", text))
