"""The Python side of play: limits, layouts, what a person sees and is told, and the story."""

import pytest

from pnp.diagnostics import CheckError, InputError
from pnp.games.skirmish.engine import make_engine
from pnp.games.skirmish.kernels.encoding import NORTH, SOUTH
from pnp.play.compiled.kernel_interface import copy_of
from pnp.play.match import Match, self_play
from pnp.play.runner import play_batch
from pnp.play.session import Session
from pnp.play.views import Roll
from pnp.spec.model.layout import read_layout
from pnp.spec.model.scene import parse_square
from tests.games.skirmish.helpers import Board, engine_for, trenches


@pytest.mark.parametrize(
    ("beyond", "within"),
    [
        ({"columns": 27}, {"columns": 26, "rows": 30, "wall_die": "d26", "walls_per_side": 9}),
        ({"rows": 31}, {"rows": 3}),
        ({"runner_count": 31}, {"runner_count": 30, "turns_per_round": 9, "cannon_damage": 99}),
        (
            {"move_die": "d13"},
            {"move_die": "d12", "runner_range": 99, "cannon_die": "d100", "gun_die": "d100"},
        ),
    ],
)
def test_a_game_is_played_up_to_each_limit_and_refused_past_it(beyond, within):
    with pytest.raises(InputError) as refusal:
        make_engine(trenches(**beyond))
    assert [finding.code for finding in refusal.value.findings] == ["too-large-to-simulate"]
    rows = play_batch(Match(engine_for(**within), ("greedy", "random")), range(1, 4)).rows
    assert rows["winners"].all()


def test_a_game_that_cannot_be_set_up_is_refused():
    with pytest.raises(CheckError, match="no runner"):
        make_engine(trenches(runner_count=0))


def test_a_layout_fixes_the_walls():
    engine = engine_for()
    code = engine.read_layout(read_layout(trenches(), "walls=E8, c2 b4,d6"))
    assert engine.layout_words(code) == "walls=c2,b4,d6,e8"
    scene = Session(self_play(engine, layouts=(code,))).view(None).scene
    assert [str(piece.square) for piece in scene.pieces if piece.item == "wall"] == ["c2", "b4", "d6", "e8"]


@pytest.mark.parametrize(
    ("words", "values", "error", "code"),
    [
        ("walls=z2,a4,a6,a8", {}, InputError, "bad-layout"),
        ("walls=a2,a4,a6", {}, CheckError, "missing-wall"),
        ("walls=a3,b4", {"columns": 2, "wall_rows": "[3, 4]"}, CheckError, "layout-without-route"),
    ],
)
def test_a_layout_that_cannot_be_played_is_refused(words, values, error, code):
    with pytest.raises(error) as refusal:
        engine_for(**values).read_layout(read_layout(trenches(), words))
    assert [finding.code for finding in refusal.value.findings] == [code]


def markers_seen(board, seat, owner):
    cards = board.session.view(seat).areas[owner].pieces
    return [[held.item for held in card.on_it if held.component == "turn-markers"] for card in cards]


def test_a_seat_sees_its_own_markers_and_the_backs_of_the_others():
    board = Board().orders("R2 C M R1", "c r1 r3 m")
    assert markers_seen(board, SOUTH, SOUTH) == [["X"], ["1"], [], ["2"], ["3"]]
    assert markers_seen(board, NORTH, SOUTH) == [[None], ["1"], [], [None], [None]]
    assert markers_seen(board, None, NORTH) == [["2"], [], ["3"], ["1"], ["X"]]


def test_a_person_sees_the_die_and_a_path_to_each_end():
    board = Board().orders("R1").do("run", roll=3)
    assert board.session.view(SOUTH).rolls == (Roll(4, 3, "Move"),)
    for choice in board.session.choices().values():
        path = choice.preview.cues[0].squares
        assert (len(path), str(path[0]), path[-1:]) == (4, "c0", choice.picks)


@pytest.mark.parametrize(
    ("board", "click", "rule"),
    [
        (lambda: Board().do("mark", "R1"), "south-runner-1", "takes only one"),
        (lambda: Board(), "north-cannon-1", "not one of your units"),
        (lambda: Board().wound(C=0), "south-cannon-1", "destroyed"),
        (lambda: Board(), "c0", "go on the cards"),
        (lambda: Board().orders("C"), "f0", "none of your guns"),
        (lambda: Board().orders("C"), "a1", "only in its own trench"),
        (lambda: Board().orders("R2"), "d10", "reaches 2 squares"),
        (lambda: Board().orders("R2"), "a0", "only at the enemy"),
        (lambda: Board().orders("R2"), "c1", "roll the d4 first"),
        (lambda: Board().put(r2="d2").orders("R2"), "d2", "row, a lane or a diagonal"),
        (lambda: Board().put(R2="a1", r2="a3").orders("R2"), "a3", "wall stands between"),
        (lambda: Board().put(R2="a1").orders("R1"), "a1", "on one square"),
        (lambda: Board().put(R2="a1", R3="a1").orders("R2"), "south-runner-3", "Only the carrier"),
        (lambda: Board().orders("R2").do("run", roll=4), "a2", "A wall stands there"),
        (lambda: Board().orders("R2").do("run", roll=4), "c0", "twice"),
        (lambda: Board().orders("R2").do("run", roll=4), "c3", "exactly 4 points"),
        (lambda: Board().orders("R2").do("run", roll=4), "z99", "must move"),
    ],
)
def test_an_illegal_click_is_told_the_rule_that_it_breaks(board, click, rule):
    assert rule in board().session.why_not((click if "-" in click else parse_square(click),))


def told(board, verb, target=0, roll=None):
    before, action = copy_of(board.state), board.action(verb, target)
    board.do(verb, target, roll)
    return board.engine.narrate(before, action, board.state, None)


def test_the_story_tells_who_fell_to_whom_and_where_the_bomb_lies():
    board = Board().put(R1="b5", r2="a4", r3="a3").wound(r3=9).orders("C R1", "m")
    [event] = told(board, "fire", roll=4)
    assert event.text == (
        "South's cannon roared, and the shell came down on a4. North's runner 3 was hit. "
        "North's runner 2 fell. South's runner 1 fell to a friendly gun, and the bomb sank in "
        f"{board.engine.skirmish.rules.story.river} at b5. Fresh runners stood ready at c0 and d10."
    )
    assert (event.weight, event.rolls) == (2, (Roll(8, 4, "Cannon"),))
    assert len(event.scene.cues[0].squares) == 6


def test_a_gun_that_moves_is_shown_in_its_new_lane():
    [event] = told(Board().orders("C R1", "m"), "shift", 3)
    [cannon] = (laid for laid in event.scene.pieces if (laid.item, laid.side) == ("cannon", "south"))
    assert "lane d" in event.text and str(cannon.square) == "d0"


def test_the_story_gives_away_no_marker():
    board = Board()
    assert [told(board, "mark", name) for name in ("R1", "C", "M", "R2")] == [()] * 4


def story_of(bots=("greedy", "greedy"), number=1, solo=False, **values):
    session = Session(Match(engine_for(**values), bots, seed=1, solo=solo), number)
    session.play_out()
    return session, [event.text for event in session.story()]


def test_the_story_runs_from_the_specs_opening_to_its_ending():
    session, story = story_of(**{"rules.story.before": "Once {upon}.", "rules.story.after": "And so."})
    assert (story[0], story[-1]) == ("Once {upon}.", "And so.")
    assert f"belonged to {('South', 'North')[session.outcome.winners[0]]}" in story[-2]


def test_each_game_gets_the_ending_that_it_earned():
    assert "Not a shot had been fired" in story_of(("carrier", "carrier"), markers="stack")[1][-2]
    assert "After 2 rounds the guns fell silent" in story_of(round_limit=2)[1][-1]
    assert "Nobody had been there" in story_of(solo=True)[1][-2]


@pytest.mark.parametrize("values", [{}, {"rows": 5, "runner_count": 1, "cannon_hit_points": 1}])
def test_every_event_of_a_wild_game_is_a_sentence_about_the_board(values):
    session, story = story_of(("random", "random"), round_limit=25, **values)
    assert all(text[0] in "“ABCDEFGHIJKLMNOPQRSTUVWXYZ" and text.endswith(".") for text in story)
    cues = [cue for event in session.story() if event.scene for cue in event.scene.cues]
    assert {square.row for cue in cues for square in cue.squares} <= set(range(values.get("rows", 11)))
