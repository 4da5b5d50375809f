"""The spec's JSON Schema, with which editors complete and check a game.yaml."""

import ast
import inspect
import json
import textwrap
from itertools import pairwise
from typing import Any

from pydantic import AliasChoices
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from pnp.spec.model.game import FORMAT, Spec
from pnp.spec.model.values import MayBeBlank, SpecModel
from pnp.spec.reading.loader import Engines

SCHEMA_FILE = "game.schema.json"
SCHEMA_COMMENT = f"# yaml-language-server: $schema={SCHEMA_FILE}"
_YES_OR_NO = {"enum": [True, False, "yes", "no", "on", "off"]}


class _AsTyped(GenerateJsonSchema):
    """Describes what a designer types, which is looser than what the models hold."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])  # Defaults are held converted: 30.0 for `30mm`.

    def bool_schema(self, schema: Any) -> dict[str, Any]:
        return dict(_YES_OR_NO)

    def model_fields_schema(self, schema: Any) -> dict[str, Any]:
        """pydantic lists only the first spelling of a key, such as `colour` for `color`."""
        described = super().model_fields_schema(schema)
        for name, field in schema["fields"].items():
            if isinstance(spellings := field.get("validation_alias"), list):
                keys = [key for (key,) in spellings]
                described["properties"] |= dict.fromkeys(keys, described["properties"][name])
                if name in described.get("required", ()):
                    described["required"].remove(name)
                    described["anyOf"] = [{"required": [key]} for key in keys]
        return described

    def model_schema(self, schema: Any) -> dict[str, Any]:
        """Describes each key. In a model with a short form, other keys are forbidden only beside its own."""
        described = super().model_schema(schema)
        _describe_keys(
            schema["cls"], described.get("anyOf", [{}])[0].get("properties") or described["properties"]
        )
        if "properties" not in described and "anyOf" in described:
            described["anyOf"][0]["additionalProperties"] = described.pop("additionalProperties", True)
        return described

    def tagged_union_schema(self, schema: Any) -> dict[str, Any]:
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def function_before_schema(self, schema: Any) -> dict[str, Any]:
        """A validator that runs first is there to take a short form, such as one entry for a list."""
        inner = super().function_before_schema(schema)
        if "json_schema_input_schema" in schema:
            return inner
        if schema["function"]["function"] is MayBeBlank.func:
            return {"anyOf": [inner, {"type": "null"}]}
        return {"anyOf": [inner, {"type": ["string", "number", "null"]}]}


def _describe_keys(model: type[SpecModel], properties: dict[str, Any]) -> None:
    """Gives each key the docstring under its field. pydantic would read them at every start, for 50 ms."""
    docstrings: dict[str, str | None] = {}
    for base in reversed([each for each in model.__mro__ if issubclass(each, SpecModel)]):
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
        for line, after in pairwise([*ast.iter_child_nodes(definition), None]):
            if isinstance(line, ast.AnnAssign):
                text = ast.literal_eval(after.value) if isinstance(after, ast.Expr) else None
                docstrings[ast.unparse(line.target)] = text and inspect.cleandoc(text)
    for name, field in model.model_fields.items():
        spelling = field.validation_alias or name
        for key in spelling.choices if isinstance(spelling, AliasChoices) else [spelling]:
            if docstrings.get(name) and str(key) in properties:
                properties[str(key)] = {**properties[str(key)], "description": docstrings[name]}


def schema_text(engines: Engines) -> str:
    rules = {name: schema().rules for name, schema in engines.items()}
    models: list[type[SpecModel]] = [Spec, *rules.values()]
    references, schema = models_json_schema([(m, "validation") for m in models], schema_generator=_AsTyped)
    definitions = schema["$defs"]
    spec = definitions.pop(Spec.__name__)
    spec["properties"]["format"] |= {"const": FORMAT}
    spec["properties"]["rules"] = {
        "type": "object",
        "required": ["engine"],
        "properties": {"engine": {"enum": list(rules)}},
        "allOf": [
            {"if": {"properties": {"engine": {"const": name}}}, "then": references[model, "validation"]}
            for name, model in rules.items()
        ],
    }
    definitions.pop("Rules", None)
    document = {"$schema": _AsTyped.schema_dialect, **spec, "title": "pnp game", "$defs": definitions}
    return json.dumps(document, indent=1) + "\n"
