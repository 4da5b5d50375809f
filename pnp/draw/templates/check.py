"""Finds the values that a template cannot use, before anything is drawn, so that all are told at once."""

from collections.abc import Callable, Iterator

from pnp.diagnostics import Finding, suggest
from pnp.draw.art import palette
from pnp.draw.geometry import Box
from pnp.draw.templates.content import Content, blame
from pnp.draw.templates.copies import Facts, copies_of
from pnp.draw.templates.design import Design, Part
from pnp.draw.templates.looks import PLAIN, Looks, is_shown
from pnp.spec.model.expressions import is_derived
from pnp.spec.model.fields import Fields, expressions_in
from pnp.spec.model.paints import parse_fill, parse_halo, parse_paint, parse_shadow
from pnp.spec.model.values import BadValue, Colour
from pnp.spec.reading.assets import BadAsset

MAX_COPIES = 10_000
_PAINTS: dict[str, Callable[[str], object]] = {
    "colour": parse_fill,
    "fill": parse_fill,
    "outline": parse_paint,
    "path_edge": parse_paint,
    "shadow": parse_shadow,
    "text_shadow": parse_shadow,
    "text_outline": parse_halo,
}
PALETTE_FACTS = {
    f"palette.{name.lower()}": str(colour)
    for name, colour in vars(palette).items()
    if isinstance(colour, Colour)
}


def design_faults(design: Design) -> Iterator[Finding]:
    for part in design.root.walk():
        for name in part.own_reads:
            if name.startswith("palette.") and name not in PALETTE_FACTS and not is_derived(name):
                message = f"there is no colour `{name}`"
                yield part.place.error("unknown-field", message, suggest(name, PALETTE_FACTS))


class Checker:
    """Tries a design's layers with each item's values. What has passed once is not tried again."""

    def __init__(self, design: Design, content: Content) -> None:
        self._root, self._content, self._looks = design.root, content, Looks()
        self._deciding = {part: _deciding_fields(part) for part in design.root.walk()}
        self._passed: set[tuple[object, ...]] = set()

    def faults(self, fields: Fields) -> list[Finding]:
        return self._faults(self._root, fields, 1)

    def key(self, fields: Fields) -> tuple[str, ...]:
        """The same for faces that differ only in their words."""
        return tuple(map(fields.__getitem__, self._deciding[self._root]))

    def _faults(self, part: Part, fields: Fields, times: int) -> list[Finding]:
        """`times` is how often the layers around it are drawn."""
        key = (part, times, *map(fields.__getitem__, self._deciding[part]))
        if key in self._passed:
            return []
        faults = self._shown_faults(part, fields, times) if is_shown(part, fields) else []
        if not faults:
            self._passed.add(key)
        return faults

    def _shown_faults(self, part: Part, fields: Fields, times: int) -> list[Finding]:
        if (sequence := part.layer.sequence) is None:
            return self._copy_faults(part, fields, times)
        copies: list[Facts] = []

        def count(text: str) -> None:
            copies.extend(facts for facts, _ in copies_of(part.layer, text, Box(0, 0, 1, 1), PLAIN))
            if times * len(copies) > MAX_COPIES:
                cause = f"it would be drawn {times * len(copies):,} times on one face"
                raise BadValue(cause, f"the most is {MAX_COPIES:,}")

        if faults := _tried(part, sequence, count, fields):
            return faults
        each = (self._copy_faults(part, fields.plus(facts), times * len(copies)) for facts in copies)
        return next(filter(None, each), [])

    def _copy_faults(self, part: Part, fields: Fields, times: int) -> list[Finding]:
        layer = part.layer
        if faults := _tried(
            part, " ".join(layer.style), lambda _: self._looks.of(part, PLAIN, fields), fields
        ):
            return faults
        look = self._looks.of(part, PLAIN, fields)
        for key, read in _PAINTS.items():
            if "{" in (typed := getattr(look, key)):
                faults += _tried(part, typed, read, fields)
        faults += _tried(part, layer.icon or "", self._content.icons.require, fields)
        faults += _tried(part, layer.image or "", self._content.pictures.aspect, fields)
        faults += _tried(part, _sums_in(layer.text or ""), str, fields)
        return faults + [fault for child in part.children for fault in self._faults(child, fields, times)]


def _sums_in(text: str) -> str:
    """The only part of a text that can be unusable."""
    return "".join(f"{{{expression}}}" for expression in expressions_in(text) if is_derived(expression))


def _deciding_fields(part: Part) -> tuple[str, ...]:
    """A layer need not be tried again because its words differ."""
    bare = Part(
        part.layer.model_copy(update={"text": _sums_in(part.layer.text or "")}), part.place, part.styles
    )
    return tuple({*bare.reads, *(name for child in part.children for name in _deciding_fields(child))})


def _tried(part: Part, typed: str, read: Callable[[str], object], fields: Fields) -> list[Finding]:
    try:
        if (value := fields.fill(typed)).strip():
            read(value)
    except (BadValue, BadAsset) as fault:
        place, what = blame(part, typed, fields)
        code = fault.code if isinstance(fault, BadAsset) else "bad-value"
        return [place.error(code, f"{what}: {fault.cause}", fault.hint)]
    return []
