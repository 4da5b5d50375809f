"""Sorts a component's fields by the part that each plays in the standard look."""

from functools import cached_property

from pnp.diagnostics import Finding
from pnp.draw.templates.spoilt_columns import is_paint, not_colours, not_icons
from pnp.draw.templates.standard_source import Kind
from pnp.spec.model.fields import field_key, quoted
from pnp.spec.model.game import Game
from pnp.spec.model.template_reads import fields_shown
from pnp.spec.model.templates import is_picture

_COLOUR_FIELDS = ("colour", "color")
_PLACED_FIELDS = ("title", "text", "cost", "type", "image")


class Columns:
    """The fields of one component's items, by header. `shown` are those that other layers show."""

    def __init__(
        self, game: Game, component: str, kind: Kind, shown: set[str], icon_names: list[str]
    ) -> None:
        self._game, self._component, self._kind = game, component, kind
        self._shown, self._icon_names = shown, icon_names

    @cached_property
    def values(self) -> dict[str, list[str]]:
        """By header: the values that are not blank."""
        columns: dict[str, list[str]] = {}
        for item in self._game.items(self._component).values():
            for header, value in item.fields.items():
                columns.setdefault(header, []).extend([value] if value else [])
        return {header: values for header, values in columns.items() if values}

    def header(self, *keys: str) -> str:
        return next((header for header in self.values if field_key(header) in keys), "")

    @cached_property
    def colour(self) -> str:
        """Only if all of it is colours; otherwise it is one more labelled value."""
        header = self.header(*_COLOUR_FIELDS)
        is_usable = header and (self._kind != "card" or all(map(is_paint, set(self.values[header]))))
        return header if is_usable else ""

    @cached_property
    def icon(self) -> str:
        header = self.header("icon")
        return (
            header if header and all(name.lower() in self._icon_names for name in self.values[header]) else ""
        )

    @cached_property
    def labelled(self) -> list[str]:
        """The columns with no place of their own. A colour given by name stays, for greyscale's sake."""
        placed = {*_PLACED_FIELDS, *self._shown, field_key(self.icon)}
        if self.colour and not self.values[self.colour][0].isalpha():
            placed.update(_COLOUR_FIELDS)
        if self._game.templates:
            placed.update(("template", "back"))
        backs = {"back", *map(field_key, quoted(self._game.components[self._component].back or ""))}
        placed.update(key for key in backs if any(map(is_picture, self.values.get(self.header(key), ()))))
        return [header for header in self.values if field_key(header) not in placed]

    @cached_property
    def unshown(self) -> list[str]:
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
        return [header for header in self.values if field_key(header) not in read]

    @cached_property
    def spoilt(self) -> list[Finding]:
        """One wrong cell turns a whole column of icons or colours into words."""
        icons, colours = (self.header(*keys) for keys in (("icon",), _COLOUR_FIELDS))
        icons, colours = (header * (field_key(header) not in self._shown) for header in (icons, colours))
        return [
            *not_icons(self._game, self._component, icons, self._icon_names),
            *not_colours(self._game, self._component, colours),
        ]
