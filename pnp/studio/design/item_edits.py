"""Editing items in the page: an item's fields, and adding and removing items."""

from typing import Any

from pnp.spec.editing.changes import REMOVED
from pnp.studio.findings_json import Json, refusal
from pnp.studio.project.draft import Draft
from pnp.studio.project.typed_values import as_text, from_text

MAX_NAME_CHARACTERS = 60


def checked_name(name: str, of_what: str) -> str:
    name = name.strip()
    if not (name and name.isprintable() and len(name) <= MAX_NAME_CHARACTERS):
        raise refusal(f"{of_what} needs a short name", f"type 1 to {MAX_NAME_CHARACTERS} characters")
    return name


def fields_json(draft: Draft, component: str, key: str) -> Json:
    """The item's own fields, then those that only its fellows have. Its count has a control of its own."""
    path, document = draft.item_path(component, key), draft.game.document
    own, fellows = document.get(path) or {}, document.get(path[:-1]).values()
    names = dict.fromkeys([*own, *(name for item in fellows for name in item or ())])
    hidden = ("count", "name") if path[1] in document.tables else ("count",)
    return {"fields": [(name, as_text(own.get(name))) for name in names if name not in hidden]}


def with_field(draft: Draft, component: str, key: str, name: str, text: str) -> Draft:
    path, document = draft.item_path(component, key), draft.game.document
    name, items = checked_name(name, "a field"), document.get(path[:-1]).values()
    is_structured = name == "paths" or any(isinstance((item or {}).get(name), list | dict) for item in items)
    value = from_text(text, is_structured=is_structured)
    is_cell = (
        path[1] in document.tables and name in draft.saved.document.tables[str(path[1])][1].columns.values()
    )
    return draft.with_values({(*path, name): value or ("" if is_cell else REMOVED)})


def with_item(draft: Draft, component: str, name: str) -> Draft:
    """A table gets a blank row. In a spec it starts as a copy of the last item, which its template suits."""
    game, name = draft.game, checked_name(name, "an item")
    if component not in game.components or not game.components[owner := game.item_owner(component)].items:
        raise refusal(f"`{component}` has no list of items", "add one in the spec, on the Files view")
    items = game.document.get(path := ("components", owner, "items"))
    if name in items or name in (draft.saved.document.get(path) or ()):
        raise refusal(f"there is already an item called `{name}`", "choose another name")
    item: dict[str, Any] = {**([*items.values()][-1] or {}), "count": "1"}
    if owner in game.document.tables:
        item = {field: value if field == "paths" else "" for field, value in item.items() if field != "count"}
        item["name"] = name
    else:
        item.pop("name", None)
    return draft.with_values({(*path, name): item | ({"title": name} if "title" in item else {})})


def without_item(draft: Draft, component: str, key: str) -> Draft:
    path = draft.item_path(component, key)
    if len(draft.game.document.get(path[:-1])) == 1:
        raise refusal("this is the only item of its component", "set its count to 0, or add another first")
    return draft.with_values({path: REMOVED})
