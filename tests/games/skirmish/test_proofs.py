import itertools
import math
import subprocess
import sys

import pytest

from pnp.games.skirmish.analysis.one_layout import SetUp
from pnp.games.skirmish.barriers import barrier
from pnp.games.skirmish.proofs import prove, weapon_reach
from pnp.games.skirmish.schema import read_skirmish
from pnp.jobs.load import load
from tests.games.skirmish.helpers import Board, engine_for, trenches

NARROW = {"columns": 2, "wall_die": "d2"}
# code, severity, what its line holds, a broken spec, and the nearest sound one
CASES = [
    ("no-carrier", "error", "runner", {"runner_count": 0}, {"runner_count": 1}),
    ("guns-do-not-fit", "error", "cannon", {"cannon_count": 6}, {"cannon_count": 5}),
    ("too-few-hit-points", "error", "hit-point:", {"runner_count": 4}, {"cannon_hit_points": 5}),
    ("too-few-walls", "error", "wall:", {"wall_rows": "[1, 2, 4, 6, 8]"}, {"wall_rows": "[2, 8]"}),
    ("too-few-bombs", "error", "bomb:", {"components.bombs.per_side": "false"}, {}),
    ("too-few-markers", "error", "X", {"turns_per_round": 4}, {"turns_per_round": 2}),
    ("die-does-not-match-lanes", "error", "wall_die", {"columns": 8}, {"columns": 8, "wall_die": "d8"}),
    ("die-does-not-match-lanes", "error", "wall_die", {"columns": 4}, {"columns": 4, "walls_per_side": 0}),
    ("endless-tie", "error", "first_player_die", {"first_player_die": "d1"}, {"first_player_die": "d4"}),
    ("pistol-never-hits", "warning", "hits_on", {"runner_hits_on": 7}, {"runner_hits_on": 6}),
    ("missing-die", "warning", "d4", {"gun_die": "d5"}, {"gun_die": "d8"}),
    ("trench-in-range", "error", "rows", {"rows": 9}, {}),
    ("trench-in-range", "error", "rows", {"rows": 10}, {"rows": 10, "cannon_splash": 0}),
    ("trench-in-range", "error", "rows", {"runner_range": 10}, {"runner_range": 9}),
    ("river-too-wide", "error", "move_die", {"move_die": "d1"}, {"move_die": "d1", "river_cost": 1}),
    ("walls-can-block", "error", "wall_rows", NARROW | {"wall_rows": "[3, 4]"}, NARROW),
]


@pytest.mark.parametrize(("code", "severity", "line", "broken", "sound"), CASES)
def test_a_broken_spec_raises_the_code_and_a_sound_one_does_not(code, severity, line, broken, sound):
    [finding] = [finding for finding in prove(trenches(**broken)) if finding.code == code]
    assert (finding.severity, finding.basis) == (severity, "proved")
    assert line in finding.excerpt
    assert finding.hint and finding.evidence
    assert code not in [finding.code for finding in prove(trenches(**sound))]


def test_the_published_game_is_sound():
    assert list(prove(trenches())) == []


def test_the_hint_gives_the_count_that_mends_it():
    [finding] = prove(trenches(runner_count=4))
    assert (finding.evidence, finding.hint) == ({"printed": 30, "needed": 32}, "raise the count to 32")


def test_pieces_that_are_neither_printed_nor_supplied_are_a_warning(write_spec):
    bare = """
        sides: {south: {colour: navy, emblem: roundel}, north: {colour: red, emblem: diamond}}
        rules: {engine: skirmish}
        components:
          board: {type: board, columns: 6, rows: 11}
          units:
            type: standees
            per_side: true
            items:
              runner: {count: 3, hit_points: 2, range: 2, die: d6, hits_on: 3, damage: 1}
              cannon: {hit_points: 4, die: d8, damage: 4, splash: 2}
              machine-gun: {hit_points: 4, die: d6, damage: 2}
        """
    assert [finding.code for finding in prove(load(write_spec(bare)))] == ["missing-component"] * 4
    assert list(prove(load(write_spec(bare + "supply: coins and markers")))) == []


@pytest.mark.parametrize("wall_rows", ["[1, 2, 3]", "[1, 2, 4, 5]", "[2, 4, 5, 6]"])
@pytest.mark.parametrize(("wall_die", "move_die"), [("d3", "d2"), ("d3", "d1"), ("d2", "d3")])
def test_routes_are_proved_just_when_the_kernels_cross_every_layout(wall_rows, wall_die, move_die):
    values = {"rows": 8, "columns": 3, "wall_rows": wall_rows, "wall_die": wall_die, "move_die": move_die}
    engine = engine_for(**values)
    rolls = itertools.product(range(1, engine.skirmish.wall_lanes + 1), repeat=len(engine.skirmish.wall_rows))
    always_open = all(SetUp(engine, engine.walls_of(code)).is_open for code in rolls)
    codes = {finding.code for finding in prove(trenches(**values))}
    assert always_open == codes.isdisjoint({"river-too-wide", "walls-can-block"})
    if walls := barrier(engine.skirmish, 0, 99):
        assert SetUp(engine, walls).moves == [math.inf] * 2


@pytest.mark.parametrize(
    ("item", "gun", "lane", "roll"), [("cannon", "C", "a", 8), ("machine-gun", "M", "f", 6)]
)
def test_a_guns_reach_is_what_the_kernels_give(item, gun, lane, roll):
    reach = weapon_reach(read_skirmish(trenches()))[item]
    board = Board("c2 c4 c6 c8").put(r2=f"{lane}{reach}", r3=f"{lane}{reach + 1}").orders(gun)
    board.do("fire", roll=roll)
    assert (board.where("r2"), board.where("r3"), board.health("r3")) == ("d10", f"{lane}{reach + 1}", [2])


def test_proofs_do_not_import_numba():
    script = (
        "import sys, pnp.games.skirmish.proofs; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
