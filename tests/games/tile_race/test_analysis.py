from dataclasses import replace
from itertools import pairwise
from math import dist
from pathlib import Path
from random import Random

import pytest

from pnp.diagnostics import InputError, with_article
from pnp.games.tile_race.analysis import survey
from pnp.games.tile_race.analysis.analyst import make_analyst
from pnp.games.tile_race.analysis.layout_space import LayoutSpace
from pnp.games.tile_race.analysis.position import Reconstruction
from pnp.games.tile_race.analysis.winnability import outlook_of
from pnp.games.tile_race.engine import make_engine
from pnp.games.tile_race.kernels.shapes import SHAPES
from pnp.games.tile_race.kernels.translation import Placement
from pnp.games.tile_race.layout_editor import make_layout_editor
from pnp.games.tile_race.layouts import Trenches
from pnp.games.tile_race.position_text import DrawnPosition, DrawnTile, grid_text, read_position
from pnp.games.tile_race.schema import read_race
from pnp.play.bots.names import read_bot
from pnp.play.match import Match
from pnp.play.session import Session
from pnp.playtest.validation.analyst import Effort
from pnp.spec.model.layout import read_layout
from pnp.spec.model.scene import Square
from tests.games.tile_race.specs import PUBLISHED, race_game, random_game
from tests.games.tile_race.table import drawn

ONE_JOB = Effort(jobs=1)


def judged(words, **options):
    game = race_game(**options)
    return make_analyst(game).judge(read_layout(game, words), ONE_JOB)


def judged_grid(grid, mix=PUBLISHED, **options):
    layout = drawn(grid)
    game = race_game(mix, columns=len(layout.grid[0].text.split()), rows=len(layout.grid), **options)
    return make_analyst(game).judge(layout, ONE_JOB)


def codes(analysis):
    return [finding.code for finding in analysis.findings]


def test_a_sound_layout_has_a_route_for_each_side_and_heat_maps():
    analysis = judged("south=o.. north=ooo", columns=3, rows=5)
    assert codes(analysis) == [] and analysis.is_set_up
    assert analysis.measures["routes"] == {"south": ["a1", "a2", "a3"], "north": ["c3", "c2", "c1"]}
    routes, dug, won = analysis.figures
    assert routes.scene.cues[0].squares == tuple(Square(0, row) for row in range(5))
    heat = {cue.squares[0]: cue.strength for cue in dug.scene.cues}
    assert heat[Square(0, 1)] > 0.9 > heat[Square(2, 1)] and len(won.scene.cues) == 9


@pytest.mark.parametrize(
    ("words", "options", "expected"),
    [
        ("south=... north=ooo", {"plains": 3}, ["layout-without-outlet"]),
        ("south=ooo north=ooo", {}, ["layout-needs-more-tiles"]),
        ("south=o.. north=ooo", {"mix": {"dead-end": 30}}, ["layout-without-route"] * 2),
        ("south=o.. north=ooo", {"mix": {"curve": 30}, "turns": "half"}, ["layout-without-route"]),
    ],
)
def test_a_faulty_layout(words, options, expected):
    assert codes(judged(words, columns=3, rows=4, **options)) == expected


@pytest.mark.parametrize(
    ("grid", "square", "rule"),
    [
        (". o \n . . \n NS . \n . . \n o o", "a2", "attach"),
        ("o o \n NS . \n NS . \n NS . \n o .", "a2", "join"),
        (". o \n . . \n EW . \n NS . \n o o", "a2", "match"),
        (". o \n . . \n . . \n NS/E . \n o o", "a1", "mix"),
        (". o \n . . \n S . \n NS S \n o o", None, None),
        (". . o \n . . . \n S S S \n o o o", "c1", "count"),
        (". . o \n NES W . \n NS . . \n o o o", "b2", "end"),
    ],
)
def test_a_position_says_which_tile_breaks_which_rule(grid, square, rule):
    analysis = judged_grid(grid)
    broken = [finding.evidence for finding in analysis.findings if finding.code == "illegal-tile"]
    assert {"square": square, "rule": rule} in broken if square else not broken
    assert {evidence["square"] for evidence in broken} <= {square} and not analysis.is_set_up


def test_a_position_says_who_can_still_win():
    analysis = judged_grid(". o o \n . . . \n . . . \n S . . \n o . .")
    assert analysis.measures["can_win"] == {"south": False, "north": True}
    assert analysis.measures["played_on"]["north_wins"] > analysis.measures["played_on"]["south_wins"] == 0
    assert "nobody-can-win" not in codes(analysis) and analysis.outlook == "only North can still win"
    [dead] = judged_grid("o \n N \n . \n S \n o").findings
    assert (dead.code, dead.severity) == ("nobody-can-win", "error")
    won = judged_grid(". o \n NS . \n o o")
    assert won.measures == {"winner": "south", "can_win": {"south": True, "north": False}}
    assert won.outlook == "South has already won"


def test_where_the_farthest_tunnel_wins_a_side_that_is_cut_off_is_not_beaten():
    analysis = judged_grid("o \n N \n . \n S \n o", stalemate="farthest")
    assert codes(analysis) == [] and analysis.measures["can_win"] == {"south": None, "north": None}
    assert analysis.measures["played_on"]["north_wins"] == analysis.measures["played_on"]["games"]


def test_layouts_that_nobody_wins_are_not_ranked():
    analysis = make_analyst(race_game({"dead-end": 9}, columns=2, rows=4, turn_limit=9)).survey(ONE_JOB)
    assert "layouts" not in analysis.measures and not analysis.figures


def test_a_route_may_run_through_a_neutral_network():
    grid = """
        .  o     .
        E  NSW   .
        .  NS/EW .
        .  N     .
        o  .     .
    """
    analysis = judged_grid(grid, mix={**PUBLISHED, "dead-end": 9})
    assert analysis.measures["routes"]["south"] == ["a1", "a2", "c2", "c3"]
    arrow = next(cue for cue in analysis.figures[0].scene.cues if (cue.kind, cue.side) == ("arrow", "south"))
    assert " ".join(map(str, arrow.squares)) == "a0 a1 a2 b2 c2 c3 c4"


def test_a_position_file_may_use_box_drawing_and_keys(tmp_path):
    path = tmp_path / "position.txt"
    path.write_text("south: oo.\nnorth: .oo\nturn: north\n..│\n│..  # a comment\n", "utf-8")
    analysis = judged(path, columns=3, rows=4)
    assert analysis.picture.splitlines()[2:4] == ["2 .  . NS", "1 NS . ."]
    assert "North to move" in analysis.summary[-1]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("o o\n. .\n", [1]),
        ("o x\nNQ .\n. . .\no .\nturn: west", [1, 2, 3, 5]),
        ("0 o o\n1 . .\n2 . .\n3 o .", [1, 2, 3, 4]),
    ],
)
def test_a_malformed_position_names_every_line(tmp_path, text, lines):
    path = tmp_path / "position.txt"
    path.write_text(text, "utf-8")
    with pytest.raises(InputError) as error:
        judged(path, columns=2, rows=4)
    assert sorted(finding.line for finding in error.value.findings) == lines


@pytest.mark.parametrize("seed", range(40))
def test_positions_from_real_games_are_lawful_and_their_winners_could_win(seed):
    engine = make_engine(random_game(Random(seed)) if seed % 4 else race_game(columns=5, rows=6))
    race, session = engine.race, Session(Match(engine, ("random", "random"), seed))
    session.play_out()
    steps = session.steps[2 * race.columns : -1]
    placements = [Placement.of(race, step.action) for step in steps if step.action]
    tiles = {square: DrawnTile(SHAPES[shape], None) for square, _, shape in placements}
    position = DrawnPosition(Trenches.from_code(tuple(session.state.record.layout), race.columns), tiles)
    built = Reconstruction(race, engine.rules, read_position(race, drawn(grid_text(race, position))))
    assert not built.broken and built.winner is None
    field = slice(race.columns + 2, (race.rows - 1) * (race.columns + 1))
    assert (built.state.cells[field] == session.steps[-1].before.record.cells[field]).all()
    for winner in session.outcome.winners if engine.reasons[session.outcome.reason].is_intended else ():
        for step in steps[::3]:
            found = outlook_of(race, step.before.record, winner)
            assert found.can_win is not False and bool(found.way) == bool(found.route)
            assert all(dist(*neighbours) == 1 for neighbours in pairwise(found.way))


def test_the_space_of_layouts_halves_in_a_mirror_only_if_the_tiles_do():
    space = LayoutSpace(read_race(race_game()))
    listed = space.listed()
    assert (space.size, len(listed)) == (11_440, 5_720)
    assert len({*listed, *(layout.mirrored() for layout in listed)}) == 11_440
    assert {layout.outlets(0) for layout in space.sample(16, seed=1)} == set(range(1, 9))
    assert len(LayoutSpace(read_race(race_game({"NE S": 56}, columns=3))).listed()) == 15
    assert LayoutSpace(read_race(race_game(outlets=8, plains=8))).size == 12_870 - 2


def test_the_survey_samples_a_large_space_and_confirms_its_extremes():
    analysis = make_analyst(race_game()).survey(Effort(seed=3))
    rates, layouts = analysis.measures["win_rate_by_outlets"], analysis.measures["layouts"]
    assert list(rates) == list("12345678") and min(rate["games"] for rate in rates.values()) > 290
    assert rates["1"]["high"] < rates["4"]["low"] < rates["8"]["low"]
    assert analysis.measures["stuck_opening_odds"] == {"south": 0, "north": 0}
    assert layouts["sampled"] and "A sample of 48 of the 11,440" in analysis.summary[1]
    fair, lopsided = (abs(layouts[key]["south_share"]["value"] - 0.5) for key in ("fairest", "most_lopsided"))
    assert fair < 0.1 < 0.25 < lopsided
    assert codes(analysis) == ["lopsided-deal"] and len(analysis.figures) == 4


def test_a_thorough_survey_ranks_the_whole_space_whatever_the_jobs(monkeypatch):
    small = replace(survey.QUICK, dealt_games=200, final_games=50, confirming_games=200)
    monkeypatch.setattr(survey, "THOROUGH", small)
    analyst = make_analyst(race_game(columns=3, rows=7, outlets=6, plains=1))
    analysis, again = (analyst.survey(Effort(thorough=True, jobs=jobs)) for jobs in (1, 2))
    layouts = analysis.measures["layouts"]
    assert (layouts["total"], layouts["sampled"], len(layouts["ranking"])) == (7, False, 5)
    assert analysis.measures == again.measures and codes(analysis) == []


def test_a_survey_of_one_layout_is_told_in_the_singular(monkeypatch):
    monkeypatch.setattr(survey, "QUICK", replace(survey.QUICK, dealt_games=10_000, confirming_games=20))
    analysis = make_analyst(race_game({"straight": 20}, columns=1, rows=3)).survey(ONE_JOB)
    assert "good to 1 point either way" in analysis.summary[0]
    assert analysis.summary[1] == "The one trench layout was played."


def test_a_tile_s_name_takes_the_article_that_its_sound_asks_for():
    phrases = ["a curve", "an overpass", "a u turn", "an underpass", "an S bend", "a one way", "a t junction"]
    assert [with_article(phrase.split(" ", 1)[1]) for phrase in phrases] == phrases


def test_clicks_make_layouts_and_restraints_name_real_bots():
    game = race_game({"straight": 30, "NE S": 26, "tee": 0})
    analyst, editor = make_analyst(game), make_layout_editor(game)
    layout = editor.sample_layout()
    assert str(layout).count("o") == 9 + 2  # The keys have one each.
    assert str(editor.toggled(layout, Square(1, 0))).startswith("south=ooo.")
    assert len(editor.scene(layout).pieces) == len(editor.toggles()) == 16
    assert [read_bot(analyst.engine, one.bot).barred for one in analyst.restraints()] == [1, 2, 4]
    assert analyst.remedy("draws", True)[0].excerpt.strip() == "items:"


def test_the_manual_s_position_is_lawful_with_the_bundled_mix(run, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "tile-race.md").read_text(encoding="utf-8")
    (tmp_path / "position.txt").write_text(manual.split("```text")[1].split("```")[0], encoding="utf-8")
    result = run("validate", "tunnels-and-trenches", "--layout", tmp_path / "position.txt")
    assert result.exit_code == 0 and "A lawful position." in result.stdout
