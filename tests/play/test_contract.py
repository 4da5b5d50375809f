"""What every family of rules owes the simulator."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from pnp.games.family import families
from pnp.jobs.matches import match_of
from pnp.play.bots.names import barred_name
from pnp.play.compiled.kernel_interface import copy_of
from pnp.play.match import duel
from pnp.play.results import Outcome, seats_in
from pnp.play.runner import first, play_batch
from pnp.play.session import Session
from pnp.play.tally import Tally
from pnp.spec.model.layout import read_layout
from tests.play.games import DRAW, FIRST_WINS, NAMES, SECOND_WINS, game
from tests.play.secrets import with_other_secrets

every_game = pytest.mark.parametrize("name", NAMES)


def positions(name, games=3, most_steps=80):
    """A session at each step of a few games, played by a mixture of bots for variety."""
    for number in first(games):
        session = Session(match_of(game(name), bots="greedy,random", alternate=True), number)
        while not session.over and len(session.steps) < most_steps:
            yield session
            session.play_bot()


def test_every_built_in_family_has_a_bundled_game_to_be_tested_on():
    """A designer's own rules have no kernels of this kind, and are held to the same in tests/games/own."""
    assert {game(name).rules.engine for name in NAMES} == set(families()) - {"own"} - {
        "own"
    }  # See tests/games/own.


@every_game
def test_no_bot_chooses_differently_when_only_the_secrets_differ(name):
    secrets_differed = 0
    for step, session in enumerate(positions(name)):
        twin = with_other_secrets(session.state, session.seat, step)
        secrets_differed += twin.record.tobytes() != session.state.record.tobytes()
        assert twin.legal_actions() == session.legal_actions()
        for bot in session.engine.bots:
            assert twin.ask(bot)[0] == session.hint(bot), (session.number, len(session.steps), bot)
    assert secrets_differed > 20


@every_game
def test_what_search_starts_from_is_the_same_whatever_the_secrets(name):
    """Byte for byte, since a leak need not change any one choice."""
    for step, session in enumerate(positions(name)):
        engine, seat = session.engine, session.seat
        worlds = [
            copy_of(state.record) for state in (session.state, with_other_secrets(session.state, seat, step))
        ]
        for world in worlds:
            engine.kernels.conceal(engine.rules, world, seat)
        assert worlds[0].tobytes() == worlds[1].tobytes()


@every_game
def test_a_seat_is_shown_nothing_that_depends_on_a_secret(name):
    for step, session in enumerate(positions(name, games=2)):
        for seat in range(2):
            assert with_other_secrets(session.state, seat, step).view(seat) == session.view(seat)


@every_game
def test_each_position_has_distinct_choices_and_the_bots_pick_among_them(name):
    for session in positions(name, games=2):
        choices = session.choices()
        assert 0 < len(session.legal_actions()) == len(choices) <= session.engine.max_actions
        assert len({choice.words for choice in choices.values()}) == len(choices)
        assert {session.hint(bot) for bot in ("random", "greedy", "search:8")} <= choices.keys()
        chances = np.zeros(session.engine.seats)
        session.engine.kernels.win_chances(session.engine.rules, copy_of(session.state.record), chances)
        assert chances.min() >= 0 and chances.sum() == pytest.approx(1)


@every_game
@pytest.mark.parametrize(
    ("bots", "solo"), [("greedy,random", False), ("search:3,greedy", False), ("greedy", True)]
)
def test_stepping_gives_the_run_s_own_game_and_its_actions_alone_replay_it(name, bots, solo):
    match = match_of(game(name), bots=bots, seed=9, alternate=not solo, solo=solo)
    for row in play_batch(match, range(5, 7)).rows:
        session, again = Session(match, int(row["number"])), Session(match, int(row["number"]))
        session.play_out()
        for step in session.steps:
            again.play(step.action)
        assert (
            session.outcome == again.outcome == Outcome(seats_in(row["winners"]), row["reason"], row["turns"])
        )
        assert again.view(None) == session.view(None)
        assert all(event.text for event in session.story())
        assert session.ending()


@every_game
def test_every_bot_finishes_its_games_with_a_reason(name):
    match = match_of(game(name))
    engine = match.engine
    barred = [barred_name(bot, kind) for kind in engine.action_kinds for bot in ("greedy", "random")]
    for bot in (*engine.scripted, *barred):
        rows = play_batch(replace(match, bots=(bot, "greedy")), first(10)).rows
        assert set(rows["winners"]) <= {DRAW, FIRST_WINS, SECOND_WINS}
        assert np.all(rows["reason"] < len(engine.reasons))
        assert np.all(rows["stuck_turns"] + rows["forced_turns"] <= rows["turns"])


@every_game
def test_a_drawn_layout_can_be_fixed_by_its_words(name):
    match = match_of(game(name))
    engine, drawn = match.engine, play_batch(match, first(20)).layouts
    assert len(np.unique(drawn, axis=0)) > 10
    codes = tuple(
        engine.read_layout(read_layout(game(name), engine.layout_words(tuple(d)))) for d in drawn[:3]
    )
    fixed = play_batch(replace(match, layouts=codes), range(2, 8)).layouts
    assert np.array_equal(fixed, drawn[[1, 2, 0, 1, 2, 0]])


@every_game
def test_a_match_pickles_small_and_plays_the_same_afterwards(name):
    match = match_of(game(name), seed=4)
    rows = play_batch(match, first(20)).rows
    packed = pickle.dumps(match)
    assert len(packed) < 10_000
    assert pickle.loads(packed).fingerprint == match.fingerprint
    assert np.array_equal(play_batch(pickle.loads(packed), first(20)).rows, rows)


@every_game
def test_following_the_lead_changes_no_game(name):
    match = match_of(game(name))
    plain, tracked = (play_batch(replace(match, track_lead=on), first(100)).rows for on in (False, True))
    assert np.array_equal(plain[["winners", "turns"]], tracked[["winners", "turns"]])
    assert plain["lead_changes"].sum() == 0 < tracked["lead_changes"].sum()


@every_game
def test_greedy_beats_random(name):
    rows = play_batch(match_of(game(name), bots="greedy,random", alternate=True), first(400)).rows
    assert np.mean(rows["winners"] == 1 + rows["rotation"]) >= 0.75


@every_game
def test_every_player_of_the_panel_beats_random_and_plays_its_own_way(name):
    engine = match_of(game(name)).engine
    lengths = set()
    for bot in engine.panel[:-1]:
        rows = play_batch(duel(engine, bot, "random"), first(200)).rows
        assert np.mean(rows["winners"] == 1 << rows["rotation"]) > 0.6, bot
        lengths.add(rows["turns"].tobytes())
    assert len(lengths) == len(engine.panel) - 1


@every_game
def test_on_the_same_deals_equal_bots_come_out_exactly_level(name):
    engine = match_of(game(name)).engine
    tally = Tally.of(play_batch(duel(engine, "greedy", "greedy"), first(100)))
    assert tally.bot_wins(0, 2) == tally.bot_wins(1, 2) > 0


@every_game
def test_a_hint_and_an_undo_leave_the_game_as_it_would_have_gone(name):
    match = match_of(game(name), seed=2)
    straight, wavering = Session(match), Session(match)
    straight.play_out()
    while not wavering.over:
        wavering.play(wavering.hint("random"))
        wavering.undo()
        wavering.play_bot()
    assert [step.action for step in wavering.steps] == [step.action for step in straight.steps]
    with pytest.raises(ValueError, match="not legal"):
        wavering.play(wavering.steps[-1].action)
