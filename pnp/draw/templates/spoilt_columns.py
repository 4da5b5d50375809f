"""Names the cells that make a standard card print its `icon` or `colour` column as words."""

from collections.abc import Iterator, Sequence

from pnp.diagnostics import Finding, closest, listed
from pnp.draw.text.markup import ICON_MENTION
from pnp.spec.model.game import Game
from pnp.spec.model.paints import parse_paint
from pnp.spec.model.values import BadValue

_MAX_VALUES_NAMED = 10
_MAX_ITEMS_LISTED = 30
_TO_KEEP_WORDS = "to print words, give the column another name"


def is_paint(text: str) -> bool:
    try:
        return bool(parse_paint(text))
    except BadValue:
        return False


def not_icons(game: Game, component: str, header: str, names: Sequence[str]) -> Iterator[Finding]:
    """A cell such as `:sword:` is drawn even among words."""
    by_value = _items_by_value(game, component, header)
    wrong = [value for value in by_value if value.lower() not in names and not ICON_MENTION.search(value)]
    for value in wrong[:_MAX_VALUES_NAMED]:
        likely = closest(value, names)
        remedy = f"did you mean `{likely}`? Or," if likely else "name a picture in the folder `icons`; or,"
        yield _warning(game, component, header, by_value[value], "unknown-icon", "icon", remedy)


def not_colours(game: Game, component: str, header: str) -> Iterator[Finding]:
    """A column with no colour in it was meant as words."""
    by_value = _items_by_value(game, component, header)
    wrong = [value for value in by_value if not is_paint(value)]
    for value in wrong[:_MAX_VALUES_NAMED] if len(wrong) < len(by_value) else ():
        remedy = "write one such as `navy` or `#0072b2`; or,"
        yield _warning(game, component, header, by_value[value], "bad-value", "colour", remedy)


def _items_by_value(game: Game, component: str, header: str) -> dict[str, list[str]]:
    by_value: dict[str, list[str]] = {}
    for key, item in game.items(component).items():
        if value := item.fields.get(header):
            by_value.setdefault(value, []).append(key)
    return by_value


def _warning(
    game: Game, component: str, header: str, keys: list[str], code: str, noun: str, remedy: str
) -> Finding:
    value = game.items(component)[keys[0]].fields[header]
    places = [game.item_place(component, key, header) for key in keys[:_MAX_ITEMS_LISTED]]
    message = f"`{value[:60]}` is no {noun}, so every card's `{header}` prints as a word"
    if (lines := sorted({place.line for place in places if place.line}))[1:]:
        more = [f"{len(keys) - len(places):,} more"] * (len(keys) > len(places))
        unit = "rows" if game.components[game.item_owner(component)].table else "lines"
        message += f" ({unit} {listed([*lines, *more])})"
    return places[0].warning(code, message, f"{remedy} {_TO_KEEP_WORDS}")
