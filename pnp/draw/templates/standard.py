"""Makes the decisions about each item that the standard look's templates follow."""

import math
from collections.abc import Iterator
from functools import cache, cached_property

from pnp.diagnostics import Finding
from pnp.draw.art import palette
from pnp.draw.templates.content import Content, stated_bleed_mm
from pnp.draw.templates.spoilt_columns import is_paint, not_colours, not_icons
from pnp.draw.templates.standard_source import Kind, card_content, image_shares, row_mm
from pnp.draw.text.markup import escaped
from pnp.spec.model.fields import Fields, field_key, quoted
from pnp.spec.model.game import Game, title_of
from pnp.spec.model.paints import parse_paint
from pnp.spec.model.paths import STOPS
from pnp.spec.model.templates import fields_shown, is_picture
from pnp.spec.model.values import Colour, Size, parse_colour
from pnp.spec.reading.assets import BadAsset

_ACCENTS = ("#2f5d7c", "#a5432e", "#3f7046", "#6a4c8c", "#94681a", "#1f7373", "#9a3b68", "#555b63")
_COLOUR_FIELDS = ("colour", "color")
_PLACED_FIELDS = ("title", "text", "cost", "type", "image")
_MAX_VALUE_BOXES = 6
_SHORT_COST, _LONG_COST, _SHORT_VALUE = 2, 18, 6  # In characters.
_MIN_KEPT_OF_A_FACE = 0.93  # Of a picture that is the whole face, perhaps with its own bleed.
_MIN_KEPT = 0.68  # Of a picture that is cropped to fill its window.
_EMPTY_BOXES = {f"{part}_{n + 1}": "" for part in ("label", "value") for n in range(_MAX_VALUE_BOXES)}
_LETTER_MM, _LINE_MM = 1.45, 3.4  # Of 8 pt type, roughly.
_SHORT_LABEL, _LONG_LABEL = 3, 18  # In characters.
_CAPTIONED_MM = 22  # A smaller piece has room for its icon or its title, not both.


class StandardFacts:
    """The `{standard.*}` values for the items of one component. `shown` are fields that other layers show."""

    def __init__(
        self, game: Game, component: str, kind: Kind, size: Size, shown: set[str], content: Content
    ) -> None:
        self._game, self._component, self._kind, self._size = game, component, kind, size
        self._shown, self._aspect_of = shown, cache(content.pictures.aspect)
        self._own_bleed_mm, self._stated_bleed_mm = (
            content.pictures.own_bleed_mm,
            stated_bleed_mm(game, component),
        )
        self._is_table = game.components[game.item_owner(component)].table is not None
        self._icon_names = content.icons.names
        self._card_room = Size(*(length - 2 * card_content().margin.length_mm for length in size))

    def of(self, fields: Fields) -> dict[str, str]:
        accent = self._accent(fields)
        facts: dict[str, object] = {
            "accent": accent,
            "on_accent": palette.legible_on(accent),
            "emblem": fields["side_emblem"] or "star",
            "picture": self._board_picture(fields),
        }
        if self._kind == "card":
            facts |= self._card(fields)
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
            yield from self._spoilt_columns
            return
        place, picture = game.place("components", component), fields["standard.picture"]
        if picture and game.components[component].type != "hex-board" and not self._suits_the_face(picture):
            lost = 1 - self._share_kept(picture, self._size)
            message = f"{lost:.0%} of `{picture}` is cut off, to fill a face of `{component}`"
            hint = "give it the proportions {:g} x {:g}, or place it with a template".format(*self._size)
            yield place.warning("picture-cropped", message, hint)
        if self._kind in ("counter", "paths") and self._unshown:
            names = ", ".join(f"`{header}`" for header in self._unshown)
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
        elif self._kind == "card" and self._stated_bleed_mm and fields["image"]:
            keys = {"text", "cost", "type", *map(field_key, self._labelled)}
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
    def _unshown(self) -> list[str]:
        """A table's columns that no component prints. The same slip among a spec's items is refused."""
        game = self._game
        source = game.item_owner(self._component)
        table = game.components[source].table
        users = [
            name
            for name in game.components
            if table and game.components[game.item_owner(name)].table == table
        ]
        shown = [fields_shown(game, user) for user in users]
        if not table or None in shown:
            return []
        read = {"type", *(field_key(field) for fields in shown for field in fields or ())}
        return [header for header in self._columns if field_key(header) not in read]

    @cached_property
    def _columns(self) -> dict[str, list[str]]:
        """By header: the values that are not blank."""
        columns: dict[str, list[str]] = {}
        for item in self._game.items(self._component).values():
            for header, value in item.fields.items():
                columns.setdefault(header, []).extend([value] if value else [])
        return {header: values for header, values in columns.items() if values}

    def _header(self, *keys: str) -> str:
        return next((header for header in self._columns if field_key(header) in keys), "")

    @cached_property
    def _colour_column(self) -> str:
        """Only if all of it is colours; otherwise it is one more labelled value."""
        header = self._header(*_COLOUR_FIELDS)
        is_usable = header and (self._kind != "card" or all(map(is_paint, set(self._columns[header]))))
        return header if is_usable else ""

    @cached_property
    def _icon_column(self) -> str:
        header = self._header("icon")
        return (
            header
            if header and all(name.lower() in self._icon_names for name in self._columns[header])
            else ""
        )

    @cached_property
    def _spoilt_columns(self) -> list[Finding]:
        """One wrong cell turns a whole column of icons or colours into words."""
        icons, colours = (self._header(*keys) for keys in (("icon",), _COLOUR_FIELDS))
        icons, colours = (header * (field_key(header) not in self._shown) for header in (icons, colours))
        return [
            *not_icons(self._game, self._component, icons, self._icon_names),
            *not_colours(self._game, self._component, colours),
        ]

    @cached_property
    def _type_colours(self) -> dict[str, Colour]:
        types = dict.fromkeys(name.casefold() for name in self._columns.get(self._header("type"), ()))
        return {name: parse_colour(_ACCENTS[index % len(_ACCENTS)]) for index, name in enumerate(types)}

    def _accent(self, fields: Fields) -> Colour:
        """A back follows the side alone, so that it gives nothing away."""
        side = parse_paint(fields["side_colour"])
        if self._kind == "back":
            return side or parse_paint(_ACCENTS[0]) or palette.INK
        own = parse_paint(fields[self._colour_column]) if self._colour_column else None
        by_type = self._type_colours.get(fields["type"].casefold())
        return own or side or by_type or parse_paint(_ACCENTS[-bool(self._type_colours)]) or palette.INK

    @cached_property
    def _labelled(self) -> list[str]:
        """The columns with no place of their own. A colour given by name stays, for greyscale's sake."""
        placed = {*_PLACED_FIELDS, *self._shown, field_key(self._icon_column)}
        if self._colour_column and not self._columns[self._colour_column][0].isalpha():
            placed.update(_COLOUR_FIELDS)
        if self._game.templates:
            placed.update(("template", "back"))
        backs = {"back", *map(field_key, quoted(self._game.components[self._component].back or ""))}
        placed.update(key for key in backs if any(map(is_picture, self._columns.get(self._header(key), ()))))
        return [header for header in self._columns if field_key(header) not in placed]

    @cached_property
    def _boxed(self) -> list[str]:
        """Those that are short enough to stand in a row of boxes, and whose headers fit there."""
        lengths = {header: max(map(len, self._columns[header])) for header in self._labelled}
        headers = [header for header, length in lengths.items() if length <= _SHORT_VALUE]

        def wanted_mm(header: str) -> float:
            return 2.4 + _LETTER_MM * max(_width(header), 1.1 * lengths[header])

        room_mm = self._card_room.width_mm
        headers = [header for header in headers if wanted_mm(header) <= room_mm][: 2 * _MAX_VALUE_BOXES]
        while headers and len(headers) > min(_MAX_VALUE_BOXES, room_mm / max(map(wanted_mm, headers))):
            headers.remove(max(reversed(headers), key=wanted_mm))
        return headers

    def _card(self, fields: Fields) -> dict[str, object]:
        text, image, cost = fields["text"], fields["image"], len(fields["cost"])
        boxed = [header for header in self._boxed if fields[header]]
        listed = [header for header in self._labelled if header not in self._boxed and fields[header]]
        listed = ["Cost"] * (cost > _LONG_COST) + listed
        lines = [f"**{_label(header)}:** {fields[header]}" for header in listed]
        details = "\n".join([""] * bool(text and lines) + lines)
        icon = fields[self._icon_column] if self._icon_column else ""
        has_text, has_picture = bool(text or details), bool(image or icon)
        has_body = has_text or has_picture
        has_heading = bool((fields["title"] and has_body) or 0 < cost <= _LONG_COST or fields.piece.side)
        rows = {"heading": has_heading, "type": fields["type"], "values": boxed}
        taken_mm = sum(row_mm(name) for name, is_shown in rows.items() if is_shown)
        image_size = image and (self._image_size(text + details, taken_mm) if has_text else "all")
        is_finished_art = image_size == "all" and not (taken_mm or icon) and self._suits_the_face(image)
        is_only_named = not (has_text or icon or cost or fields["type"] or boxed)
        if image and (self._stated_bleed_mm or (is_only_named and self._carries_bleed(image))):
            is_finished_art = True  # Nobody gives bleed to a picture that is meant for a window.
        facts: dict[str, object] = {
            "details": details,
            "icon": icon,
            "has_body": has_body,
            "has_heading": has_heading,
            "has_rule": has_heading and has_body and not (image or fields["type"]),
            "has_values": bool(boxed),
            "cost": "" if not 0 < cost <= _LONG_COST else "short" if cost <= _SHORT_COST else "long",
            "image": "face" if is_finished_art else image_size,
            "fit": image and self._fit(image, image_size, taken_mm),
            "text": ("shared" if image or details else "alone")
            if has_text
            else "none" * (bool(icon) and not image),
        }
        facts |= _EMPTY_BOXES
        for number, header in enumerate(boxed, 1):
            facts |= {f"label_{number}": _label(header), f"value_{number}": fields[header]}
        return facts

    def _fit(self, image: str, image_size: str, taken_mm: float) -> str:
        """A picture fills its window, unless that would cut off much of it."""
        width_mm, height_mm = self._card_room
        window_mm = image_shares()[image_size] * height_mm if image_size != "all" else height_mm - taken_mm
        return "fill" if self._share_kept(image, Size(width_mm, window_mm)) > _MIN_KEPT else "fit"

    def _suits_the_face(self, image: str) -> bool:
        return self._share_kept(image, self._size) > _MIN_KEPT_OF_A_FACE or self._carries_bleed(image)

    def _carries_bleed(self, image: str) -> bool:
        if self._stated_bleed_mm is not None:
            return self._stated_bleed_mm > 0
        try:
            return self._own_bleed_mm(image, self._size) > 0
        except BadAsset:  # The check of the layer reports it.
            return False

    def _share_kept(self, image: str, window: Size) -> float:
        try:
            mismatch = self._aspect_of(image) * window.height_mm / window.width_mm
            return min(mismatch, 1 / mismatch)
        except (BadAsset, ZeroDivisionError):  # The check of the layer reports these.
            return 0

    def _image_size(self, text: str, taken_mm: float) -> str:
        """The picture gives way to long text."""
        width_mm, height_mm = self._card_room
        per_line = max(1, width_mm / _LETTER_MM)
        text_mm = _LINE_MM * sum(math.ceil(_width(line) / per_line) or 1 for line in text.split("\n"))
        spare_mm = height_mm - taken_mm - text_mm
        return next(
            (name for name, share in image_shares().items() if share * height_mm <= spare_mm), "small"
        )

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


def _label(header: str) -> str:
    """A key such as `hit_points` is made into words; a header is as typed."""
    return escaped(title_of(header) if header.islower() and "_" in header else header)


def _width(text: str) -> float:
    """In Latin letters. Capitals are wider, and Chinese and Japanese letters twice as wide."""
    if text.isascii():
        return len(text) * (1.15 if text.isupper() else 1)
    return len(text) + sum(letter >= "\u2e80" for letter in text)
