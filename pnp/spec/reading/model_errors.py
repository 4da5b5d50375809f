"""Turns pydantic's complaints into findings at the designer's own lines."""

import typing
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from pnp.diagnostics import Finding, suggest
from pnp.spec.model.document import Document, KeyPath
from pnp.spec.model.values import BadValue
from pnp.spec.reading.yaml_errors import CURLY_QUOTES, STRAIGHT_QUOTES_HINT

_EXPECTED = {
    "int": ("a whole number", "write digits only, such as `3`"),
    "float": ("a number", "write one such as `1.5`"),
    "finite": ("a number", "write one such as `1.5`"),
    "bool": ("yes or no", "write `yes` or `no`"),
    "string": ("text", "put it in quotes if it starts with { or [, or holds a colon"),
    "tuple": ("a list", "write it as `[a, b]`, or one entry to a line after `- `"),
    "list": ("a list", "write it as `[a, b]`, or one entry to a line after `- `"),
    "dict": ("keys and values", "write `{key: value}`, or indented `key: value` lines below it"),
    "model": ("keys and values", "write `{key: value}`, or indented `key: value` lines below it"),
}
_ITEMS_HINT = "name each item, with its count inside: `items: {coin: {count: 10}, gem: {count: 2}}`"
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


@dataclass(frozen=True)
class Fault:
    """`path` leads to the value at fault, which the loader sets aside in order to read on."""

    path: KeyPath
    finding: Finding


def keys_of(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def unknown_key(document: Document, path: KeyPath, known: list[str]) -> Finding:
    key = str(path[-1])
    hint = _ITEMS_HINT if key == "count" and "items" in known else suggest(key, known)
    if not key.isprintable():
        hint = "it holds an invisible character: delete it and type it again"
    return document.place(path).error("unknown-key", f"unknown key `{key}`", hint)


def faults_from(
    error: ValidationError, model: type[BaseModel], data: Any, document: Document, root: KeyPath = ()
) -> list[Fault]:
    """`data` is what `model` was given, and lies at `root` in the document."""
    located = [(_path_in(data, details), details) for details in error.errors(include_url=False)]
    # Each member of a union complains about the same value: keep the one that read furthest into it.
    read_into = {path[:length] for path, _ in located for length in range(len(path))}
    faults: dict[KeyPath, Fault] = {}
    for path, details in located:
        if path not in faults and not (path in read_into and details["type"].endswith("_type")):
            faults[path] = _fault(details, _owner(model, data, path), document, root + path)
    return list(faults.values())


def _path_in(data: Any, details: ErrorDetails) -> KeyPath:
    """pydantic's `loc` without the member names that unions add."""
    path: KeyPath = ()
    steps = details["loc"]
    tag_passed = False
    for index, step in enumerate(steps):
        is_last = index == len(steps) - 1
        if isinstance(data, dict) and data.get("type") == step and not tag_passed and not is_last:
            tag_passed = True
        elif (isinstance(data, dict) and step in data) or (isinstance(data, list) and isinstance(step, int)):
            data, path, tag_passed = data[step], (*path, step), False  # type: ignore[index]
        elif is_last and details["type"] == "missing":
            path = (*path, step)
    return path


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in typing.get_args(getattr(annotation, "__value__", annotation)):
        yield from _models_in(argument)


def _owner(model: type[BaseModel], data: Any, path: KeyPath) -> type[BaseModel]:
    """The model that the last key of `path` belongs to."""
    models = [model]
    for key in path[:-1]:
        data = data[key]
        fields = (f for m in models for name, f in m.model_fields.items() if (f.alias or name) == key)
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    if not isinstance(data, dict):
        return models[0]

    def fit(candidate: type[BaseModel]) -> tuple[bool, int]:
        type_field = candidate.model_fields.get("type")
        is_tagged = type_field is not None and data.get("type") in typing.get_args(type_field.annotation)
        return is_tagged, sum(key in data for key in keys_of(candidate))

    return max(models, key=fit)


def _fault(details: ErrorDetails, owner: type[BaseModel], document: Document, path: KeyPath) -> Fault:
    kind, context, value = details["type"], details.get("ctx", {}), details["input"]
    if kind == "extra_forbidden":
        return Fault(path, unknown_key(document, path, keys_of(owner)))
    if kind.startswith("union_tag"):
        path = (*path, context["discriminator"].strip("'"))
    key = next((step for step in reversed(path) if isinstance(step, str)), "the spec")
    code, hint = "bad-value", "see the spec reference for what it takes"
    if kind in ("missing", "union_tag_not_found"):
        holder = f"`{path[-2]}`" if len(path) > 1 else "this file"
        code, message, hint = "missing-key", f"{holder} has no `{key}`", f"add `{key}: ...` to it"
    elif isinstance(cause := context.get("error"), BadValue):
        message, hint, path = cause.cause, cause.hint, path + cause.at
    elif kind in ("literal_error", "union_tag_invalid"):
        typed = str(context.get("tag", value))
        choices = (context.get("expected") or context["expected_tags"]).replace(" or ", ", ")
        message = f"`{key}` cannot be {_described(context.get('tag', value))}"
        hint = suggest(typed, [choice.strip("'") for choice in choices.split(", ")])
    elif bound := next((name for name in _BOUNDS if name in context), None):
        message, hint = f"`{key}` cannot be {value}", f"make it {_BOUNDS[bound]} {context[bound]}"
    elif expected := _EXPECTED.get(kind.partition("_")[0]):
        message, hint = f"`{key}` needs {expected[0]}, but is {_described(value)}", expected[1]
        hint = _ITEMS_HINT if "items" in path[-2:] and kind in ("dict_type", "model_type") else hint
        if value is None:
            needed = [
                field.alias or name for name, field in owner.model_fields.items() if field.is_required()
            ]
            hint = "fill it in: it cannot be left out" if path[-1] in needed else "fill it in, or remove it"
    else:
        message = f"`{key}`: {details['msg'].removeprefix('Value error, ')}"
    if isinstance(value, str) and value.startswith(CURLY_QUOTES):
        hint = STRAIGHT_QUOTES_HINT
    return Fault(path, document.place(path).error(code, message, hint))


def _described(value: Any) -> str:
    if value is None:
        return "blank"
    if isinstance(value, dict):
        return "keys and values"
    return "a list" if isinstance(value, list) else f"`{str(value)[:60]}`"
