"""A game of own rules is told as a person would tell it."""

import re

import pytest

import pnp
from pnp.diagnostics import does
from pnp.draw.scenes.artist import SceneArtist
from pnp.games.family import art_of
from pnp.games.own.engine import make_engine
from pnp.games.own.presentation.goal import goal_of
from pnp.jobs.replay import replay
from pnp.play.match import self_play
from pnp.play.session import Session
from pnp.reports.story import tell
from pnp.spec.model.scene import Laid, Scene, Square
from pnp.spec.model.values import Size
from tests.draw.pieces.making import text_in
from tests.games.own.specs import write_game

# One file for every turn of phrase, since each is compiled.
RULES = """
def play():
    isles, hands = Pile("cards", seen_by=nobody), [Pile(seen_by=p) for p in players]
    scores, dice, marked = [0] * len(players), [0, 0], Pile()
    Pile("markers").shuffle()
    isles.shuffle()
    isles.deal(hands[0], 2)
    for me in players:
        me.coins, me.stars = 0, 0
    for me in turns():
        dice[0], dice[1] = roll(1), roll(1)
        if turn_number() == 1:
            card = me.choose("Play a card from your hand", hands[0])
            hands[0].remove(card)
            marked.add(card)
            me.coins, me.stars = 7, 1
            me.choose("Buy a card", [], otherwise="work")
            me.coins += 1
            scores[0] += 3
        elif turn_number() == 2:
            me.choose("Which element?", ["fire", "water"])
            me.choose("Double the stake?", [False])
            me.choose("Raise the stake?", [False])
            marked.add(pieces("markers")[0])
            Pile().add(isles.draw())
            card.is_shaken, me.is_ready = True, False
        else:
            win(players[0])
"""


def test_each_turn_is_one_passage_in_the_designers_words(tmp_path):
    look = {"colour": "red", "emblem": "star"}
    more = "markers: {type: tokens, items: {3: {}}}"
    folder = write_game(tmp_path, RULES, cards="kite: {count: 3}", more=more)
    game = pnp.load(folder, values={"sides": {"reds": look, "blue": look}})
    session = Session(self_play(make_engine(game), "random"))
    while not session.over:
        assert "Dice" in [area.title for area in session.view(None).areas if area.side is None]
        session.play(0)
    assert [(event.heading, event.text) for event in tell(session).events] == [
        ("", "The markers are shuffled. The isles are shuffled. Reds draw Kite and Kite."),
        (
            "Turn 1",
            "Reds roll 1 and 1, play Kite from their hand, and work. "
            "Reds now have 8 coins, 1 star and a score of 3.",
        ),
        (
            "Turn 2",
            "Blue rolls 1 and 1. Which element? Blue chooses fire. Double the stake? Blue chooses no and "
            "does not raise the stake. Marker 3 goes to the marked pile. Kite is set aside. Kite is shaken.",
        ),
        ("Turn 3", "Reds roll 1 and 1."),
        (
            "",
            "Reds win. Reds have 8 coins and 1 star. Blue has 0 coins and 0 stars.",
        ),
    ]
    assert "Kite" not in " ".join(event.text for event in session.opening())


def test_a_track_is_told_by_its_numbers_and_recorded_by_its_squares():
    told = replay("goat-pass", bots="random")
    assert told.story.opening[0].text == "Blue goat and Orange goat go to square 1."
    assert told.story.middle[0].text == "Blue rolls 5 and 5, and walks by either die to square 6."
    assert [event.heading for event in told.story.middle] == [f"Turn {n}" for n in range(1, 35)]
    assert [cue.squares for cue in told.story.middle[0].scene.cues] == [(Square(0, 0), Square(5, 0))]
    assert not re.search(r"\b[a-g]\d\b|dice|moves", " ".join(event.text for event in told.story.events))
    assert list(told.record.actions[:2]) == ["walk", "f0"]


@pytest.mark.parametrize(
    ("rulebook", "goal"),
    [
        (
            "## The end\n\nLast wins.\n\n## Aim\n\nGet **{rules.n}** :star: first. Or not.",
            "Get 4 star first.",
        ),
        ("## End of a turn\n\nDraw.\n\n## The end\n\nStop. The most wins. Pack up.", "Stop. The most wins."),
        ("# Win Win\n\nShuffle.\n\nThe most\nstars win.", "The most stars win."),
        ("Shuffle.", "A small game"),
    ],
)
def test_the_goal_comes_from_the_rulebook(tmp_path, rulebook, goal):
    (write_game(tmp_path, "pig", "goal: 9, n: 4") / "rules.md").write_text(rulebook, "utf-8")
    assert goal_of(pnp.load(tmp_path, values={"rulebook": "rules.md", "subtitle": "A small game"})) == goal


def test_a_view_has_the_goal():
    view = Session(self_play(make_engine(pnp.load("goat-pass")), "random")).view(0)
    assert view.goal.endswith("The goat on the summit wins.")


def test_a_standee_with_only_a_name_shows_its_initial_on_a_small_board(write_spec):
    spec = (
        "components: {board: {type: board, columns: 6, rows: 6}, men: {type: standees, items: {quail: {}}}}"
    )
    game = pnp.load(write_spec(spec))
    scene = Scene((Laid("men", "quail", Square(0, 0)),))
    assert text_in(SceneArtist(game, art_of(game)).overlay(scene, Size(56, 56))) == "Q"


def test_a_verb_agrees_with_its_subject():
    many, one = ("The Reds", "Men of Iron", "Ninjas", "Mice"), ("Paris", "Chaos", "Boss", "Lord of Rats")
    assert [does(who, "be out") for who in many] == [f"{who} are out" for who in many]
    assert [does(who, "be out") for who in one] == [f"{who} is out" for who in one]
    verbs = "fly", "buy", "pass", "go", "have"
    assert [does("A", verb)[2:] for verb in verbs] == ["flies", "buys", "passes", "goes", "has"]
