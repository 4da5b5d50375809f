"""Turns a spec's figures into the record that kernels read."""

import re
from pathlib import Path

import numpy as np

from pnp.games.skirmish.armies import KINDS, RUNNER, Unit
from pnp.games.skirmish.kernels.encoding import BARRABLE, BLOCKED, RULES, TALLIES, UNITS_AT, number_of
from pnp.games.skirmish.kernels.styles import WEIGHTS
from pnp.games.skirmish.schema import Skirmish
from pnp.play.compiled.kernel_interface import Rules, new_record
from pnp.spec.model.dice import DiceSum

NETWORK_FILE = Path(__file__).with_name("network.npy")
"""The weights for `evaluation.py`, made by `benchmarks/fit_skirmish.py`."""


def weapon_words(skirmish: Skirmish) -> dict[str, str]:
    """What a bot's name calls each item's weapon: its key, or its number where the key would be misread."""
    words = {}
    for number, (key, unit) in enumerate(skirmish.items.items(), 1):
        is_plain = re.fullmatch(r"[a-z0-9_-]+", key) and "-no-" not in f"-{key}-" and key not in BARRABLE
        words[key] = unit.weapon if is_plain or key == unit.kind else f"unit.{number}"
    return words


def action_kinds(skirmish: Skirmish) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*BARRABLE, *weapon_words(skirmish).values()]))


def counters_at(skirmish: Skirmish) -> dict[str, int]:
    return {key: UNITS_AT + number * TALLIES for number, key in enumerate(skirmish.items)}


def rules_record(skirmish: Skirmish) -> Rules:
    rules, spec = new_record(RULES), skirmish.rules
    rules.columns, rules.rows, rules.units = skirmish.columns, skirmish.rows, len(skirmish.units)
    rules.wall_count, rules.wall_lanes = len(skirmish.row_of_each_wall), skirmish.wall_lanes
    rules.wall_rows[: rules.wall_count] = skirmish.row_of_each_wall
    rules.stack, rules.cover_die = spec.markers == "stack", spec.cover_die
    rules.leaders_alternate = spec.initiative == "alternate"
    rules.lead_die = spec.first_player_die if spec.initiative == "roll" else 0
    rules.turns_per_round, rules.round_limit = spec.turns_per_round, spec.round_limit
    rules.start = [number_of(start) for start in skirmish.starts]
    rules.trench_row, rules.forward = skirmish.trench_rows, (1, -1)
    rules.first_unit = 0, len(skirmish.army(0)), len(skirmish.units)
    rules.first_gun = [rules.first_unit[seat] + len(skirmish.army(seat, RUNNER)) for seat in range(2)]
    rules.weights, rules.network = WEIGHTS, np.load(NETWORK_FILE)

    words, barrable, counters = weapon_words(skirmish), action_kinds(skirmish), counters_at(skirmish)
    for unit in skirmish.units:
        _write_unit(rules, unit)
        rules.bars[unit.index] = 1 << KINDS.index(unit.kind) | 1 << barrable.index(words[unit.item])
        rules.counters_at[unit.index] = counters[unit.item]
    cost, cover = rules.cost, rules.cover
    for square in skirmish.squares:
        ground, number = skirmish.ground(square), number_of(square)
        cost[number], cover[number] = BLOCKED if ground.blocks else ground.cost, ground.cover
    return rules


def _write_unit(rules: Rules, unit: Unit) -> None:
    named = ("hit_points", "damage", "splash", "range", "hits_on", "armour", "hit_chance")
    figures = {name: getattr(unit, name) for name in named} | {
        "kind": KINDS.index(unit.kind),
        "side": unit.seat,
        "dice": unit.die.number,
        "die": unit.die.die,
        "move_dice": unit.move_die.number,
        "move_die": unit.move_die.die,
        "pace": unit.move_die.mean,
        "at_least": _at_least(unit.die, rules.at_least.shape[1]),
        "move_at_least": _at_least(unit.move_die, rules.move_at_least.shape[1]),
    }
    for name, value in figures.items():
        rules[name][unit.index] = value


def _at_least(dice: DiceSum, count: int) -> list[float]:
    chances = dice.chances().items()
    return [sum(chance for total, chance in chances if total >= least) for least in range(count)]
