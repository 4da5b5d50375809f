"""Checks a rules file against its spec, with no play and no compiling."""

from collections.abc import Iterator

from pnp.diagnostics import TYPO_LIKENESS, Finding, InputError, closest, counted, suggest
from pnp.games.own.box import MAX_PIECES, MAX_SQUARES, Box, field_table, read_box, typed
from pnp.games.own.rules_file import RulesFile, read_rules
from pnp.games.own.schema import OwnRules
from pnp.games.unread_figures import unprinted_figures, unread_figures
from pnp.rules.compiler.names import vocabulary
from pnp.rules.runtime.memory import MAX_ITEMS
from pnp.spec.maps.reading import board_map, grid_boards
from pnp.spec.model.components import Dice
from pnp.spec.model.fields import field_key
from pnp.spec.model.game import Game
from pnp.spec.model.quotations import paths_quoted
from pnp.spec.model.values import number_in


def spec_faults(game: Game) -> Iterator[Finding]:
    try:
        rules = read_rules(game)
    except InputError as error:
        yield from error.findings
        return
    used, most = rules.components(game), game.rules_as(OwnRules).players[1]
    if 0 < len(sides := game.document.get(("sides",)) or ()) < most:
        message = f"the game is for up to {most} players, and has {counted(len(sides), 'side')}"
        yield game.place("sides").error("bad-value", message, "add a side for each seat, or remove `sides`")
        return
    if too_large := list(_size_faults(game, used)):
        yield from too_large
        return
    box = read_box(game, rules)
    yield from _value_faults(game, rules)
    if unknown := list(_name_faults(game, rules, box)):
        yield from unknown
        return
    yield from _field_faults(game, rules, box)
    for name in box.nouns:
        yield from (
            found
            for found in unread_figures(game, name)
            if field_key(found.evidence["field"]) not in rules.fields
        )
        if box.nouns[name] == "card":
            yield from unprinted_figures(game, name, rules.fields)


def _size_faults(game: Game, used: list[str]) -> Iterator[Finding]:
    pieces = sum(game.piece_count(name) for name in used if name not in grid_boards(game))
    squares = sum(len(board_map(game, name).squares) for name in used if name in grid_boards(game))
    for count, most, noun in ((pieces, MAX_PIECES, "pieces"), (squares, MAX_SQUARES, "squares")):
        if count > most:
            message = f"the rules use {count:,} {noun}, and can play with up to {most:,}"
            yield game.place("rules").error(
                "too-large", message, "use fewer; keep money and points as numbers"
            )


def _is_fraction(raw: object) -> bool:
    return isinstance(raw, str) and isinstance(typed(raw), str) and number_in(raw) is not None


def _value_faults(game: Game, rules: RulesFile) -> Iterator[Finding]:
    values, read = game.rules_as(OwnRules).values, rules.program.rules_read
    keys = {field_key(key): key for key in values}
    for name, line in read.items():
        if (key := keys.get(field_key(name))) is None:
            if name != "players":
                hint = (
                    f"did you mean `rules.{likely}`?"
                    if (likely := closest(name, keys))
                    else f"add `{name}: ...` there"
                )
                yield rules.place(line).error("unknown-name", f"the spec's `rules` has no `{name}`", hint)
            continue
        parts = [values[key]]
        for part in parts:
            parts += part if isinstance(part, list) else ()
        if len(parts) > MAX_ITEMS or any(isinstance(part, dict) or _is_fraction(part) for part in parts):
            hint = f"give a whole number, a word, yes or no, or a list of up to {MAX_ITEMS:,} of them"
            yield game.place("rules", key).error("bad-value", f"a rules file cannot read this `{key}`", hint)
    for unread in keys.keys() - map(field_key, read):
        key, place = keys[unread], game.place("rules", keys[unread])
        if any(f"{path}.".startswith(f"rules.{unread}.") for path in paths_quoted(game)):
            continue
        likely = closest(key, [*read, "file", "players"], TYPO_LIKENESS)
        hint = f"did you mean `{likely}`?" if likely else f"use it there as `rules.{unread}`, or remove it"
        message = f"{game.rules_as(OwnRules).file} does not read `rules.{key}`"
        is_slip = likely in ("file", "players") or ("rules", key) in game.document.changes
        yield (
            place.error("unknown-key", message, hint)
            if is_slip
            else place.warning("no-effect", message, hint)
        )


def _name_faults(game: Game, rules: RulesFile, box: Box) -> Iterator[Finding]:
    boards = grid_boards(game)
    dice = [key for part in game.components.values() if isinstance(part, Dice) for key in part.items]
    others = [
        name for name, part in game.components.items() if name not in boards and not isinstance(part, Dice)
    ]
    for function, name, line in rules.program.named:
        is_die = function.startswith("roll")
        noun, known = (
            ("die", dice) if is_die else ("board", boards) if function == "Board" else ("component", others)
        )
        if name not in (box.dice if is_die else known):
            hint = suggest(name, known) if known else f"add the {noun} under `components`"
            yield rules.place(line).error(
                "unknown-name", f"the spec has no {noun} called `{name}` to use here", hint
            )


def _field_faults(game: Game, rules: RulesFile, box: Box) -> Iterator[Finding]:
    program = rules.program
    rows = [
        row for name in box.nouns for row in field_table([item.fields for item in game.items(name).values()])
    ]
    rows += ({"name": item.name or key} for name in box.nouns for key, item in game.items(name).items())
    for name in set(box.meanings) - set(box.nouns):
        terrain = board_map(game, name).terrain
        rows += field_table([kind.fields | {"terrain": key} for key, kind in terrain.items()])
    rows += (row for things in box.things.values() for row in things)
    rows += ({"name": side} for side in game.document.get(("sides",)) or ())
    known = {key for row in rows for key in row if not key.startswith("_")} | vocabulary().fields
    for name, line in program.fields_read.items():
        if field_key(name) not in known and name not in program.fields_set:
            hint = (
                f"did you mean `.{likely}`?"
                if (likely := closest(name, [*known, *program.fields_set]))
                else ""
            )
            hint = f"call it, with brackets: `.{name}()`" if name in vocabulary().methods else hint
            hint = hint or f"give the items a `{name}` in the spec, or set it first, as in `me.{name} = 0`"
            yield rules.place(line).error("unknown-name", f"no piece, player or square has `.{name}`", hint)
    for name, text, line in program.compared:
        values = {row[key] for row in rows if (key := field_key(name)) in row}
        if values and text and text not in values and name not in program.fields_set:
            hint = suggest(text, sorted(value for value in values if isinstance(value, str) and value))
            hint = f"it is a number: write {text} without quotes" if typed(text) in values else hint
            yield rules.place(line).warning("never-true", f'no `.{name}` is ever "{text}"', hint)
    for name in box.nouns:
        for key, item in game.items(name).items():
            for field, text in item.fields.items():
                if field_key(field) in rules.fields and "." in text and _is_fraction(text):
                    message = f"the rules read `{field}`, and `{text}` is not a whole number"
                    yield game.item_place(name, key, field).error(
                        "bad-value", message, "count in halves or tenths"
                    )
