"""From a Document to a Game, reporting every mistake in one run."""

import copy
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from pnp.diagnostics import Finding, InputError, has_errors, suggest
from pnp.spec.maps.reading import grid_boards, map_faults, naming_faults
from pnp.spec.model.document import MAX_DEPTH, Document, Key, KeyPath
from pnp.spec.model.engine_schema import EngineSchema, Rules
from pnp.spec.model.game import FORMAT, Game, Spec, standard_sides
from pnp.spec.model.template_faults import template_faults
from pnp.spec.reading import consistency
from pnp.spec.reading.foreign_markup import foreign_markup
from pnp.spec.reading.model_errors import Fault, faults_from
from pnp.spec.reading.seating import seated

Engines = Mapping[str, Callable[[], EngineSchema]]
"""Each family's schema by its name, imported only for a game that uses it."""

_LOOK_SECTIONS = ("templates", "styles", "fonts", "lookups")


def make_game(document: Document, engines: Engines, earlier_faults: Iterable[Finding] = ()) -> Game:
    _check_format(document)
    schema, rules, rule_faults = _read_rules(document, engines)
    spec, faults = _read_spec(document)
    findings = [*earlier_faults, *rule_faults, *(fault.finding for fault in faults)]
    if schema:
        findings += consistency.role_faults(document, document.data["rules"]["engine"], schema)
    if spec is None:
        raise _in_reading_order(findings)
    looks = spec.sides or (standard_sides(schema.sides) if schema else {})
    order = schema.sides if schema and not schema.takes_any_sides else tuple(looks)
    if schema and rules:
        seats = seated(order, rules.player_counts, document.players)
    elif document.players is None or findings:
        seats = tuple(looks)
    else:
        seats = seated(list(looks), range(1, len(looks) + 1), document.players)
    unseated = set(order) - set(seats)
    sides = {side: look for side, look in looks.items() if side not in unseated}
    read = {"sides": sides, "seats": seats, "rules": rules, "document": document}
    game = Game.model_construct(**{**dict(spec), **read})
    findings += _faults_across(game, schema, {fault.path for fault in faults}, bool(rule_faults))
    if schema and not has_errors(findings):
        findings += schema.faults(game)
    if has_errors(findings):
        raise _in_reading_order(findings)
    findings += [*consistency.doubtful_counts(game), *foreign_markup(game)]
    document.notes = list(dict.fromkeys([*document.notes, *findings]))
    return game


def _check_format(document: Document) -> None:
    """A later format may mean anything by its keys, so there is no use in reading on."""
    typed = document.get(("format",))
    if isinstance(typed, str) and not re.fullmatch(rf"0*{FORMAT}(\.0)?", typed):
        message = f"this spec is in format `{typed}`, and this pnp reads format {FORMAT}"
        hint = f"upgrade pnp, or write `format: {FORMAT}`"
        raise InputError(document.place(("format",)).error("unknown-format", message, hint))


def _read_rules(
    document: Document, engines: Engines
) -> tuple[EngineSchema | None, Rules | None, list[Finding]]:
    data = document.get(("rules",))
    if data is None:
        return None, None, []
    engine, place = document.get(("rules", "engine")), document.place(("rules", "engine"))
    if not isinstance(engine, str):
        return None, None, [place.error("missing-key", "`rules` names no `engine`", suggest("", engines))]
    if engine not in engines:
        return (
            None,
            None,
            [place.error("unknown-name", f"there is no engine `{engine}`", suggest(engine, engines))],
        )
    schema = engines[engine]()
    try:
        return schema, schema.rules.model_validate(data), []
    except ValidationError as error:
        return schema, None, [f.finding for f in faults_from(error, schema.rules, data, document, ("rules",))]


def _read_spec(document: Document) -> tuple[Spec | None, list[Fault]]:
    """Where values are wrong, reads the spec again without them, so that the rest can still be checked."""
    data = {**document.data, "rules": None}
    try:
        return Spec.model_validate(data), []
    except ValidationError as error:
        reported = faults = faults_from(error, Spec, data, document)
    data = copy.deepcopy(data)
    for _ in range(MAX_DEPTH):
        for holder, key in [_holder(data, fault.path) for fault in faults]:
            holder.pop(key, None)
        try:
            return Spec.model_validate({"format": FORMAT, "title": "", **data}), reported
        except ValidationError as error:
            faults = faults_from(error, Spec, data, document)
    return None, reported


def _holder(data: dict[str, Any], path: KeyPath) -> tuple[dict[Any, Any], Key]:
    """The deepest key that exists on the way to `path`, and the mapping that holds it."""
    found: tuple[dict[Any, Any], Key] = {}, ""
    value: Any = data
    for key in path:
        if not isinstance(value, dict) or key not in value:
            break
        found, value = (value, key), value[key]
    return found


def _faults_across(
    game: Game, schema: EngineSchema | None, set_aside: set[KeyPath], rules_are_wrong: bool
) -> Iterator[Finding]:
    """Skips a check where a value that was set aside would make it cry wolf."""
    if broken_links := list(consistency.link_faults(game)):
        if game.components.keys() == game.document.data["components"].keys():
            yield from broken_links
        return
    yield from consistency.component_faults(game)
    for board in grid_boards(game):
        if not any(path[:2] == ("components", board) for path in set_aside):
            yield from map_faults(game, board)
        if schema and board in map(game.named, schema.roles):
            yield from naming_faults(game, board)
    templates_are_sound = not any(path[:1] and path[0] in _LOOK_SECTIONS for path in set_aside)
    if templates_are_sound and not rules_are_wrong:
        mistakes = list(template_faults(game))
        templates_are_sound = not has_errors(mistakes)
        yield from mistakes
    is_judged = templates_are_sound and (bool(schema and schema.roles) or not rules_are_wrong)
    yield from consistency.unread_fields(game, schema.roles_in(game) if schema else {}, is_judged)


def _in_reading_order(findings: list[Finding]) -> InputError:
    """A misspelt key also leaves the right one missing; saying so twice would only confuse."""
    meant = {finding.hint for finding in findings if finding.code == "unknown-key"}

    def is_echo(finding: Finding) -> bool:
        missing = re.search("has no (`.*`)$", finding.message)
        return (
            finding.code == "missing-key" and missing is not None and f"did you mean {missing[1]}?" in meant
        )

    kept = (finding for finding in dict.fromkeys(findings) if not is_echo(finding))
    return InputError(*sorted(kept, key=lambda finding: (finding.file or "", finding.line or 0)))
