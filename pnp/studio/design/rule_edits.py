"""Editing the spec's `rules` in the page: every value that they take, whether it is typed or left out."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from pnp.spec.editing.changes import REMOVED, dotted
from pnp.spec.model.document import KeyPath
from pnp.spec.model.game import Game, title_of
from pnp.studio.findings_json import Json, refusal
from pnp.studio.project.draft import Draft
from pnp.studio.project.typed_values import as_text, from_text


def rules_json(game: Game) -> list[Json]:
    return [
        {
            "name": dotted(path),
            "title": title_of(": ".join(map(str, path[1:]))),
            "text": as_text(game.document.get(path)),
            **about,
        }
        for path, about in _values(game.rules, ("rules",))
    ]


def with_rule(draft: Draft, name: str, text: str) -> Draft:
    """A blank leaves the value out, so that it has its default."""
    path = next((path for path, _ in _values(draft.game.rules, ("rules",)) if dotted(path) == name), None)
    if path is None:
        raise refusal(f"the rules have no `{name}`", "the spec may just have changed")
    value = from_text(text, is_structured=text.strip().startswith(("[", "{")))
    return draft.with_values({path: value or REMOVED})


def _values(model: BaseModel | None, path: KeyPath) -> Iterator[tuple[KeyPath, Json]]:
    if model is None:
        return
    for name, field in type(model).model_fields.items():
        inner, value = (*path, field.alias or name), getattr(model, name)
        if isinstance(value, BaseModel):
            yield from _values(value, inner)
        elif inner != ("rules", "engine"):
            choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
            yield (
                inner,
                _about(
                    field.description, field.default, ("yes", "no") if field.annotation is bool else choices
                ),
            )
    for name in model.model_extra or ():
        yield (*path, name), _about(None, None, ())


def _about(meaning: str | None, default: Any, choices: tuple[Any, ...]) -> Json:
    usual = ("no", "yes")[default] if isinstance(default, bool) else default
    return {
        "meaning": meaning or "",
        "default": str(usual) if isinstance(usual, int | str) else "",
        "choices": list(map(str, choices)),
    }
