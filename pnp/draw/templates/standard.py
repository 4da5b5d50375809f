"""Makes the decisions about each item that the standard look's templates follow."""

from collections.abc import Iterator
from functools import cached_property

from pnp.diagnostics import Finding
from pnp.draw.art import palette
from pnp.draw.templates.content import Content
from pnp.draw.templates.standard_card import CardFacts
from pnp.draw.templates.standard_columns import Columns
from pnp.draw.templates.standard_pictures import PictureFit
from pnp.draw.templates.standard_source import Kind
from pnp.spec.model.fields import Fields, field_key
from pnp.spec.model.game import Game
from pnp.spec.model.paints import parse_paint
from pnp.spec.model.paths import STOPS
from pnp.spec.model.values import Colour, Size, parse_colour

_ACCENTS = ("#2f5d7c", "#a5432e", "#3f7046", "#6a4c8c", "#94681a", "#1f7373", "#9a3b68", "#555b63")
_SHORT_LABEL, _LONG_LABEL = 3, 18  # In characters.
_CAPTIONED_MM = 22  # A smaller piece has room for its icon or its title, not both.


class StandardFacts:
    """The `{standard.*}` values for the items of one component. `shown` are fields that other layers show."""

    def __init__(
        self, game: Game, component: str, kind: Kind, size: Size, shown: set[str], content: Content
    ) -> None:
        self._game, self._component, self._kind, self._size = game, component, kind, size
        self._shown, self._icon_names = shown, content.icons.names
        self._is_table = game.components[game.item_owner(component)].table is not None
        self._columns = Columns(game, component, kind, shown, self._icon_names)
        self._pictures = PictureFit(game, component, size, content)
        self._card = CardFacts(size, self._columns, self._pictures)

    def of(self, fields: Fields) -> dict[str, str]:
        accent = self._accent(fields)
        facts: dict[str, object] = {
            "accent": accent,
            "on_accent": palette.legible_on(accent),
            "emblem": fields["side_emblem"] or "star",
            "picture": self._board_picture(fields),
        }
        if self._kind == "card":
            facts |= self._card.of(fields)
        elif self._kind == "counter":
            facts |= self._counter(fields)
        elif self._kind in ("paths", "overlay"):
            facts |= self._labels(fields)
        elif self._kind in ("cover", "screen"):
            facts |= {
                "emblem": fields["icon"] or facts["emblem"],
                "title": self._own_title(fields) or self._game.title,
                "text": fields["text"] or (self._game.subtitle if self._kind == "cover" else ""),
            }
        return {f"standard.{name}": str(value) for name, value in facts.items()}

    def losses(self, fields: Fields) -> Iterator[Finding]:
        """What the designer gave for this face, and would not find on it."""
        game, component = self._game, self._component
        for name in self._left_out(fields):
            copy, hint = fields.piece, "remove it, or give the component a `template` with a layer for it"
            message = f"the standard look has no room for the `{name}` of `{copy.name[:60]}` in `{component}`"
            yield game.item_place(component, copy.key, name).warning("field-not-shown", message, hint)
        if self._kind == "card":
            yield from self._columns.spoilt
            return
        place, picture = game.place("components", component), fields["standard.picture"]
        if (
            picture
            and game.components[component].type != "hex-board"
            and not self._pictures.suits_the_face(picture)
        ):
            lost = 1 - self._pictures.share_kept(picture, self._size)
            message = f"{lost:.0%} of `{picture}` is cut off, to fill a face of `{component}`"
            hint = "give it the proportions {:g} x {:g}, or place it with a template".format(*self._size)
            yield place.warning("picture-cropped", message, hint)
        if self._kind in ("counter", "paths") and self._columns.unshown:
            names = ", ".join(f"`{header}`" for header in self._columns.unshown)
            message = f"the standard look of `{component}` has no place for {names}"
            yield place.warning("field-not-shown", message, "give it a `template` with a layer for each")

    def _board_picture(self, fields: Fields) -> str:
        """An item's own wins over its board's."""
        component = self._game.components[self._component]
        return fields["image"] or component.image or "" if hasattr(component, "image") else ""

    def _left_out(self, fields: Fields) -> list[str]:
        """The fields that a picture, or the smallness of the piece, crowds out."""
        own = {name: field_key(name) for name, value in fields.piece.item.fields.items() if value}
        keys: set[str] = set()
        if self._kind == "counter" and not (self._is_table or fields["standard.title"]):
            keys = {"title"}
        elif self._kind == "cover" and fields["image"]:
            keys = {"icon"}
        elif self._kind == "card" and self._pictures.stated_bleed_mm and fields["image"]:
            keys = {"text", "cost", "type", *map(field_key, self._columns.labelled)}
        return [name for name, key in own.items() if key in keys - self._shown]

    def _own_title(self, fields: Fields) -> str:
        """One that the designer typed to be printed. In a table, the title is the name of the row."""
        is_typed = not self._is_table and "title" in map(field_key, fields.piece.item.fields)
        return fields["title"] if is_typed else ""

    def _labels(self, fields: Fields) -> dict[str, object]:
        """For a path tile, or for a piece that its family has drawn."""
        title = "" if "title" in self._shown else self._own_title(fields)

        def length(text: str) -> str:
            return "short" if len(text) <= _SHORT_LABEL else "medium" if len(text) <= _LONG_LABEL else "long"

        has_stop = any(stop in path.lower() for path in fields.piece.item.paths for stop in STOPS)
        return {
            "title": title,
            "title_length": title and length(title),
            "text_length": fields["text"] and length(fields["text"]),
            "icon": fields["icon"] and ("aside" if has_stop else "middle"),
            "has_colour": bool(fields["colour"] or fields["color"]),
        }

    @cached_property
    def _type_colours(self) -> dict[str, Colour]:
        types = dict.fromkeys(
            name.casefold() for name in self._columns.values.get(self._columns.header("type"), ())
        )
        return {name: parse_colour(_ACCENTS[index % len(_ACCENTS)]) for index, name in enumerate(types)}

    def _accent(self, fields: Fields) -> Colour:
        """A back follows the side alone, so that it gives nothing away."""
        side = parse_paint(fields["side_colour"])
        if self._kind == "back":
            return side or parse_paint(_ACCENTS[0]) or palette.INK
        own = parse_paint(fields[self._columns.colour]) if self._columns.colour else None
        by_type = self._type_colours.get(fields["type"].casefold())
        return own or side or by_type or parse_paint(_ACCENTS[-bool(self._type_colours)]) or palette.INK

    def _counter(self, fields: Fields) -> dict[str, object]:
        image, is_roomy = fields["image"], min(self._size) >= _CAPTIONED_MM
        icon = fields["icon"] or (
            fields.piece.key if fields.piece.key in self._icon_names and not image else ""
        )
        title = "caption" * is_roomy if icon or fields["text"] else "alone"
        return {
            "icon": icon,
            "title": "" if image else title,
            "needs_emblem": fields["side_emblem"] not in ("", icon),
        }
