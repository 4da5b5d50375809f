import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pnp
from pnp.jobs.proofs import prove_rules
from pnp.playtest.proofs.board_routes import Routes
from pnp.spec.maps.board_map import BoardMap, MapSquare
from pnp.spec.maps.grid import Grid
from pnp.spec.model.map_keys import Terrain
from tests.printed import PrintedByCommand

EXAMPLE = Path(__file__).parents[3] / "examples" / "ambry-vale"
SPEC = """\
components:
  board:
    type: {type}
    columns: {columns}
    rows: {rows}
    terrain:
      rock: {{symbol: "#", blocks: yes}}
      mud: {{symbol: m, cost: 3}}
      north: {{symbol: N, start: north}}
      south: {{symbol: S, start: south}}
      mill: {{symbol: G, goal: yes}}
    map: |
      {map}
    {more}
"""


@pytest.fixture
def spec_of(write_spec):
    def spec_of(drawn, more="", type="board"):
        rows = drawn.split()
        size = {"columns": len(rows[0]), "rows": len(rows)}
        return write_spec(SPEC.format(type=type, map="\n      ".join(rows), more=more, **size))

    return spec_of


@pytest.fixture
def found(spec_of):
    return lambda code, *board: [each for each in pnp.validate(spec_of(*board)).findings if each.code == code]


def test_a_nearer_start_is_told_in_steps(found):
    (note,) = found("goal-distance", "N.G....S")
    assert note.message.startswith("North's start is 3 steps nearer the mill at c0 than South's")
    assert note.evidence["costs"] == {"north": 2, "south": 5}
    (warning,) = found("uneven-distance", "N.G....S")
    assert "favours North" in warning.message


def test_terrain_rivers_and_roads_all_count_towards_a_distance(found):
    more = "edges: {river: {along: [a0/b0, e0/f0], cost: 1}}\n    roads: {lane: {through: e0 h0, cost: 1/2}}"
    (note,) = found("goal-distance", "NmG....S", more)
    assert note.evidence["costs"] == {"north": 5, "south": 3.5} and "movement points" in note.message


@pytest.mark.parametrize(
    ("name", "costs"),
    [("the-trenches", {"south": 4, "north": 7}), ("tunnels-and-trenches", {"south": 4, "north": 3})],
)
def test_a_familys_own_starts_are_measured_from(name, costs):
    game = pnp.load(name, values={"components.board.squares": {"c4": {"text": "Mill"}}})
    assert [each.evidence["costs"] for each in prove_rules(game) if each.code == "goal-distance"] == [costs]


def test_goals_that_make_up_for_each_other_are_even(found):
    assert len(found("goal-distance", "NG...GS")) == 2 and not found("uneven-distance", "NG...GS")


@pytest.mark.parametrize(
    ("drawn", "more", "where"),
    [
        (".N#. ..#S ###G", "", "line 13, column 8"),
        ("S... ..## ..#N", "", "line 15, column 10"),
        ("S.#N ..#. ..##", "", "line 13, column 10"),
        ("N..S", "edges: {wall: {along: a0 E, blocks: yes}}", "line 13, column 7"),
    ],
)
def test_a_sealed_start_is_an_error_at_its_line_and_column(found, drawn, more, where):
    (error,) = found("sealed-start", drawn, more)
    assert error.severity == "error" and "North" in error.message and where in error.message


def test_a_sealed_start_stops_a_build(run, spec_of):
    result = run("build", spec_of("N#.S"))
    assert result.exit_code == 1 and "sealed-start" in result.stderr


def test_hexagons_leak_where_squares_do_not(found):
    drawn = "N... .#.. #.#. .#.."
    assert [each.evidence["squares"] for each in found("unreachable-region", drawn)] == [["b1"], ["a0"]]
    assert not found("unreachable-region", drawn, "", "hex-board")


def test_a_passage_is_one_choke_point(found):
    (note,) = found("choke-point", "..#... ...... ..#...")
    assert (note.evidence["squares"], note.evidence["cut_off"]) == (["b1", "c1", "d1"], 7)
    assert not found("choke-point", "...... ..#... ......")


@pytest.mark.parametrize(
    ("board", "symmetries"),
    [
        (("N.m ... m.S",), ["mirrored across a diagonal", "given a half turn"]),
        (("mN. ... mS.",), ["mirrored north to south"]),
        (("mN. ... mS.", "edges: {wall: {along: a0 E}}"), []),
        (("m.m .m.", "", "hex-board"), ["mirrored east to west"]),
        (("m... ...m", "", "hex-board"), ["given a half turn"]),
    ],
)
def test_symmetry(found, board, symmetries):
    (note,) = found("board-symmetry", *board)
    assert note.evidence["symmetries"] == symmetries


def test_the_square_that_spoils_a_symmetry_is_named(found):
    (note,) = found("board-symmetry", "mmN#. ..m.. mmS..")
    assert "north to south if not for d0 and d2" in note.message and note.line == 13


def test_jumps_may_chain_but_not_circle(found):
    track = "tracks: {race: {through: snake, jumps: {2: 4, 4: 6, %s}}}"
    assert not found("endless-jumps", ".... ....", track % "7: 2")
    assert "4 to 6 to 4" in found("endless-jumps", ".... ....", track % "6: 4")[0].message


@given(
    st.sampled_from(["square", "flat", "pointy"]),
    st.lists(st.sampled_from([0, 0, 1, 1, 3]), min_size=20, max_size=20),
)
def test_routes_agree_with_trying_everything(tiling, costs):
    grid = Grid(5, 4, tiling)
    open_costs = {at: cost for at, cost in zip(grid, costs, strict=True) if cost}
    terrain = {at: Terrain(cost=open_costs.get(at, 1), blocks=at not in open_costs) for at in grid}
    routes = Routes(BoardMap(grid, {at: MapSquare(at, "", "", terrain[at]) for at in grid}))

    def spread(start, without=None):
        best = {start: 0}
        for _ in open_costs:
            for at, cost in list(best.items()):
                for other in set(grid.around(at)) & set(open_costs) - {without}:
                    best[other] = min(best.get(other, 999), cost + open_costs[other])
        return best

    cuts = {}
    for at in open_costs:
        reached = spread(at)
        assert routes.costs_from([at]) == reached
        parts = [len(spread(near, at)) for near in grid.around(at) if near in open_costs]
        cuts[at] = len(reached) - 1 - max(parts, default=0)
    assert routes.choke_points() == {at: cut for at, cut in cuts.items() if cut}


def test_the_example_map_builds_over_two_pages_and_is_judged_fair(run):
    printed = PrintedByCommand(run, EXAMPLE)
    assert "warning" not in printed.result.stderr and len(printed.entries(component="board")) == 2
    assert all(words in printed.words for words in ("Saltquay", "River Amber +2 to cross", "0710"))
    assert all(words in printed.pages[1] for words in ("SETTING UP", "High Tarn"))
    verdict = json.loads(run("validate", EXAMPLE, "--json").stdout)
    costs = [each["evidence"]["costs"] for each in verdict["findings"] if each["code"] == "goal-distance"]
    assert verdict["ok"] and {each["severity"] for each in verdict["findings"]} == {"note"}
    assert [(each["north"], each["south"]) for each in costs] == [(5, 5.5), (2, 2), (4, 3)]
