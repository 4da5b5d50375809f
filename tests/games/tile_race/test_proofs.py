from random import Random

import pytest

from pnp.games.tile_race.engine import make_engine
from pnp.games.tile_race.kernels.encoding import GIFTED
from pnp.games.tile_race.proofs import fewest_tiles_to_cross, prove, stuck_opening_odds
from pnp.games.tile_race.schema import read_race
from tests.games.tile_race.specs import played, race_engine, race_game, random_game
from tests.play.games import DRAW


def findings(**options):
    return {finding.code: finding for finding in prove(race_game(**options))}


@pytest.mark.parametrize("options", [{}, {"edges": "free"}, {"mix": {"curve": 56}}, {"mix": {"tee": 55}}])
def test_a_sound_spec_has_no_findings(options):
    assert findings(**options) == {}


@pytest.mark.parametrize(
    ("options", "code", "severity", "line"),
    [
        ({"outlets": 8}, "too-few-trench-tiles", "error", "outlet:"),
        ({"outlets": 8, "plains": 8}, "side-without-outlet", "error", "plain:"),
        ({"mix": {"dead-end": 56}}, "mix-cannot-cross", "error", "items:"),
        ({"mix": {"straight": 11}}, "too-few-tunnel-tiles", "error", "items:"),
        ({"mix": {"straight": 54}}, "tiles-may-run-out", "note", "items:"),
        ({"mix": {"straight": 20, "EW": 36}, "turns": "half"}, "stuck-opening-hand", "warning", "EW:"),
    ],
)
def test_a_broken_spec_is_found_at_its_line(options, code, severity, line):
    found = findings(**options)
    assert list(found) == [code]
    assert found[code].severity == severity and found[code].excerpt.strip().startswith(line)
    assert found[code].hint and found[code].evidence and found[code].basis == "proved"


def test_eight_and_eight_gives_the_odds_and_an_example():
    finding = findings(outlets=8, plains=8)["side-without-outlet"]
    assert finding.evidence["odds"] == 2 / 12870
    assert "1 deal in 6,435" in finding.message and "south=........ north=oooooooo" in finding.message


def test_the_odds_of_no_outlet_are_those_that_the_kernels_deal():
    options = {"columns": 2, "rows": 3, "outlets": 2, "plains": 4, "turn_limit": 1}
    layouts = played(race_engine(**options), 5000, ("random", "random")).layouts
    bare = (layouts[:, :2].sum(1) == 0) | (layouts[:, 2:4].sum(1) == 0)
    assert bare.mean() == pytest.approx(findings(**options)["side-without-outlet"].evidence["odds"], abs=0.02)


def test_the_odds_of_a_stuck_opening_are_those_that_the_kernels_meet():
    game = race_game({"straight": 3, "curve": 9}, turns="none", columns=2, plains=2, turn_limit=1)
    odds = stuck_opening_odds(read_race(game))
    rows = played(make_engine(game), 8000, ("random", "random")).rows
    assert rows["stuck_turns"].mean() == pytest.approx(float(odds["south"]), abs=0.02)
    assert odds["north"] == pytest.approx(1 / 10)


@pytest.mark.parametrize(
    ("options", "tiles"),
    [
        ({}, 6),
        ({"mix": {"curve": 12}}, 12),
        ({"mix": {"curve": 11, "dead-end": 40}}, None),
        ({"mix": {"straight": 4, "double-curve": 4}}, 8),
        ({"mix": {"curve": 56}, "columns": 1}, None),
        ({"mix": {"curve": 56}, "turns": "none"}, None),
        ({"mix": {"curve": 56}, "turns": "half", "columns": 7}, 12),
        ({"mix": {"curve": 56}, "turns": "half", "columns": 6}, None),
        ({"mix": {"ES": 9, "NW": 5}, "turns": "none"}, None),
    ],
)
def test_the_shortest_crossing(options, tiles):
    assert fewest_tiles_to_cross(read_race(race_game(**options))) == tiles


def test_no_game_is_won_in_fewer_tiles_than_were_proved():
    impossible = met = 0
    for number in range(125):
        engine = make_engine(random_game(Random(number)))
        rows = played(engine, 150, ("greedy", "random"), solo=bool(number % 2)).rows
        is_through = (rows["winners"] != DRAW) & (rows["reason"] <= GIFTED)
        won, fewest = rows["turns"][is_through], fewest_tiles_to_cross(engine.race)
        if fewest is None:
            assert not len(won)
            impossible += 1
        elif len(won):
            assert won.min() >= fewest
            met += won.min() == fewest
    assert impossible > 3 and met > 30
