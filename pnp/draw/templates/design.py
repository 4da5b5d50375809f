"""A template made ready to paint: inheritance applied, and each layer knowing which fields it reads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from pnp.diagnostics import Finding, InputError, Place, suggest
from pnp.spec.model.document import Document, KeyPath
from pnp.spec.model.fields import field_key, quoted
from pnp.spec.model.layers import CONTENTS, Layer, Style
from pnp.spec.model.template_reads import names_quoted, names_tested, styles_open_to
from pnp.spec.model.templates import Template

MAX_REPEAT_DEPTH = 2


class Source(NamedTuple):
    """A template with the file that it was typed in, and that file's styles.

    `text_reads` are the fields that any text may read, through a style that it names.
    """

    name: str
    template: Template
    document: Document
    styles: Mapping[str, Style]
    text_reads: tuple[str, ...] = ()

    def parts(self) -> "Iterator[Part]":
        """Its own top layers, before any inheritance."""
        return _parts(self.template.layers, self, ("templates", self.name, "layers"))


@dataclass(frozen=True, eq=False)
class Part:
    """A layer in its final place. `children` stand in for the layer's own; `path` is where it was typed.

    `typed_keys` are the attributes given there. `is_bottom` says that the designer put nothing under it.
    """

    layer: Layer
    place: Place
    styles: Mapping[str, Style]
    children: "tuple[Part, ...]" = ()
    path: KeyPath = ()
    typed_keys: frozenset[str] = frozenset()
    is_bottom: bool = False
    text_reads: tuple[str, ...] = ()

    @property
    def own_reads(self) -> list[str]:
        """The fields that the layer and its styles quote or test."""
        looks = [self.layer, *(self.styles[name] for name in styles_open_to(self.styles, self.layer))]
        names = [name for look in looks for name in names_quoted(look)]
        return list(map(field_key, [*names, *(self.text_reads if self.layer.text else ())]))

    @cached_property
    def reads(self) -> tuple[str, ...]:
        """The fields that decide how it looks."""
        return tuple(
            dict.fromkeys([*self.own_reads, *(name for child in self.children for name in child.reads)])
        )

    @property
    def shows(self) -> list[str]:
        """The fields whose values a player can read from this layer itself."""
        typed = (self.layer.text, self.layer.image, self.layer.icon, self.layer.sequence)
        return [field_key(name) for text in typed for name in quoted(text or "")]

    @cached_property
    def repeat_depth(self) -> int:
        return (self.layer.sequence is not None) + max(
            (child.repeat_depth for child in self.children), default=0
        )

    @cached_property
    def tested(self) -> tuple[str, ...]:
        """The fields that decide which of its children show."""
        return tuple({field_key(name): None for child in self.children for name in names_tested(child.layer)})

    @cached_property
    def is_decoration(self) -> bool:
        """Whether many faces will have it alike, since it has no words or pictures of the item's own."""
        is_own = (
            quoted(self.layer.text or self.layer.image or "") or self.layer.paths or self.layer.avoid_paths
        )
        return not is_own and all(child.is_decoration for child in self.children)

    @cached_property
    def draws_paths(self) -> bool:
        """Whether the item's paths decide how it looks."""
        return bool(self.layer.paths or self.layer.avoid_paths) or any(
            child.draws_paths for child in self.children
        )

    def walk(self) -> "Iterator[Part]":
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True, eq=False)
class Design:
    """A template that is ready to paint."""

    root: Part
    defaults: Mapping[str, str]


def design_of(sources: Sequence[Source]) -> Design:
    """Applies a template's inheritance.

    `sources` starts with the template that extends no other. Raises InputError.
    """
    parts: list[Part] = []
    defaults: dict[str, str] = {}
    background = Part(Layer(), Place(), {})
    faults: list[Finding] = []
    for source in sources:
        path = ("templates", source.name)
        defaults |= source.template.defaults
        if source.template.background is not None:
            place = source.document.place((*path, "background"))
            background = Part(Layer(fill=source.template.background), place, {})
        inherited = {part.layer.name for top in parts for part in top.walk() if part.layer.name}
        for part in source.parts():
            if part.layer.name in inherited:
                parts = [_changed(old, part) for old in parts]
            elif part.layer.name and _draws_nothing(part.layer):
                message = f"there is no inherited layer called `{part.layer.name}` to change"
                faults.append(part.place.error("unknown-layer", message, suggest(part.layer.name, inherited)))
            else:
                parts.append(part)
    message, hint = (
        f"repeats are nested more than {MAX_REPEAT_DEPTH} deep here",
        "remove one `repeat` or `grid`",
    )
    faults += [
        top.place.error("too-large", message, hint) for top in parts if top.repeat_depth > MAX_REPEAT_DEPTH
    ]
    if faults:
        raise InputError(*faults)
    if not background.place.line:
        parts = [replace(part, is_bottom=not (index and part.place.line)) for index, part in enumerate(parts)]
    return Design(Part(Layer(), background.place, {}, _gathered([background, *parts])), defaults)


def _draws_nothing(layer: Layer) -> bool:
    return not (layer.contents or layer.style or layer.fill != "none" or layer.outline != "none")


def _parts(layers: Iterable[Layer], source: Source, path: KeyPath) -> Iterator[Part]:
    for index, layer in enumerate(layers):
        children = _parts(layer.children, source, (*path, index, *layer.contents))
        place, keys = source.document.place((*path, index)), frozenset(layer.model_fields_set)
        yield Part(
            layer, place, source.styles, tuple(children), (*path, index), keys, text_reads=source.text_reads
        )


def _changed(old: Part, change: Part) -> Part:
    if old.layer.name != change.layer.name:
        return replace(old, children=tuple(_changed(child, change) for child in old.children))
    given = {key: getattr(change.layer, key) for key in change.layer.model_fields_set}
    has_content = bool(change.layer.contents)
    if "repeat" in given or "grid" in given:
        given = {"repeat": None, "grid": None} | given
    layer = old.layer.model_copy(update=dict.fromkeys(CONTENTS) | given if has_content else given)
    children = change.children if has_content else old.children
    return replace(change, layer=layer, styles={**old.styles, **change.styles}, children=children)


def _gathered(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Makes one group of each run of decoration, which is then drawn and stored once."""
    gathered: list[Part] = []
    for is_decoration, run in groupby(parts, lambda part: part.is_decoration):
        alike = tuple(run)
        gathered += [Part(Layer(), alike[0].place, {}, alike)] if is_decoration else alike
    return tuple(gathered)
