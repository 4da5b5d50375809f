"""Gathers the findings that many items share into one message that lists their rows."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from pnp.diagnostics import Finding, listed

_FEWEST_GATHERED = 3
_MAX_NAMES_LISTED = 4
_MAX_ROWS_LISTED = 30


def gathered(findings: Iterable[Finding]) -> list[Finding]:
    """The findings in their order, with one in place of each cause that several items or lines share."""
    by_cause: dict[Hashable, list[Finding]] = {}
    causes = {finding: _cause(finding) for finding in findings}
    for finding, cause in causes.items():
        by_cause.setdefault(cause, []).append(finding)
    kept = []
    for finding, cause in causes.items():
        if len(alike := by_cause[cause]) < _FEWEST_GATHERED:
            kept.append(finding)
        elif finding is alike[0]:
            kept.append(_as_one(alike))
    return kept


def _cause(finding: Finding) -> Hashable:
    """What a finding says without the names of its item and that item's picture, or the picture's figures."""
    if finding.evidence:  # Scripts read each one's.
        return finding
    words = f"{finding.message}\n{finding.hint}"
    if subject := finding.subject:
        for picture in (value for value in subject.values if "." in value and f"`{value}`" in words):
            words = re.sub(r"\d+", "", words.replace(f"`{picture}`", "")) if _is_file(picture) else words
        words = words.replace(f"`{subject.name[:60]}`", "").replace(f"`{subject.name}`", "")
    return finding.code, finding.severity, finding.file, words


def _is_file(value: str) -> bool:
    return re.search(r"\.[A-Za-z]{3,4}$", value) is not None


def _as_one(alike: Sequence[Finding]) -> Finding:
    first, subjects = alike[0], [subject for finding in alike if (subject := finding.subject)]
    names = list(dict.fromkeys(subject.name for subject in subjects))
    lines = sorted({finding.line for finding in alike if finding.line})
    message = first.message
    if others := names[1:]:
        message += f"; the same goes for {_some([f'`{name[:60]}`' for name in others], _MAX_NAMES_LISTED)}"
    if lines[1:]:
        unit = "rows" if subjects and subjects[0].is_row else "lines"
        message += f" ({unit} {_some(lines, _MAX_ROWS_LISTED)})"
    return replace(first, message=message, evidence={"items": names, "lines": lines})


def _some(things: Sequence[object], most: int) -> str:
    return listed([*things[:most], f"{len(things) - most:,} more"] if things[most + 1 :] else things)
