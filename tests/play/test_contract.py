"""What every family of rules owes the simulator."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from pnp.games.family import families
from pnp.jobs.matches import match_of
from pnp.play.bots.names import barred_name
from pnp.play.compiled.kernel_interface import copy_of
from pnp.play.compiled.streams import new_stream
from pnp.play.runner import first, play_batch
from pnp.play.session import Session
from pnp.spec.model.layout import read_layout
from tests.play.games import DRAW, NAMES, game

every_game = pytest.mark.parametrize("name", NAMES)


def positions(name, games=3, most_steps=80):
    """A session at each step of a few games, played by a mixture of bots for variety."""
    for number in first(games):
        session = Session(match_of(game(name), bots="greedy,random", alternate=True), number)
        while not session.over and len(session.steps) < most_steps:
            yield session
            session.play_bot()


def reimagined(session, seat, seed):
    """The same position, but for all that the seat cannot see."""
    twin = Session(session.match, session.number)
    twin._streams, twin.state = session._streams, copy_of(session.state.record)
    kernels, rules = session.engine.kernels, session.engine.rules
    kernels.conceal(rules, twin.state, seat)
    kernels.guess(rules, twin.state, seat, new_stream(seed))
    return twin


def test_every_family_has_a_bundled_game_to_be_tested_on():
    assert {game(name).rules.engine for name in NAMES} == set(families())


@every_game
def test_no_bot_chooses_differently_when_only_the_secrets_differ(name):
    secrets_differed = 0
    for step, session in enumerate(positions(name)):
        twin = reimagined(session, session.seat, step)
        secrets_differed += twin.view(None) != session.view(None)
        assert twin.legal_actions() == session.legal_actions()
        for bot in ("random", "greedy", "search:12", *session.engine.strategies):
            assert twin.hint(bot) == session.hint(bot), (session.number, len(session.steps), bot)
    assert secrets_differed > 20


@every_game
def test_a_seat_is_shown_nothing_that_depends_on_a_secret(name):
    for step, session in enumerate(positions(name, games=2)):
        for seat in range(2):
            assert reimagined(session, seat, step).view(seat) == session.view(seat)


@every_game
def test_each_position_has_distinct_choices_and_the_bots_pick_among_them(name):
    for session in positions(name, games=2):
        choices = session.choices()
        assert 0 < len(session.legal_actions()) == len(choices) <= session.engine.max_actions
        assert len({choice.words for choice in choices.values()}) == len(choices)
        assert {session.hint(bot) for bot in ("random", "greedy", "search:8")} <= choices.keys()
        assert -1 <= session.engine.kernels.lead(session.engine.rules, session.state.record) <= 1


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
        for state in (session.state.record, again.state):
            assert (state.result, state.reason, state.turns) == (row["winners"], row["reason"], row["turns"])
        assert again.view(None) == session.view(None)
        assert all(event.text for event in session.story())
        assert session.ending()


@every_game
def test_every_bot_finishes_its_games_with_a_reason(name):
    match = match_of(game(name))
    engine = match.engine
    barred = [barred_name(bot, kind) for kind in engine.action_kinds for bot in ("greedy", "random")]
    for bot in (*engine.strategies, *barred):
        rows = play_batch(replace(match, bots=(bot, "greedy")), first(10)).rows
        assert np.all((rows["winners"] > PLAYING) & (rows["winners"] <= DRAW))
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
