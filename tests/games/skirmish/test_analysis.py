import itertools
import json
import textwrap

import pytest

from pnp.diagnostics import InputError
from pnp.games.skirmish.analysis.analyst import make_analyst
from pnp.games.skirmish.analysis.one_layout import SetUp
from pnp.games.skirmish.layout_editor import make_layout_editor
from pnp.play.bots.names import read_bot
from pnp.playtest.validation.analyst import Effort
from pnp.spec.model.layout import read_layout
from pnp.spec.model.scene import Square, parse_square
from tests.games.skirmish.helpers import engine_for, trenches
from tests.games.skirmish.reference import end_squares

MID_GAME = """\
    10  .  .  c  rr m  .
     9  .  .  .  .  .  .
     8  .  .  .  .  W  .
     7  .  .  RB .  .  .
     6  .  .  .  W  .  .
     5  ~  ~  ~  ~  ~  ~
     4  .  W  .  r  .  .
     3  .  .  .  b  .  .
     2  .  .  W  .  .  .
     1  .  .  .  .  .  .
     0  .  C  RR .  .  .
        a  b  c  d  e  f
    """


def judged(words, **values):
    game = trenches(**values)
    return make_analyst(game).judge(read_layout(game, words), Effort())


def codes(analysis):
    return [finding.code for finding in analysis.findings]


@pytest.fixture
def position(tmp_path):
    """Judges MID_GAME, with some of its squares redrawn."""

    def judge(**squares):
        rows = [line.split() for line in textwrap.dedent(MID_GAME).splitlines()]
        for name, letters in squares.items():
            lane, row = parse_square(name)
            rows[10 - row][lane + 1] = letters
        (tmp_path / "position.txt").write_text("\n".join(map(" ".join, rows)), encoding="utf-8")
        return judged(tmp_path / "position.txt")

    return judge


@pytest.mark.parametrize(
    ("walls", "south", "north", "favoured", "found"),
    [
        ("a2,a4,a6,a8", 4.9845, 4.9845, None, []),
        ("c2,c4,a6,e8", 5.5291, 4.9845, "north", ["lopsided-layout"]),
    ],
)
def test_crossing_moves_are_the_published_ones(walls, south, north, favoured, found):
    analysis = judged(f"walls={walls}")
    assert analysis.measures["crossing_moves"] == pytest.approx({"south": south, "north": north}, abs=5e-5)
    assert (analysis.measures["favoured"], codes(analysis)) == (favoured, found)


def test_crossing_moves_agree_with_plain_value_iteration_on_a_variant():
    walls = frozenset({(1, 1), (0, 4)})
    squares = [(lane, row) for lane in range(3) for row in range(6) if (lane, row) not in walls]
    moves, costs = dict.fromkeys(squares, 0.0), frozenset((s, 3 if s[1] in (2, 3) else 1) for s in squares)
    for _ in range(200):
        for square in (square for square in squares if square[1] < 5):
            ends = [end_squares(costs, square, roll, 5) or [square] for roll in range(1, 6)]
            moves[square] = 1 + sum(min(moves[end] for end in options) for options in ends) / 5
    engine = engine_for(columns=3, rows=6, river_cost=3, move_die="d5")
    set_up = SetUp(engine, [Square(*wall) for wall in walls])
    arrivals = set_up.runs()[0].arrivals
    assert set_up.moves[0] == pytest.approx(moves[1, 0])
    assert sum(chance * move for move, chance in enumerate(arrivals, 1)) == pytest.approx(
        moves[1, 0], abs=1e-3
    )


def test_the_first_mover_wins_a_race_that_has_no_luck_in_it():
    assert judged("walls=a2,a4,a6,a8", move_die="d1", river_cost=1).measures["first_home"] == 1
    assert judged("walls=c2,a4,a6,a8", move_die="d1", river_cost=1).measures["first_home"] == 0


def test_each_route_goes_round_the_walls_to_the_far_trench():
    analysis = judged("walls=c2,d4,c6,d8")
    scene = analysis.figures[0].scene
    walls = {piece.square for piece in scene.pieces}
    for cue, ends in zip(scene.cues, [("c0", 10), ("d10", 0)], strict=True):
        path = cue.squares
        assert (str(path[0]), path[-1].row) == ends
        assert all(abs(a.row - b.row) + abs(a.column - b.column) == 1 for a, b in itertools.pairwise(path))
        assert walls.isdisjoint(path)


def test_the_picture_reads_back_as_the_same_layout(tmp_path):
    analysis = judged("walls=c2,d4,c6,d8")
    (tmp_path / "walls.txt").write_text(analysis.picture, encoding="utf-8")
    assert judged(tmp_path / "walls.txt").measures == analysis.measures


@pytest.mark.parametrize(
    ("walls", "values", "found"),
    [
        ("a2,a3,a4,a6,a8", {}, ["misplaced-wall"]),
        ("a2,b2,a4,a6,a8", {}, ["misplaced-wall"]),
        ("a2,a4", {}, ["missing-wall"]),
        ("a3,b4", {"columns": 2, "wall_rows": "[3, 4]"}, ["layout-without-route"] * 2),
        ("a2,a4,a6,a8", {"move_die": "d1"}, ["layout-without-route"] * 2),
    ],
)
def test_an_unplayable_layout_is_an_error(walls, values, found):
    analysis = judged(f"walls={walls}", **values)
    assert codes(analysis) == found
    assert {finding.severity for finding in analysis.findings} == {"error"}
    json.dumps(analysis.measures, allow_nan=False)


def test_a_malformed_layout_gets_all_its_mistakes_at_once():
    with pytest.raises(InputError) as refusal:
        judged("walls=g2,a11,six,a8,a8 south=oo")
    assert [finding.code for finding in refusal.value.findings] == ["bad-layout"] * 5


def test_a_sound_position_says_who_can_still_win(position):
    analysis = position()
    assert (codes(analysis), analysis.is_set_up) == ([], False)
    assert analysis.measures["can_win"] == {"south": True, "north": True}
    assert "its carrier at c7 needs" in analysis.summary[0]
    assert "once its bomb at d3 is recovered" in analysis.summary[1]


def test_a_bomb_carried_into_the_trench_has_won(position):
    assert position(c7=".", a10="RB").measures["can_win"] == {"south": True, "north": False}


def test_a_bomb_on_a_wall_in_the_far_trench_is_misplaced_and_has_no_route(position):
    analysis = position(c7="R", a10="WB")
    assert "misplaced-piece" in codes(analysis) and not analysis.measures["can_win"]["south"]


def test_a_walled_in_bomb_cannot_win(position):
    assert position(d3=".", a4="b", a3="W", a5="W").measures["can_win"] == {"south": True, "north": False}
    assert "nobody-can-win" in codes(position(d3=".", c7="R"))


@pytest.mark.parametrize(
    ("squares", "code", "line", "words"),
    [
        ({"b0": ".", "b1": "C"}, "misplaced-piece", 10, "South's cannon at b1 has left its trench"),
        ({"e10": ".", "c10": "cm"}, "misplaced-piece", 1, "North's machine gun at c10 shares its square"),
        ({"d4": ".", "b4": "Wr"}, "misplaced-piece", 7, "North's runner at b4 is on a wall"),
        ({"d3": ".", "f0": "b"}, "misplaced-piece", 11, "North's bomb at f0 lies in the enemy's trench"),
        ({"c7": ".", "a10": "RB", "d3": ".", "d4": ".", "f0": "rb"}, "misplaced-piece", 11, "the game ends"),
        ({"f9": "R"}, "wrong-piece-count", 11, "South has 4 runners"),
        ({"d4": "."}, "wrong-piece-count", 1, "North has 2 runners"),
        ({"f9": "W"}, "misplaced-wall", 2, "the wall at f9"),
    ],
)
def test_a_position_says_which_piece_breaks_which_rule(position, squares, code, line, words):
    [finding] = position(**squares).findings
    assert (finding.code, finding.line) == (code, line)
    assert words in finding.message


@pytest.mark.parametrize("squares", [{"a9": "Q"}, {"a9": ". ."}, {"a9": "\n"}])
def test_a_malformed_grid_is_refused(position, squares):
    with pytest.raises(InputError, match="bad-layout"):
        position(**squares)


def test_the_survey_solves_every_layout_and_finds_the_extremes():
    analysis = make_analyst(trenches()).survey(Effort())
    moves, space = analysis.measures["crossing_moves"], analysis.measures["layouts"]
    assert (space["solved"], space["sampled"], analysis.basis, codes(analysis)) == (1296, False, "proved", [])
    assert moves["min"] == pytest.approx(4.9845, abs=5e-5)
    assert moves["min"] < moves["mean"] < moves["max"]
    fairest, worst = (judged(figure.layout).measures["crossing_moves"] for figure in analysis.figures[:2])
    assert fairest["south"] == pytest.approx(fairest["north"])
    assert abs(worst["south"] - worst["north"]) >= 5.5291 - 4.9845 - 1e-4
    slows_south = max(analysis.figures[3].scene.cues, key=lambda cue: cue.strength)
    assert slows_south.squares[0].column == 2


def test_a_large_space_is_sampled_and_says_so():
    analysis = make_analyst(trenches(move_die="d9")).survey(Effort(seed=1))
    assert (analysis.basis, analysis.measures["layouts"]["sampled"]) == ("estimated", True)
    assert "a random sample of" in analysis.summary[0]


@pytest.mark.parametrize(("wall_rows", "found"), [("[1]", ["walls-decide"]), ("[]", [])])
def test_walls_that_often_favour_one_side_are_a_warning(wall_rows, found):
    values = {"rows": 5, "columns": 2, "wall_die": "d2", "wall_rows": wall_rows}
    assert codes(make_analyst(trenches(**values)).survey(Effort())) == found


def test_a_survey_with_no_way_across_has_no_figures():
    analysis = make_analyst(trenches(move_die="d1", walls_per_side=1)).survey(Effort())
    assert analysis.measures["crossing_moves"] == {"min": None, "mean": None, "max": None}


def test_a_click_moves_a_rows_wall_or_takes_it_away():
    editor = make_layout_editor(trenches())
    layout = editor.toggled(read_layout(trenches(), "walls=a2,a4,a6,a8"), Square(3, 4))
    assert str(layout) == "walls=a2,d4,a6,a8"
    assert str(editor.toggled(layout, Square(3, 4))) == "walls=a2,a6,a8"
    assert len(editor.toggles()) == 24
    assert judged(editor.sample_layout()).measures["first_home"]


def test_restraints_name_real_bots_for_the_units_in_play():
    analyst = make_analyst(trenches(cannon_count=0))
    bots = [restraint.bot for restraint in analyst.restraints()]
    assert [read_bot(analyst.engine, bot).barred for bot in bots] == [0, 1, 4]
    assert bots == ["carrier", "greedy-no-pistol", "greedy-no-machine-gun"]


def test_more_damage_is_advised_only_where_it_would_tell():
    hints = {restraint.bot: restraint.hint for restraint in make_analyst(trenches()).restraints()}
    assert "`damage`" in hints["greedy-no-pistol"] and "`damage`" not in hints["greedy-no-cannon"]
