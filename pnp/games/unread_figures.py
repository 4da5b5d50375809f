"""Warns where print and play part: of figures on pieces that are printed and not read, or the reverse."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pnp.diagnostics import Finding, Place, listed
from pnp.spec.maps.board_map import EdgeLine, Road
from pnp.spec.maps.reading import board_map
from pnp.spec.model.fields import field_key
from pnp.spec.model.game import Game
from pnp.spec.model.quotations import paths_quoted
from pnp.spec.model.template_reads import fields_shown
from pnp.spec.model.values import SpecModel, number_in

_DICE = re.compile(r"\d*d\d+(\s*[-+]\s*\d+)?", re.IGNORECASE)


def not_simulated(place: Place, message: str, hint: str, gist: str, **evidence: Any) -> Finding:
    """The warning for anything in the box that play takes no account of."""
    return place.finding("warning", "not-simulated", message, hint, evidence=evidence, gist=gist)


def is_figure(text: str) -> bool:
    """Whether a field holds a number, a roll to reach such as `3+`, or dice."""
    return number_in(text.strip().removesuffix("+")) is not None or bool(_DICE.fullmatch(text.strip()))


def unread_figures(
    game: Game, component: str, models: Mapping[str, type[SpecModel]] | None = None
) -> Iterator[Finding]:
    """One warning for each such field. `models` says what the rules read from each item, if anything."""
    if component not in game.components:
        return
    keys_by_field: dict[str, list[str]] = {}
    read = {key: list(model.model_fields) for key, model in (models or {}).items()}
    for key, item in game.items(component).items():
        for field, text in item.fields.items() if item.count else ():
            if field not in read.get(key, ()) and is_figure(text):
                keys_by_field.setdefault(field, []).append(key)
    for field, keys in keys_by_field.items():
        if printed := _printed(game, component, field, keys):
            names = listed([*(f"`{key}`" for key in printed[:3]), *["others"] * bool(printed[3:])])
            yield not_simulated(
                game.item_place(component, printed[0], field),
                f"`{field}` is printed for {names}, and the bots play as if it were not there",
                "remove it, or try it at the table: no simulated figure takes account of it",
                f"`{field}` of {names} is not played",
                component=component,
                items=printed,
                field=field,
            )


def unprinted_figures(game: Game, component: str, read: Collection[str]) -> Iterator[Finding]:
    """Of those that the rules `read` and that differ from card to card, so that no player could know them."""
    items = {key: item for key, item in game.items(component).items() if item.count}
    for field in dict.fromkeys(field for item in items.values() for field in item.fields):
        texts = {key: text for key, item in items.items() if (text := item.fields.get(field, ""))}
        if field_key(field) not in read or len(set(texts.values())) < 2:
            continue
        if not all(map(is_figure, texts.values())) or _printed(game, component, field, list(texts)):
            continue
        for key, text in texts.items():  # A name such as `7 of suns`, or a card's own text, may say it.
            others = (value for name, value in items[key].fields.items() if name != field)
            if not any(text in said for said in (key, items[key].name or "", *others)):
                yield game.item_place(component, key, field).finding(
                    "warning",
                    "not-printed",
                    f"the rules read `{field}`, and neither `{key}` nor the rulebook shows it",
                    f"put `{{{field}}}` in its template, unless its picture says it",
                    evidence={"component": component, "item": key, "field": field},
                    gist=f"`{field}` of `{component}` is not printed",
                )
                break


def unread_ground(game: Game, board: str, read: Collection[str]) -> Iterator[Finding]:
    """Warns of what a board says of its terrain, edges and roads, beyond the keys that the rules `read`."""
    content = board_map(game, board)
    about: list[tuple[str, Place, Any]] = [
        *(
            (name, game.place("components", board, "terrain", name), kind)
            for name, kind in content.terrain.items()
        ),
        *(
            (square.name, square.place, square.own)
            for square in content.squares.values()
            if square.own.model_fields_set
        ),
    ]
    lines: list[EdgeLine | Road] = [*content.edge_lines, *content.roads]
    for name, place, keys, known in (
        *((*one, read) for one in about),
        *((line.name, line.place, line.kind, ()) for line in lines),
    ):
        given = [key for key in ("cost", "blocks") if key in keys.model_fields_set and getattr(keys, key)]
        given += [field for field, text in keys.fields.items() if is_figure(text)]
        for key in (key for key in given if key not in known):
            yield not_simulated(
                place,
                f"the board gives `{name}` a `{key}`, and the bots play as if it were not there",
                "remove it, or try it at the table: no simulated figure takes account of it",
                f"`{key}` of `{name}` is not played",
                component=board,
                items=[name],
                field=key,
            )


def _printed(game: Game, component: str, field: str, keys: list[str]) -> list[str]:
    """Those of the items whose field shows on a piece or in the rulebook."""
    owner = game.item_owner(component)
    shown = (fields_shown(game, name) for name in game.components if game.item_owner(name) == owner)
    if any(fields is None or field in fields for fields in shown):
        return keys
    quoted = paths_quoted(game)
    return [key for key in keys if field_key(f"{owner}.{key}.{field}") in quoted]
