"""The Game: a whole spec, checked and frozen."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field, InstanceOf
from pydantic.json_schema import SkipJsonSchema

from pnp.diagnostics import Finding, Place, Subject
from pnp.spec.model.art import ArtChoices
from pnp.spec.model.component_base import Item
from pnp.spec.model.components import Component
from pnp.spec.model.document import Document, Key
from pnp.spec.model.engine_schema import Rules
from pnp.spec.model.fields import field_key
from pnp.spec.model.printing import Printing
from pnp.spec.model.replacements import Lookup, Replacements
from pnp.spec.model.targets import Targets
from pnp.spec.model.templates import FontFiles, Style, Template
from pnp.spec.model.tuning import Tuning
from pnp.spec.model.values import (
    COLOUR_KEYS,
    ColourValue,
    LengthMm,
    MayBeBlank,
    OneOrMany,
    OptionalText,
    SpecModel,
    Text,
)

FORMAT = 1
Model = TypeVar("Model", bound=SpecModel)


class Side(SpecModel):
    """A player's look. Sides differ by emblem as well as colour, so that they read in grey."""

    colour: ColourValue = Field(validation_alias=COLOUR_KEYS)
    emblem: str
    """The name of an icon."""
    title: OptionalText = ""


# One for each seat. Their greys are at least 20 of 255 apart, and all are dark enough for white lettering.
_STANDARD_LOOKS = (
    ("#1f5f8b", "roundel"),
    ("#bd5a14", "diamond"),
    ("#0b5a22", "triangle"),
    ("#c062a6", "star"),
    ("#3a0f70", "square"),
    ("#121110", "moon"),
)


def standard_sides(names: Iterable[str]) -> dict[str, Side]:
    """Gives a colour and an emblem to each side of an engine, where the spec describes none."""
    return {
        name: Side.model_validate({"colour": colour, "emblem": emblem})
        for name, (colour, emblem) in zip(names, _STANDARD_LOOKS, strict=False)
    }


class Spec(SpecModel):
    """A game, as its YAML file describes it."""

    format: int
    """The version of the spec format: 1."""
    title: Text
    subtitle: OptionalText = ""
    credit: OptionalText = ""
    """Whose design it is."""
    cell_mm: LengthMm = Field(default=30.0, alias="cell")
    """The size of a board square, and so of a tile."""
    supply: Annotated[tuple[Text, ...], OneOrMany] = ()
    """What players need that is not printed."""
    sides: Annotated[dict[str, Side], MayBeBlank] = Field(default_factory=dict)
    components: dict[str, Annotated[Component, Field(discriminator="type")]]
    rules: Rules | None = None
    targets: Annotated[Targets, MayBeBlank] = Field(default_factory=Targets.model_construct)
    tune: Annotated[Tuning, MayBeBlank] = Field(default_factory=Tuning.model_construct)
    layouts: Annotated[dict[str, dict[str, Text | tuple[Text, ...]]], MayBeBlank] = Field(
        default_factory=dict
    )
    """Named set-ups, for `--layout`."""
    rulebook: str | None = None
    """A Markdown file beside the spec."""
    art: Annotated[ArtChoices, MayBeBlank] = Field(default_factory=ArtChoices.model_construct)
    templates: Annotated[dict[str, Template], MayBeBlank] = Field(default_factory=dict)
    styles: Annotated[dict[str, Style], MayBeBlank] = Field(default_factory=dict)
    lookups: Annotated[dict[str, Lookup], MayBeBlank] = Field(default_factory=dict)
    """Tables that turn one value into another, as in `{rarity|rarity-colour}`."""
    replace: Annotated[Replacements, MayBeBlank] = Field(default_factory=dict)
    """What to print in place of a sign or a word, such as an icon for an emoji."""
    fonts: Annotated[dict[str, FontFiles], MayBeBlank] = Field(default_factory=dict)
    printing: Annotated[Printing, MayBeBlank] = Field(default_factory=Printing.model_construct, alias="print")


@dataclass(frozen=True)
class Copy:
    """One physical piece. `key` names its item; `number` counts that item's copies from 1 within a side."""

    component: str
    key: str
    item: Item
    side: str | None
    number: int

    @property
    def name(self) -> str:
        return self.item.name or self.key


class Game(Spec):
    """A spec that was read without fault, with its tables taken in and its changes applied."""

    document: SkipJsonSchema[InstanceOf[Document]] = Field(repr=False)
    seats: tuple[str, ...] = ()
    """The side in each seat, from the first to move. `sides` holds just these."""

    @property
    def name(self) -> str:
        """The spec's folder, or the spreadsheet without its suffix."""
        return self.document.name

    @property
    def file(self) -> Path:
        return self.document.file

    @property
    def folder(self) -> Path:
        return self.document.folder

    @property
    def notes(self) -> tuple[Finding, ...]:
        """Warnings and notes from reading it, such as how each column of a table was understood."""
        return tuple(self.document.notes)

    @cached_property
    def field_keys(self) -> frozenset[str]:
        """The `field_key` of every field that any item or template has."""
        items = (item for component in self.components.values() for item in component.items.values())
        names = {name for item in items for name in item.fields}
        return frozenset(map(field_key, names.union(*(t.defaults for t in self.templates.values()))))

    def place(self, *path: Key) -> Place:
        """Where the value at this YAML path was typed, or else the nearest value around it."""
        return self.document.place(path)

    def item_place(self, component: str, key: str, *path: Key) -> Place:
        """Where an item, or a value of it, was typed. `gathered` can join findings from such places."""
        owner, item = self.item_owner(component), self.item(component, key)
        place = self.place("components", owner, "items", key, *path)
        subject = Subject(
            item.name or key, self.components[owner].table is not None, tuple(item.fields.values())
        )
        return Place(place.file, place.line, place.excerpt, subject)

    def named(self, role: str) -> str:
        """What this spec calls the component that the rules know as `role`."""
        return next((name for name, component in self.components.items() if component.acts_as == role), role)

    def item_owner(self, component: str) -> str:
        """The component that lists this one's items."""
        return self.components[component].items_from or component

    def items(self, component: str) -> Mapping[str, Item]:
        """A component's items, following `items_from`. One that lists none is a single piece."""
        owner = self.item_owner(component)
        return self.components[owner].items or {component: Item()}

    def item(self, component: str, key: str) -> Item:
        """A plain one where the rules name a piece that the spec does not print."""
        return (self.items(component).get(key) if component in self.components else None) or Item()

    def sides_of(self, component: str) -> tuple[str | None, ...]:
        per_side = any(self.components[name].per_side for name in (component, self.item_owner(component)))
        return tuple(self.sides) if per_side else (None,)

    def copies(self, component: str) -> Iterator[Copy]:
        for side in self.sides_of(component):
            for key, item in self.items(component).items():
                for number in range(1, item.count + 1) if item.is_for(side) else ():
                    yield Copy(component, key, item, side, number)

    def piece_count(self, component: str) -> int:
        items = self.items(component).values()
        return sum(item.count for side in self.sides_of(component) for item in items if item.is_for(side))

    def component_title(self, component: str) -> str:
        return self.components[component].title or title_of(component)

    def side_title(self, side: str) -> str:
        return self.sides[side].title or title_of(side)

    def figures(self, component: str, key: str, model: type[Model]) -> Model:
        """An item's fields as the rules read them. Loading has checked them against the family's Role."""
        fields = self.items(component)[key].fields
        return model.model_validate({name: fields[name] for name in model.model_fields if name in fields})

    def rules_as(self, model: type[Model]) -> Model:
        assert isinstance(self.rules, model), "jobs pass a game only to its own family"
        return self.rules


def title_of(key: str) -> str:
    """`machine-gun` as `Machine gun`."""
    words = key.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]
