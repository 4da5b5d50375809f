"""What a program may rely on. `surface.txt` only ever grows: a line that goes missing is a broken promise."""

import inspect
import json
from pathlib import Path

import click

import pnp
from pnp.cli.main import cli
from tests.budgets import shrink_budgets

PROMISED = Path(__file__).with_name("surface.txt")
RACE, SKIRMISH = "tunnels-and-trenches", "the-trenches"
RESULT_ATTRIBUTES = {
    "load": "name title",
    "build": "ok findings folder files pages pieces to_json",
    "validate": "ok findings measures to_json",
    "simulate": "games first_wins second_wins draws turns_mean seconds to_json",
    "compare": "to_json",
    "sweep": "to_json",
    "tune": "ok findings counts to_json",
}
CALLS = {
    "load": {},
    "build": {"formats": "pdf"},
    "validate": {},
    "simulate": {"games": 200},
    "compare": {"counts": {"curve": 20}, "games": 50},
    "sweep": {"vary": {"curve": "4..5"}, "games": 50},
    "tune": {},
}
OTHER_JSON = {
    "validate": ["validate", SKIRMISH],
    "validate --layout": ["validate", SKIRMISH, "--layout", "walls=a2,a4,a6,a8"],
    "simulate": ["simulate", SKIRMISH, "--games", 200],
    "odds": ["odds", RACE, "at least one curve in a hand of 3"],
    "refusal": ["validate", "no-such-game"],
}
KEYED_BY_DATA = {"varied", "counts", "values", "evidence", "win_reasons", "draw_reasons", "by_bot"}


def keys_in(value, path):
    if isinstance(value, list):
        for inner in value:
            yield from keys_in(inner, f"{path}[]")
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if key not in KEYED_BY_DATA and not key.isdecimal() and not path.endswith("tables"):
                yield from keys_in(inner, f"{path}.{key}")


def python_surface():
    for name in pnp.__all__:
        yield f"pnp.{name}"
        if name in CALLS:
            for parameter in inspect.signature(getattr(pnp, name)).parameters.values():
                required = " required" if parameter.default is parameter.empty else ""
                yield f"pnp.{name}({parameter.name}) {parameter.kind.description}{required}"


def command_surface():
    for name in cli.list_commands(None):
        for param in cli.get_command(None, name).params:
            for flag in (*param.opts, *param.secondary_opts) if isinstance(param, click.Option) else ():
                yield from (
                    f"pnp {name} {flag} {choice}".strip() for choice in getattr(param.type, "choices", [""])
                )


def json_surface(run):
    for name, options in CALLS.items():
        result = getattr(pnp, name)(RACE, **options)
        yield from (f"pnp.{name}().{a}" for a in RESULT_ATTRIBUTES[name].split() if hasattr(result, a))
        if name != "load":
            yield from keys_in(result.to_json(), f"json {name}: ")
    for name, words in OTHER_JSON.items():
        yield from keys_in(json.loads(run(*words, "--json").stdout), f"json {name}: ")
    manifest = json.loads(Path("output", RACE, "manifest.json").read_text(encoding="utf-8"))
    yield from keys_in(manifest, "json manifest: ")


def test_nothing_promised_has_gone_and_nothing_new_is_unlisted(run, monkeypatch, tmp_path):
    shrink_budgets(monkeypatch)
    today = {*python_surface(), *command_surface(), *json_surface(run)}
    (listing := tmp_path / PROMISED.name).write_text("\n".join(sorted(today)) + "\n", encoding="utf-8")
    promised = set(PROMISED.read_text(encoding="utf-8").splitlines())
    assert sorted(promised - today) == []
    assert sorted(line for line in today - promised if not line.startswith("json")) == [], f"see {listing}"
