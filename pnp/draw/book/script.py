"""Reads a rulebook's source: fills in its `{values}`, follows each `{if}` and repeats each `{each}`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from pnp.diagnostics import Finding, Place, suggest
from pnp.draw.book.repeats import ITEM, Line, repeated
from pnp.draw.templates.misspellings import setting_slips
from pnp.spec.model.conditions import parse_condition
from pnp.spec.model.expressions import BadExpression, UnknownName, evaluate
from pnp.spec.model.fields import Fields, field_key, spec_value
from pnp.spec.model.game import Game
from pnp.spec.model.replacements import replacer
from pnp.spec.model.values import BadValue

COMPONENT_LIST = "![](components:)"
"""What `{components}` becomes, for the figure maker to find."""
MAX_FILLED_LENGTH = 1_000_000

_TOKEN = re.compile(r"\\.|(`+)[^`\n]{1,500}\1|\{([^{}\n]*)\}")
_FENCE = re.compile(r"[\s>]*(`{3,}+(?!.*`)|~{3,})(.*)")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|~&!]|^[-+=]|(?<=\d)[.)](?= |$)")
_ADDRESS = re.compile(r"(\]\([^()]*\))")
_ONLY_A_PREFIX = re.compile(r"[\s>]*")


@dataclass
class Script:
    """Plain Markdown, and for each of its lines the place that it came from."""

    lines: list[str] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    faults: list[Finding] = field(default_factory=list)

    def fault(self, place: Place, cause: str, hint: str, code: str = "bad-rulebook") -> None:
        self.faults.append(place.error(code, cause, hint))


@dataclass
class _Branch:
    place: Place
    holds: bool
    has_else: bool = False


def read_script(text: str, file: str, game: Game, facts: Mapping[str, str]) -> Script:
    reader = _Reader(game, facts)
    fence = ""  # What opened the block of code that this line is in.
    lines = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        marker = _FENCE.match(line)
        lines.append(Line(line, Place(file, number, line.strip()[:200]), as_typed=bool(fence or marker)))
        if marker and not fence:
            fence = marker[1]
        elif marker and marker[1].startswith(fence) and not marker[2].strip():
            fence = ""
    for repeat in repeated(lines, game, reader.script.faults):
        reader.item = repeat.item
        reader.read(repeat.text, repeat.place, repeat.as_typed)
    for branch in reader.branches:
        reader.script.fault(branch.place, "this `{if}` is never closed", "add `{end}` where it should stop")
    return reader.script


class _Reader:
    def __init__(self, game: Game, facts: Mapping[str, str]) -> None:
        self._game = game
        self._facts = {field_key(side): game.side_title(side) for side in game.sides}
        self._facts |= {field_key(name): value for name, value in facts.items()}
        self._filled_length, self._replaced = 0, replacer(game.replace)
        self.script = Script()
        self.branches: list[_Branch] = []
        self.item: Fields | None = None

    @property
    def _is_shown(self) -> bool:
        return all(branch.holds for branch in self.branches)

    def read(self, line: str, place: Place, as_typed: bool) -> None:
        """A line that its conditions leave empty is dropped, so that it does not part a list or a table."""
        kept, position, is_conditional = [], 0, not self._is_shown
        for token in () if as_typed else _TOKEN.finditer(line):
            if token[2] is None:
                continue
            kept.append(line[position : token.start()] if self._is_shown else "")
            position = token.end()
            if self._follows_branch(token[2].strip(), place):
                is_conditional = True
            elif (value := self._quoted(token[2].strip(), place)) and self._is_shown:
                kept.append(value)
        text = "".join(kept) + (line[position:] if self._is_shown else "")
        if not (is_conditional and _ONLY_A_PREFIX.fullmatch(text)):
            self.script.lines.append(text if as_typed else self._replaced_outside_links(text))
            self.script.places.append(place)

    def _replaced_outside_links(self, text: str) -> str:
        pieces = _ADDRESS.split(text)
        return "".join(piece if index % 2 else self._replaced(piece) for index, piece in enumerate(pieces))

    def _follows_branch(self, words: str, place: Place) -> bool:
        if words.split()[:1] == ["if"]:
            self.branches.append(_Branch(place, self._holds(words[2:].strip(), place)))
        elif words not in ("else", "end"):
            return False
        elif not self.branches or (words == "else" and self.branches[-1].has_else):
            self.script.fault(
                place, f"this `{{{words}}}` has no `{{if}}`", "remove it, or add `{if ...}` before it"
            )
        elif words == "else":
            self.branches[-1].holds, self.branches[-1].has_else = not self.branches[-1].holds, True
        else:
            self.branches.pop()
        return True

    def _holds(self, words: str, place: Place) -> bool:
        try:
            condition = parse_condition(words)
        except BadValue:
            hint = "write one such as `{if rules.hand > 2}` or `{if rules.mode = quick}`"
            self.script.fault(place, f"`{words}` is not a condition", hint)
            return False
        if condition.test in ("=", "!="):  # Braces cannot nest, so a path needs none.
            choices = (f"{{{c}}}" if "." in c and self._named(c) else c for c in condition.choices)
            condition = condition._replace(choices=tuple(choices))
        self.script.faults += setting_slips(self._game, condition, place)
        return condition.is_met(lambda expression: self._value(expression, place))

    def _quoted(self, name: str, place: Place) -> str:
        """A value is text, whatever signs it holds."""
        if name == "components":
            return COMPONENT_LIST
        if (symbol := f"{{{name}}}") in self._game.replace and self._named(name) is None:
            return symbol
        value = self._value(name, place)
        was_within_limit = self._filled_length <= MAX_FILLED_LENGTH
        self._filled_length += len(value)
        if self._filled_length <= MAX_FILLED_LENGTH:
            return _MARKDOWN_SIGNS.sub(r"\\\g<0>", " ".join(value.split()))
        if was_within_limit:
            self.script.fault(
                place,
                f"the values quoted come to over {MAX_FILLED_LENGTH:,} characters",
                "quote fewer",
                "too-large",
            )
        return ""

    def _value(self, expression: str, place: Place) -> str:
        try:
            return evaluate(expression, self._named, self._game.lookups)
        except UnknownName as fault:
            hint = suggest(fault.name, [*self._facts, "components", *_value_names(self._game)])
            cause, hint = f"the spec has no value `{fault.name}`", f"{hint} (for a plain brace, type `\\{{`)"
            self.script.fault(place, cause, hint, "unknown-field")
        except BadExpression as fault:
            if self._is_shown:
                self.script.fault(place, fault.cause, fault.hint)
        return ""

    def _named(self, name: str) -> str | None:
        component, _, last = name.rpartition(".")
        if component == ITEM and self.item is not None:
            # A sum or a filter is tried as a whole name first, and must not pass for a blank field.
            return self.item[last] if last.isidentifier() else self.item[last] or None
        if last == "count" and component in self._game.components:
            return str(self._game.piece_count(component))
        value = self._facts.get(field_key(name))
        return spec_value(self._game, name) if value is None else value


def _value_names(game: Game) -> Iterator[str]:
    """The likely ones, for a hint."""
    yield from ("title", "subtitle", "credit", "cell")
    yield from _names_in(game.rules, "rules") if game.rules else ()
    for name, component in game.components.items():
        yield f"{name}.count"
        yield from (f"{name}.{key}" for key in ("columns", "rows") if hasattr(component, key))
        for key, item in list(game.items(name).items())[:50]:
            yield from (f"{name}.{key}.{item_field}" for item_field in ("count", *item.fields))


def _names_in(model: BaseModel, path: str) -> Iterator[str]:
    for key, value in model:
        yield from _names_in(value, f"{path}.{key}") if isinstance(value, BaseModel) else (f"{path}.{key}",)
