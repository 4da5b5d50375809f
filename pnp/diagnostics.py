"""How every stage reports: findings, the errors that carry them, and progress."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Severity = Literal["error", "warning", "note"]
Basis = Literal["proved", "estimated"]

TYPO_LIKENESS = 0.75
"""How like a known name an unknown one must be to count as a slip, where it may well be meant."""
_PLURAL = r".+[^sui]s|.*(?<!a)men|.*folk|people|children|mice|geese|dice|police"
_ONLY_LOOKS_PLURAL = r"atlas|athens|chaos|charles|hades|hercules|hermes|james|lucas|mars|texas|thomas|wales"


@dataclass(frozen=True, slots=True)
class Subject:
    """The item that a finding is about, so that many with one cause can be told as one."""

    name: str
    is_row: bool
    values: Iterable[str] = field(compare=False)


@dataclass(frozen=True, slots=True)
class Finding:
    """One error, warning or note: its cause (`message`), where it is, and what to do (`hint`).

    `gist` is the message in a few words, where it has a short form. `page_hint` takes the place of a `hint`
    that speaks of the command line, for somebody in the studio.
    """

    code: str
    severity: Severity
    message: str
    file: str | None = None
    line: int | None = None
    hint: str = ""
    excerpt: str = ""
    basis: Basis = "proved"
    evidence: Mapping[str, Any] = field(default_factory=dict, hash=False)
    gist: str = ""
    page_hint: str = ""
    subject: Subject | None = field(default=None, compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            "file": self.file,
            "line": self.line,
            "hint": self.hint,
            "basis": self.basis,
            "evidence": dict(self.evidence),
        }

    def __str__(self) -> str:
        where = "".join(f"{part}:" for part in (self.file, self.line) if part)
        lines = [f"{where} {self.severity}: {self.message} [{self.code}]".lstrip()]
        if self.excerpt:
            is_option = self.excerpt.startswith("--") or not self.line
            lines.append(f"  {'' if is_option else self.line:>4} | {self.excerpt}")
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(lines)


@dataclass(frozen=True, slots=True)
class Place:
    """Where a value was typed. `excerpt` is that line, or the option that overrode it."""

    file: str | None = None
    line: int | None = None
    excerpt: str = ""
    subject: Subject | None = field(default=None, compare=False, repr=False)

    def finding(
        self,
        severity: Severity,
        code: str,
        message: str,
        hint: str,
        *,
        basis: Basis = "proved",
        evidence: Mapping[str, Any] | None = None,
        gist: str = "",
        page_hint: str = "",
    ) -> Finding:
        where, subject = (self.file, self.line), self.subject
        return Finding(
            code,
            severity,
            message,
            *where,
            hint,
            self.excerpt,
            basis,
            evidence or {},
            gist,
            page_hint,
            subject,
        )

    def error(self, code: str, message: str, hint: str, *, page_hint: str = "") -> Finding:
        return self.finding("error", code, message, hint, page_hint=page_hint)

    def warning(self, code: str, message: str, hint: str, *, page_hint: str = "") -> Finding:
        return self.finding("warning", code, message, hint, page_hint=page_hint)


NOWHERE = Place()


class PnpError(Exception):
    """A job stopped. `findings` says why."""

    exit_status = 2

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


class InputError(PnpError):
    """The input or the arguments cannot be used."""


class CheckError(PnpError):
    """The game was read, and fails a check."""

    exit_status = 1


def explained(error: Exception) -> PnpError:
    """Any failure in the form that users see. They never get a traceback."""
    if isinstance(error, PnpError):
        return error
    if isinstance(error, OSError):
        place = Place(str(error.filename) if error.filename else None)
        hint = "check the path, its permissions and the room on the disk"
        return InputError(place.error("system-error", error.strerror or str(error), hint))
    message = f"pnp itself went wrong: {type(error).__name__}: {error}"
    hint = "please report this with your spec; set PNP_DEBUG=1 to see where it happened"
    return InputError(NOWHERE.error("internal-error", message, hint))


class Progress:
    """Hears how a long job is going. This one says nothing; the terminal and the studio subclass it."""

    def say(self, message: str) -> None:
        """Something that explains a wait."""

    def advance(self, task: str, done: int, total: int) -> None:
        """`done` of `total` steps of `task` are finished."""


SILENT = Progress()


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_lower_case = {name.lower(): name for name in known}
    matches = difflib.get_close_matches(word.lower()[:100], by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A hint for a name that is not among `known`: the likely one, or else the choices."""
    names = list(known)
    if match := closest(word, names):
        return f"did you mean `{match}`?"
    if not names:
        return "there are none to choose from"
    return "choose from " + ", ".join(f"`{name}`" for name in names[:20]) + (", ..." if names[20:] else "")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(things: Iterable[object]) -> str:
    """As in "a, b and c"."""
    words = list(map(str, things))
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def article(noun: str) -> str:
    """`a` or `an`. A lone letter is read by its name: an S-bend, a U-turn."""
    return "an" if re.match(r"[aefhilmnorsx](?![a-z])|(?!one|u(?![a-z]))[aeiou]", noun.lower()) else "a"


def with_article(noun: str) -> str:
    return f"{article(noun)} {noun}"


def possessive(name: str) -> str:
    return name + ("'" if name.endswith("s") else "'s")


def is_plural(name: str) -> bool:
    """A guess from the spelling, which takes `Reds` and `Men of Iron` for many, and `Paris` for one."""
    noun = "".join(re.split(r" (?:of|on|in|from) ", name.lower())[0].split()[-1:])
    return bool(re.fullmatch(_PLURAL, noun)) and not re.fullmatch(_ONLY_LOOKS_PLURAL, noun)


def does(subject: str, deed: str) -> str:
    """`Blue wins`, but `Reds win`. `deed` starts with a verb as a dictionary gives it."""
    verb, space, rest = deed.partition(" ")
    return f"{subject} {agreeing(subject, verb)}{space}{rest}"


def agreeing(subject: str, verb: str, are_many: bool | None = None) -> str:
    """The verb's present tense. `are_many` overrules the subject's spelling."""
    if is_plural(subject) if are_many is None else are_many:
        return "are" if verb == "be" else verb
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", verb) + "e" * verb.endswith(("s", "x", "z", "o", "ch", "sh"))
    return {"be": "is", "have": "has", "can": "can"}.get(verb, f"{stem}s")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]
