"""Sets, adds or removes one value in YAML text, and leaves its comments and layout as they were."""

import json
import re
from difflib import SequenceMatcher
from typing import Any

from pnp.diagnostics import InputError
from pnp.spec.editing.changes import REMOVED, with_value
from pnp.spec.model.document import KeyPath
from pnp.spec.reading.yaml_tree import Tree, parse_yaml

_Splice = tuple[int, int, str]
"""The first and last character to replace, and their replacement."""
_BETWEEN_ENTRIES = re.compile(r"(?:[\s,]|#[^\r\n]*)*")


def with_yaml_value(text: str, path: KeyPath, value: Any) -> str | None:
    """The text with one value set, added or REMOVED, or None where another would change with it."""
    tree = parse_yaml(text, None)
    wanted = with_value(tree.data, path, value)
    old, parent = _value_at(tree.data, path), _value_at(tree.data, path[:-1])
    if wanted == tree.data or (value is REMOVED and path[-1] not in (parent or ())):
        return text
    if value is REMOVED and len(parent) == 1:
        return with_yaml_value(text, path[:-1], {})
    start, end = tree.spans.get(path, (0, 0))
    is_spread = "\n" in text[start:end] or text[start : start + 1] not in "[{*"
    try:
        if value is REMOVED:
            edited = _spliced(text, _removal(text, tree, path))
        elif old and value and type(old) is type(value) is not str and is_spread:
            edited = _entry_by_entry(text, path, old, value)
        else:
            edited = _spliced(text, _setting(text, tree, path, value))
        return edited if parse_yaml(edited, None).data == wanted else None
    except (InputError, LookupError):  # The value comes from an alias or a merge, and has no text here.
        return None


def _value_at(data: Any, path: KeyPath) -> Any:
    for key in path:
        data = (
            data.get(key)
            if isinstance(data, dict)
            else data[key]
            if isinstance(data, list) and isinstance(key, int)
            else None
        )
    return data


def _spliced(text: str, splice: _Splice) -> str:
    start, end, new = splice
    return text[:start] + new + text[end:]


def _entry_by_entry(text: str, path: KeyPath, old: Any, new: Any) -> str:
    """Entries that stay keep their lines, and so their comments."""
    if isinstance(old, dict):
        for key, value in (new | dict.fromkeys(old.keys() - new.keys(), REMOVED)).items():
            text = with_yaml_value(text, (*path, key), value) or text
        return text
    runs = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False).get_opcodes()
    for _, start, end, new_start, new_end in reversed(runs):
        values, kept = new[new_start:new_end], min(end - start, new_end - new_start)
        for at in reversed(range(start + kept, end)):
            text = _spliced(text, _removal(text, parse_yaml(text, None), (*path, at)))
        for value in reversed(values[kept:]):
            text = _spliced(text, _insertion(text, parse_yaml(text, None), path, start + kept, value))
        for at, value in enumerate(values[:kept], start):
            text = with_yaml_value(text, (*path, at), value) or text
    return text


def _own_span(text: str, tree: Tree, path: KeyPath) -> tuple[int, int]:
    """Without its anchor, or the line ends that block text takes in."""
    start, end = tree.spans[path]
    anchor = re.match(r"&\S+\s+", text[start:end])
    start += anchor.end() if anchor else 0
    return start, start + len(text[start:end].rstrip())


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _line_end(text: str, at: int) -> int:
    return at + len(re.split("[\r\n]", text[at:], maxsplit=1)[0])


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _setting(text: str, tree: Tree, path: KeyPath, value: Any) -> _Splice:
    depth = next(depth for depth in range(len(path), -1, -1) if path[:depth] in tree.spans)
    start, end = _own_span(text, tree, path[:depth])
    old, missing = text[start:end], path[depth:]
    if not missing or old in ("", "~", "null"):
        new = flow_text(with_value(None, missing, value))
        return start, end, f" {new}" if text[start - 1] == ":" else new
    entry = f"{flow_text(str(missing[0]))}: {flow_text(with_value(None, missing[1:], value))}"
    if old.startswith("*"):
        return start, end, f"{{<<: {old}, {entry}}}"
    if old.startswith("{"):
        ends = [span[1] for inner, span in tree.spans.items() if inner[:-1] == path[:depth] and inner]
        if ends and isinstance(value, dict):  # A new item comes last, and a new field first.
            return max(ends), max(ends), f", {entry}"
        return start + 1, start + 1, f"{entry}, " if ends else entry
    indent, end = re.sub(r"\S", " ", text[_line_start(text, start) : start]), _line_end(text, end)
    return end, end, f"{_newline(text)}{indent}{entry}"


def _insertion(text: str, tree: Tree, path: KeyPath, at: int, value: Any) -> _Splice:
    start, end = _own_span(text, tree, (*path, max(at - 1, 0)))
    first, new = _own_span(text, tree, path)[0], flow_text(value)
    if text[first] == "[":
        return (end, end, f", {new}") if at else (start, start, f"{new}, ")
    line = text[_line_start(text, first) : first] + f"- {new}"
    place = _line_end(text, end) if at else _line_start(text, start)
    return place, place, _newline(text) + line if at else line + _newline(text)


def _removal(text: str, tree: Tree, path: KeyPath) -> _Splice:
    """A comment on the entry's own line goes with it. Those on other lines stay."""
    opening, end = _own_span(text, tree, path[:-1])[0], _own_span(text, tree, path)[1]
    fellows = (_own_span(text, tree, inner)[1] for inner in tree.spans if inner and inner[:-1] == path[:-1])
    is_flow = text[opening] in "[{"
    before = max((other for other in fellows if other < end), default=opening + is_flow)
    gap = _BETWEEN_ENTRIES.match(text, before)
    start = gap.end() if gap else before
    has_its_line = not text[_line_start(text, start) : start].strip()
    if has_its_line and _BETWEEN_ENTRIES.fullmatch(text[end : _line_end(text, end)]):
        return _line_start(text, start), _line_end(text, end) + len(_newline(text)), ""
    if comma := re.match(r" *, *", text[end:]):
        return start, end + comma.end(), ""
    return (start if "#" in text[before:start] else before), end, ""


def flow_text(value: Any) -> str:
    """The value as YAML on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow_text(key)}: {flow_text(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow_text, value)) + "]"
    if value is None:
        return "null"
    is_plain = re.fullmatch(r"\w([\w .%/-]*[\w%.])?", value) and value != "null"
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)
