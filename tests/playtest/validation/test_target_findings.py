"""How given figures are put into words."""

import pytest

import pnp
from pnp.games.family import family_of
from pnp.playtest.measuring.measures import MEASURES, target_text
from pnp.playtest.measuring.readings import Reading
from pnp.playtest.measuring.statistics import Estimate
from pnp.playtest.proofs.board_checks import board_findings
from pnp.playtest.validation.analyst import Analyst
from pnp.playtest.validation.target_findings import TargetFindings
from pnp.playtest.validation.verdict import Verdict
from pnp.spec.model.targets import Target

ROCK = {"components.board.terrain": {"rock": {"blocks": True}}, "components.board.squares": {"b2": "rock"}}


def findings_on(game, greedy, novice):
    """Given the first player's share for each."""
    measure, target = MEASURES["first_player_share"], Target(min=0.45, max=0.55)
    readings = tuple(
        Reading(measure, bot, target, bot == "greedy", Estimate(share, share - 0.01, share + 0.01), 1000)
        for bot, share in (("greedy", greedy), ("novice", novice))
    )
    verdict = Verdict("", "", 0, False, tuple(board_findings(game)), readings=readings)
    return list(TargetFindings(game, family_of(game).engine(game), Analyst(), verdict))


def test_a_miss_is_told_once_where_another_player_escapes_it():
    missed, split = findings_on(pnp.load("the-trenches"), 0.7, 0.5)
    assert (missed.code, split.code) == ("first-player-advantage", "depends-on-play")
    assert split.gist == "unlike `greedy`, `novice` passes on first player's share"
    assert "70" not in split.message and missed.hint not in split.hint


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("the-trenches", {}, ""),
        ("the-trenches", ROCK, "uneven ground"),
        ("snipers-wood", {}, "unequal pieces"),
    ],
)
def test_turn_order_is_blamed_only_where_the_sides_are_alike(name, values, cause):
    game = pnp.load(name, values=values)
    for finding in (*findings_on(game, 0.5, 0.7), *findings_on(game, 0.7, 0.7)):
        assert ("going first" in finding.message) == (not cause)
        assert finding.hint.startswith(f"the cause may be {cause} as" if cause else "give later players")


def test_a_target_that_was_worked_out_is_rounded_and_one_that_was_typed_is_not():
    assert target_text(Target(min=1.3 / 3), is_share=True) == "at least 43.3%"
    assert target_text(Target(min=0.00125, max=0.4725), is_share=True) == "0.125% to 47.25%"
