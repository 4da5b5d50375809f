"""Finds the values that a template cannot use, before anything is drawn, so that all are told at once."""

from collections.abc import Callable, Iterator

from pnp.diagnostics import Finding, suggest
from pnp.draw.art import palette
from pnp.draw.templates.content import Content, blame
from pnp.draw.templates.design import Design, Part
from pnp.draw.templates.looks import PLAIN, Looks, is_shown
from pnp.spec.model.fields import Fields
from pnp.spec.model.layers import parse_paint, parse_repeats
from pnp.spec.model.values import BadValue, Colour
from pnp.spec.reading.assets import BadAsset

PALETTE_FACTS = {
    f"palette.{name.lower()}": str(colour)
    for name, colour in vars(palette).items()
    if isinstance(colour, Colour)
}


def design_faults(design: Design) -> Iterator[Finding]:
    for part in design.root.walk():
        for name in part.own_reads:
            if name.startswith("palette.") and name not in PALETTE_FACTS:
                message = f"there is no colour `{name}`"
                yield part.place.error("unknown-field", message, suggest(name, PALETTE_FACTS))


class Checker:
    def __init__(self, design: Design, content: Content) -> None:
        self._root, self._content, self._looks = design.root, content, Looks()
        self._deciding = {part: _deciding_fields(part) for part in design.root.walk()}
        self._passed: set[tuple[object, ...]] = set()

    def faults(self, fields: Fields) -> list[Finding]:
        return self._faults(self._root, fields)

    def key(self, fields: Fields) -> tuple[str, ...]:
        """The same for faces that differ only in their words."""
        return tuple(map(fields.__getitem__, self._deciding[self._root]))

    def _faults(self, part: Part, fields: Fields) -> list[Finding]:
        key = (part, *map(fields.__getitem__, self._deciding[part]))
        if key in self._passed:
            return []
        faults = self._shown_faults(part, fields) if is_shown(part, fields) else []
        if not faults:
            self._passed.add(key)
        return faults

    def _shown_faults(self, part: Part, fields: Fields) -> list[Finding]:
        if part.layer.repeat is None:
            return self._copy_faults(part, fields)
        if faults := _tried(part, part.layer.repeat, parse_repeats, fields):
            return faults
        numbers = range(1, parse_repeats(fields.fill(part.layer.repeat)) + 1)
        return [fault for n in numbers for fault in self._copy_faults(part, fields.plus("n", str(n)))]

    def _copy_faults(self, part: Part, fields: Fields) -> list[Finding]:
        layer = part.layer
        if faults := _tried(
            part, " ".join(layer.style), lambda _: self._looks.of(part, PLAIN, fields), fields
        ):
            return faults
        look = self._looks.of(part, PLAIN, fields)
        for paint in (look.colour, look.fill, look.outline, look.path_edge):
            faults += _tried(part, paint, parse_paint, fields)
        faults += _tried(part, layer.icon or "", self._content.icons.require, fields)
        faults += _tried(part, layer.image or "", self._content.pictures.aspect, fields)
        return faults + [fault for child in part.children for fault in self._faults(child, fields)]


def _deciding_fields(part: Part) -> tuple[str, ...]:
    """Text is never unusable, so a layer need not be tried again because its words differ."""
    bare = Part(part.layer.model_copy(update={"text": None}), part.place, part.styles)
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
