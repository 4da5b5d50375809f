"""YAML as plain data with positions.

`yaml.load` would turn `no` into False and `010` into 8, keep the last of two equal keys, and forget
every line. So the tree is built from the parser's events, and each scalar stays text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from pnp.diagnostics import Finding, InputError, Place
from pnp.spec.model.document import MAX_DEPTH, KeyPath
from pnp.spec.reading.indentation import LOADER
from pnp.spec.reading.text_files import without_fence
from pnp.spec.reading.yaml_errors import HEX_COLOUR, TOO_DEEP, explain, hash_fault

MAX_VALUES = 100_000
MAX_COPIED_CHARACTERS = 5_000_000
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_LOST_TEXT = re.compile(rf" {{1,70}}({HEX_COLOUR}|#\d)")
_BLANKS = ("", "~", "null")
_MERGE_KEY = "<<"


@dataclass
class Tree:
    """`spans` gives each value's first and last character; those inside an alias have none."""

    data: Any = None
    places: dict[KeyPath, Place] = field(default_factory=dict)
    spans: dict[KeyPath, tuple[int, int]] = field(default_factory=dict)
    faults: list[Finding] = field(default_factory=list)


def parse_yaml(text: str, file: str | None) -> Tree:
    """Raises InputError where the text is not YAML. Faults that leave it readable are in the Tree."""
    builder = _Builder(_with_plain_indents(without_fence(text)), file)
    try:
        return builder.build()
    except yaml.YAMLError as error:
        faults = builder.tree.faults
        if not any(fault.code == "needs-quotes" for fault in faults):  # Those explain it already.
            faults += explain(error, builder.lines, builder.place_of_line)
        raise InputError(*faults) from error


def _with_plain_indents(text: str) -> str:
    """Mends indents that can mean only one thing, a character for a character so that spans stay true."""
    text = re.sub(r"\x1a\Z", " ", text)  # Old Windows programs end a file so.
    if "\xa0" in text:
        text = re.sub(r"(?m)^[ \xa0]+", lambda indent: " " * len(indent[0]), text)
        text = re.sub(r"(?m)^([\w \t-]+:)\xa0", r"\1 ", text)
    if "\t" not in text:
        return text
    text = re.sub(r"(?m)^[ \t]+(?=#|\r?$)", lambda indent: " " * len(indent[0]), text)
    if re.search(r"(?m)^ +[^\s#]", text):
        return text
    return re.sub(r"(?m)^\t+", lambda indent: " " * len(indent[0]), text)


class _Builder:
    def __init__(self, text: str, file: str | None) -> None:
        self.text, self.file = text, file
        self.lines = _LINE_BREAK.split(text)
        self.tree = Tree()
        self.events: Iterator[Any] = yaml.parse(text, LOADER)
        self.anchors: dict[str, tuple[KeyPath, Any]] = {}
        self.line_places: dict[int, Place] = {}
        self.value_count = self.copied_characters = 0
        self.last_end = 0

    def build(self) -> Tree:
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                first = next(self.events)
                if self.tree.data is None:
                    self.tree.places[()] = self.place(first)
                    self.tree.data = self.value(first, ())
                elif getattr(first, "value", None) != "":
                    self.refuse(event, "bad-yaml", "a second document starts here", "remove the `---` line")
        return self.tree

    def place(self, event: Any) -> Place:
        index = event.start_mark.line
        return self.line_places.get(index) or self.place_of_line(index)

    def place_of_line(self, index: int) -> Place:
        index = min(index, len(self.lines) - 1)
        place = self.line_places[index] = Place(self.file, index + 1, self.lines[index][:300].strip())
        return place

    def refuse(self, event: Any, code: str, message: str, hint: str) -> None:
        raise InputError(*self.tree.faults, self.place(event).error(code, message, hint))

    def count(self, event: Any, path: KeyPath) -> None:
        self.value_count += 1
        if self.value_count > MAX_VALUES:
            message = f"this holds more than {MAX_VALUES:,} values once its aliases are written out"
            self.refuse(
                event, "too-large", message, "use fewer aliases, and a `table` for long lists of items"
            )
        if len(path) > MAX_DEPTH:
            self.refuse(event, "too-large", *TOO_DEEP)

    def value(self, event: Any, path: KeyPath) -> Any:
        self.count(event, path)
        start = event.start_mark.index
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, path)
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            self.tree.faults.append(
                self.place(event).error("bad-yaml", "a value cannot start with `!`", "put the text in quotes")
            )
        value: Any
        last: Any
        if isinstance(event, yaml.ScalarEvent):
            value, last = self.scalar(event), event
        elif isinstance(event, yaml.SequenceStartEvent):
            value, last = self.sequence(path)
        else:
            value, last = self.mapping(path)
        if last is event or event.flow_style:  # A block's own end mark runs on to the next key.
            self.last_end = last.end_mark.index
        self.tree.spans[path] = start, self.last_end
        if event.anchor:
            self.anchors[event.anchor] = path, value
        return value

    def alias(self, event: Any, path: KeyPath) -> Any:
        if event.anchor not in self.anchors:
            hint = f"put the text in quotes, or define `&{event.anchor}` above"
            self.refuse(event, "bad-yaml", f"`*{event.anchor}` refers to nothing", hint)
        self.last_end = event.end_mark.index
        self.tree.spans[path] = event.start_mark.index, self.last_end
        return self.copied(event, *self.anchors[event.anchor], path)

    def copied(self, event: Any, source: KeyPath, value: Any, path: KeyPath) -> Any:
        """Each use of an alias gets its own copy, so that `--set` changes just the one it names."""
        self.count(event, path)
        self.tree.places.setdefault(path, self.tree.places.get(source) or self.place(event))
        if isinstance(value, dict):
            return {key: self.copied(event, (*source, key), v, (*path, key)) for key, v in value.items()}
        if isinstance(value, list):
            return [self.copied(event, (*source, i), v, (*path, i)) for i, v in enumerate(value)]
        self.copied_characters += len(value or "")
        if self.copied_characters > MAX_COPIED_CHARACTERS:
            message = f"the aliases here stand for more than {MAX_COPIED_CHARACTERS:,} characters"
            self.refuse(event, "too-large", message, "use fewer aliases, and a template for shared text")
        return value

    def scalar(self, event: Any) -> str | None:
        text: str = event.value
        if event.style:
            return text
        lost_text = _LOST_TEXT.match(self.text, event.end_mark.index)
        if lost_text and not re.fullmatch(r"[-\d.]+\s*(\w\w|%)?", text):
            self.tree.faults.append(hash_fault(self.place(event), lost_text[1]))
        return None if text in _BLANKS else text

    def sequence(self, path: KeyPath) -> tuple[list[Any], Any]:
        values: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.tree.places[(*path, len(values))] = self.place(event)
            values.append(self.value(event, (*path, len(values))))
        return values, event

    def mapping(self, path: KeyPath) -> tuple[dict[str, Any], Any]:
        values: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                self.refuse(event, "bad-yaml", "a key must be plain text", "put the value in quotes")
            key, place = event.value, self.place(event)
            if key in values:
                message = (
                    f"`{key}` is given twice; the first is on line {self.tree.places[(*path, key)].line}"
                )
                self.tree.faults.append(place.error("duplicate-key", message, "remove or rename one of them"))
            self.tree.places[(*path, key)] = place
            value = self.value(next(self.events), (*path, key))
            if value is None and (fault := self.stray_key(event, values)):
                self.tree.faults.append(fault)
            else:
                values[key] = value
        if _MERGE_KEY in values:
            self.merge(values, path, event)
        return values, event

    def stray_key(self, key: Any, earlier: dict[str, Any]) -> Finding | None:
        """Inside { }, YAML takes any words that lack a `: ` for a key with no value."""
        if self.text[key.end_mark.index : key.end_mark.index + 20].lstrip(" ").startswith(":"):
            return None
        if re.match(r"[\w-]+:", key.value):
            hint = f"put a space after the colon: `{key.value.replace(':', ': ', 1)}`"
            return self.place(key).error("bad-yaml", f"`{key.value}` is read as one word", hint)
        if any(earlier.values()):
            message = f"a comma inside {{ }} ends the value, so `{key.value}` is cut off"
            return self.place(key).error("needs-quotes", message, "put text that holds commas in quotes")
        return None

    def merge(self, values: dict[str, Any], path: KeyPath, event: Any) -> None:
        merged, merge_path = values.pop(_MERGE_KEY), (*path, _MERGE_KEY)
        sources = enumerate(merged) if isinstance(merged, list) else [(None, merged)]
        for index, source in sources:
            if not isinstance(source, dict):
                fault = self.tree.places[merge_path].error(
                    "bad-yaml", "`<<` can only merge keys and values", "write `<<: *name`"
                )
                self.tree.faults.append(fault)
                continue
            source_path = merge_path if index is None else (*merge_path, index)
            for key, value in source.items():
                if key not in values:
                    values[key] = self.copied(event, (*source_path, key), value, (*path, key))
