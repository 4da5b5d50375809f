"""The `templates`, `styles` and `fonts` sections, and which template each face of a piece takes."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field, model_validator

from pnp.diagnostics import Finding, Place, suggest
from pnp.spec.model.document import PICTURE_SUFFIXES, KeyPath
from pnp.spec.model.fields import Fields, field_key
from pnp.spec.model.layers import Layer, Style
from pnp.spec.model.paints import Fill
from pnp.spec.model.values import BadValue, SpecModel, Text

if TYPE_CHECKING:
    from pnp.spec.model.game import Copy, Game

__all__ = ["FontFiles", "Style", "Template"]

STANDARD = "standard"
"""The look that a piece has without a template. A template may extend it."""
BUNDLED_FONTS = ("body", "display")
FaceName = Literal["front", "back"]

FACE_KEYS: dict[FaceName, str] = {"front": "template", "back": "back"}


class Template(SpecModel):
    """The look of one face."""

    extends: str | None = None
    """Another template, or `standard`. This one's layers go on top, or change those of the same name."""
    background: Fill | None = None
    defaults: dict[str, Text] = Field(default_factory=dict)
    """Values for fields that an item leaves blank."""
    layers: tuple[Layer, ...] = ()
    """From the bottom up."""


class FontFiles(SpecModel):
    """TTF, OTF or WOFF files beside the spec. One file name alone is the regular."""

    regular: str
    bold: str | None = None
    italic: str | None = None
    bold_italic: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _one_file(cls, value: object) -> object:
        return {"regular": value} if isinstance(value, str) else value


def lineage(game: "Game", name: str) -> list[str]:
    """A template and the spec's templates that it extends, nearest first."""
    names: list[str] = []
    ancestor: str | None = name
    while ancestor in game.templates and ancestor not in names:
        names.append(ancestor)
        ancestor = game.templates[ancestor].extends
    return names


def extends_standard(game: "Game", name: str) -> bool:
    names = lineage(game, name)
    return game.templates[names[-1]].extends == STANDARD if names else name == STANDARD


def split_element(name: str) -> tuple[str, str]:
    """A picture's file, and the id of the one element that is wanted from it, as in `icons.svg#sword`."""
    file, _, element = name.rpartition("#")
    return (file, element.strip()) if file.lower().endswith(".svg") and "/" not in element else (name, "")


def is_picture(name: str) -> bool:
    return split_element(name)[0].lower().endswith(PICTURE_SUFFIXES)


def template_name(game: "Game", copy: "Copy", face: FaceName) -> str | None:
    """The template for one face of a piece.

    An item's own choice wins where it names a template: a column called Back may be mere text.

    A back may be a picture's file instead.
    """
    key = FACE_KEYS[face]
    own = next((value for name, value in copy.item.fields.items() if field_key(name) == key), None)
    if own in game.templates or (face == "back" and own and is_picture(own)):
        return own
    name: str = getattr(game.components[copy.component], key) or ""
    if "{" in name:
        name = Fields(game, copy).fill(name)
    return named(name, game.templates) or name or None


def named(name: str, known: Iterable[str]) -> str | None:
    """The spec's spelling of a name that a table's cell gives in any letter case."""
    return name if name in known else next((key for key in known if field_key(key) == field_key(name)), None)


def templates_used(game: "Game", component: str) -> tuple[set[str], list[Finding]]:
    """The templates that a component's items use, and each choice that names none."""
    from pnp.spec.model.game import Copy  # That module's Spec is built from this one's models.

    about, known = game.components[component], [*game.templates, STANDARD]
    chosen: set[str] = set()
    faults: dict[tuple[Place, str], Finding] = {}
    if not (game.templates or about.template or about.back):
        return chosen, []
    for face, key in FACE_KEYS.items():
        for side in game.sides_of(component):
            for item_key, item in game.items(component).items():
                try:
                    name = template_name(game, Copy(component, item_key, item, side, 1), face)
                except BadValue as fault:
                    place = game.item_place(component, item_key)
                    faults[place, ""] = place.error("bad-value", fault.cause, fault.hint)
                    continue
                if name and name in known:
                    chosen.add(name)
                elif name and not (face == "back" and is_picture(name)):
                    is_quoted = "{" in getattr(about, key)
                    place = (
                        game.item_place(component, item_key)
                        if is_quoted
                        else game.place("components", component, key)
                    )
                    faults[place, name] = unknown_name(place, "unknown-template", "template", name, known)
    return chosen, list(faults.values())


def unknown_name(place: Place, code: str, kind: str, name: str, known: Iterable[str]) -> Finding:
    return place.error(code, f"there is no {kind} called `{name}`", suggest(name, known))


def _walk(layers: Iterable[Layer], path: KeyPath) -> Iterator[tuple[Layer, KeyPath]]:
    for index, layer in enumerate(layers):
        yield layer, (*path, index)
        if layer.children:
            yield from _walk(layer.children, (*path, index, layer.contents[0]))


def layers_of(game: "Game", name: str) -> Iterator[tuple[Layer, KeyPath]]:
    """All of one template's own layers, however deep, each with its path in the spec."""
    return _walk(game.templates[name].layers, ("templates", name, "layers"))
