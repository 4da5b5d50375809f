import pickle

import pytest

from pnp.diagnostics import CheckError, InputError
from pnp.games.tile_race.engine import make_engine
from pnp.play.match import self_play
from pnp.play.session import Session
from pnp.spec.model.layout import read_layout
from pnp.spec.model.scene import Square
from tests.games.tile_race.specs import played, race_engine, race_game
from tests.games.tile_race.table import Table
from tests.play.games import DRAW, FIRST_WINS


def code_of(words):
    return race_engine().read_layout(read_layout(race_game(), words))


def test_a_layout_fixes_the_trenches():
    words = "south=oo.o..oo north=..oo.oo."
    session = Session(self_play(race_engine(), layouts=(code_of(words),)))
    outlets = [piece for piece in session.view(0).scene.pieces if piece.item == "outlet"]
    assert " ".join(str(piece.square) for piece in outlets) == "a0 b0 d0 g0 h0 c7 d7 f7 g7"
    assert [piece.turn_deg for piece in outlets] == [0] * 5 + [180] * 4
    assert session.engine.layout_words(code_of(words)) == words
    assert "North has outlets at c, d, f and g" in session.opening()[0].text


@pytest.mark.parametrize(
    ("words", "faults"),
    [("south=oo north=ooooooox", 2), ("south=oooooooo", 1), ("walls=c2", 3), ("south= north=oooooooo", 1)],
)
def test_a_malformed_layout_lists_every_fault(words, faults):
    with pytest.raises(InputError) as error:
        code_of(words)
    assert [finding.code for finding in error.value.findings] == ["bad-layout"] * faults


def test_a_layout_with_no_outlet_cannot_be_played():
    with pytest.raises(CheckError, match="layout-without-outlet"):
        code_of("south=........ north=oooooooo")


@pytest.mark.parametrize(
    "options", [{"rows": 27}, {"columns": 27}, {"mix": {"NS" + " " * spaces: 1 for spaces in range(61)}}]
)
def test_a_spec_past_the_limits_is_refused(options):
    with pytest.raises(InputError, match="too-large-to-simulate"):
        race_engine(**options)


def test_too_few_trench_tiles_cannot_be_dealt():
    with pytest.raises(CheckError, match="too-few-trench-tiles"):
        race_engine(outlets=3)


def test_solo_crosses_or_fails_alone():
    rows = played(race_engine({"straight": 30, "dead-end": 10}), 200, ("random", "random"), solo=True).rows
    assert set(rows["winners"]) == {FIRST_WINS, DRAW}
    assert rows["turns"][rows["winners"] == FIRST_WINS].min() >= 6


def test_an_engine_plays_the_same_after_pickling():
    engine = make_engine(race_game())
    rows = played(engine, 20).rows
    assert (played(pickle.loads(pickle.dumps(engine)), 20).rows == rows).all()


def test_a_person_lays_their_trench_in_any_order():
    session = Session(self_play(race_engine(columns=3, outlets=6, plains=0)))
    choices = {choice.words: (action, choice) for action, choice in session.choices().items()}
    assert set(choices) == {"lay outlet a7", "lay outlet b7", "lay outlet c7"}
    action, choice = choices["lay outlet b7"]
    held = session.view(1).areas[1].pieces[0].id
    assert choice.picks == (held, Square(1, 7))
    assert "your own row" in session.why_not((held, Square(1, 0)))
    session.play(action)
    session.play_bot()
    assert "already has a tile" in session.why_not((held, Square(1, 7)))


def test_a_view_hides_the_other_hand():
    table = Table(". o \n . . \n o .", "tee curve", "cross")
    south, north, bag, _ = table.view(0).areas
    assert [piece.item for piece in south.pieces + north.pieces] == ["curve", "tee", None]
    assert bag.note == "53 tiles"
    assert table.view(None).areas[1].pieces[0].item == "cross"


def test_clicks_that_lead_nowhere_are_explained():
    table = Table(". o \n . . \n NS . \n o .", "straight")
    assert "between your trench and the enemy's" in table.refusal("straight a0 0")
    assert "already has a tile" in table.refusal("straight a1 0")
    assert "from your hand" in table.refusal("tee a2 0")
    assert "square of the board" in table.refusal("straight z9 0")


def test_the_story_tells_each_turn_and_the_end():
    table = Table(". o \n . . \n . . \n o .", "straight straight", "tee")
    table.do("place straight a1 0").do("discard").do("place straight a2 0")
    assert [event.text for event in table.story()][1:] == [
        "South places a straight (N-S) on a1, closing on North's trench.",
        "North discards 2 tiles and draws afresh.",
        "South places a straight (N-S) on a2 and breaks into North's trench.",
        "South wins after 3 turns.",
    ]
    assert table.events(2, None)[0].scene.pieces[-1].square == Square(0, 2)


def test_the_story_shows_whose_tunnel_each_stretch_is():
    table = Table("o . . \n NE . . \n . NS . \n . o .", "overpass").do("place overpass b2 0")
    trails = {
        (cue.side, " ".join(map(str, cue.squares)))
        for cue in table.events(0, None)[0].scene.cues
        if cue.kind == "trail"
    }
    assert trails == {
        ("south", "b1 b2 b0"),
        ("south", "b2 b3 b1"),
        ("north", "a2 a3 b2"),
        ("north", "b2 c2 a2"),
    }


def test_the_story_notices_a_block():
    table = Table(". o . \n" + ". NS . \n" * 4 + ". . . \n o . .", "curve").do("place curve a1 90")
    assert "blocking North's way" in table.events(0, None)[0].text
