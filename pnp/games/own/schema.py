"""What a designer's own rules read from a spec."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import ConfigDict, Field, PlainValidator

from pnp.diagnostics import Finding, InputError
from pnp.spec.model.engine_schema import MAX_SEATS, EngineSchema, Role, Rules
from pnp.spec.model.game import Game
from pnp.spec.model.values import BadValue, typed_as

SIDES = ("blue", "orange", "green", "pink", "violet", "black")


def _parse_players(value: object) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,3})(?:\s*(?:\.\.|-|–|to)\s*(\d{1,3}))?", str(value).strip())
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= MAX_SEATS:
        raise BadValue(f"`{value}` is not a number of players", f"write one from 1 to {MAX_SEATS}, or `2..4`")
    return int(found[1]), int(found[2] or found[1])


class OwnRules(Rules):
    """Any other key is a value for the rules file to read."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Any] = Field(init=False)

    file: str
    """The rules, in a subset of Python, beside the spec."""
    players: Annotated[
        tuple[int, int], PlainValidator(_parse_players), typed_as("string", "integer", example="2..4")
    ] = (2, 2)
    """How many can play."""

    @property
    def player_counts(self) -> range:
        return range(self.players[0], self.players[1] + 1)

    @property
    def values(self) -> dict[str, Any]:
        return self.__pydantic_extra__


def _faults(game: Game) -> Iterator[Finding]:
    from pnp.games.own.checks import spec_faults

    return spec_faults(game)


def _roles(game: Game) -> dict[str, Role]:
    from pnp.games.own.rules_file import read_rules

    try:
        rules = read_rules(game)
    except InputError:  # `faults` reports it. Until it is mended, any field may be one that it reads.
        fields = {
            field for name in game.components for item in game.items(name).values() for field in item.fields
        }
        return {name: Role(part.type, fields=frozenset(fields)) for name, part in game.components.items()}
    return {name: Role(game.components[name].type, fields=rules.fields) for name in rules.components(game)}


SCHEMA = EngineSchema(OwnRules, {}, SIDES, _faults, takes_any_sides=True, find_roles=_roles)
