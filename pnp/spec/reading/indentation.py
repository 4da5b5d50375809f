"""Finds the line whose indentation is a slip, by trying the parser on the text with that line moved."""

import re
from collections import Counter
from dataclasses import replace

import yaml

from pnp.diagnostics import Finding, Place, counted

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ENTRY = re.compile(r" *(- |-$|[^\s#:{\[][^:]{0,100}:( |$))")
_LINES_BEFORE, _LINES_AFTER = 4, 30
_MAX_SPACES_OFF = 3
_MAX_CHARACTERS_TRIED = 50_000


def misaligned(lines: list[str], fault_line: int, block_line: int) -> tuple[int, int] | None:
    """The index of the line to move, and the indent that it should have.

    The parser stopped at `fault_line`, in a block that starts at `block_line`. The slip may be earlier.
    """
    entries = [index for index in range(fault_line + 1) if _ENTRY.match(lines[index])]
    suspects = dict.fromkeys([*reversed(entries[-_LINES_BEFORE:]), *({block_line} & set(entries))])
    first = min(suspects, default=0)
    start = max((index for index in entries if index < first and not _indent(lines[index])), default=0)
    tried = lines[start : fault_line + _LINES_AFTER]
    if sum(map(len, tried)) > _MAX_CHARACTERS_TRIED:
        return None
    usual = Counter(_indent(line) for line in lines if _ENTRY.match(line))
    moves = []
    for index in suspects:
        old = _indent(lines[index])
        for new in (indent for indent in usual if 0 < abs(indent - old) <= _MAX_SPACES_OFF):
            moved = [*tried[: index - start], " " * new + lines[index][old:], *tried[index - start + 1 :]]
            if (reached := start + _lines_parsed(moved, index - start)) > fault_line:
                moves.append(((reached, -usual[old], -abs(new - old), _fit(lines, index, new)), index, new))
    return max(moves)[1:] if moves else None


def indent_fault(place: Place, line: str, wanted: int) -> Finding:
    has = _indent(line)
    message = f"this line is indented by {counted(has, 'space')}, and the keys beside it by {wanted}"
    change = f"{'add' if wanted > has else 'remove'} {counted(abs(wanted - has), 'space')}"
    shown = replace(place, excerpt="·" * has + place.excerpt)
    return shown.error("bad-yaml", message, f"line it up with the keys beside it: {change}")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _fit(lines: list[str], index: int, indent: int) -> tuple[bool, int, int]:
    """Ranks an indent for a line: the next entry agrees with it; lines there have like keys; it is deep."""
    following = next((line for line in lines[index + 1 :] if _ENTRY.match(line)), "")
    opens_a_block = lines[index].partition(" #")[0].rstrip().endswith(":")
    agrees = _indent(following) > indent if opens_a_block else _indent(following) <= indent
    keys, near = _keys(lines[index]), lines[max(0, index - _LINES_AFTER) : index + _LINES_AFTER]
    return agrees, sum(bool(keys & _keys(line)) for line in near if _indent(line) == indent), indent


def _keys(line: str) -> set[tuple[bool, str]]:
    """Each key in a line, and whether it is the first."""
    return {(not number, key) for number, key in enumerate(re.findall(r"([\w-]+):", line[:200]))}


def _lines_parsed(lines: list[str], moved: int) -> int:
    """How far the parser gets. Nowhere, if the moved line has only become part of the text above it."""
    reached, starts_an_entry = len(lines) + 1, False
    try:
        for event in yaml.parse("\n".join(lines), LOADER):
            starts_an_entry |= (
                isinstance(event, yaml.ScalarEvent) and getattr(event.start_mark, "line", 0) == moved
            )
    except yaml.YAMLError as error:
        reached = mark.line if (mark := getattr(error, "problem_mark", None)) else 0
    return reached if starts_an_entry else 0
