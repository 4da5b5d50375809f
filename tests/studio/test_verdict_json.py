"""The live verdict says what the panel found, and vouches for nothing before it has."""

import pnp
from pnp.diagnostics import Progress
from pnp.studio.tasks.long_jobs import estimate
from tests.budgets import shrink_budgets
from tests.play.games import relay_game
from tests.studio.client import DECK


def test_a_target_that_only_some_players_meet_is_shown_as_a_range(tmp_path, monkeypatch):
    shrink_budgets(monkeypatch)
    spec = relay_game(tmp_path, monkeypatch)
    keen, random = (pnp.simulate(spec, games=300, bots=bot).turns_mean for bot in ("keen", "random"))
    game = pnp.load(spec, values={"targets": {"turns_mean": {"max": round((2 * keen + random) / 3)}}})
    *early, last = estimate(game, None, Progress())
    assert {verdict["headline"] for verdict in early} <= {None, "No errors so far"}
    assert (last["headline"], last["mood"]) == ("Playable, but it depends on how it is played", "close")
    (row,) = (row for row in last["rows"] if row["mark"] == "split")
    assert row["lowest"].endswith("keen") and row["highest"].endswith("random")
    assert row["scale"]["value"] < row["scale"]["max"] < row["scale"]["panel"][0]


def test_a_deck_with_no_rules_is_not_called_playable(tmp_path):
    (deck := tmp_path / "deck.csv").write_text(DECK, encoding="utf-8")
    *_, last = estimate(pnp.load(deck), None, Progress())
    assert (last["headline"], last["mood"]) == ("Printable, but not played", "close")


def test_a_bad_verdict_gives_its_first_reason(tmp_path, monkeypatch):
    shrink_budgets(monkeypatch)
    game = pnp.load(relay_game(tmp_path, monkeypatch), values={"targets": {"turns_mean": {"max": 1}}})
    *_, last = estimate(game, None, Progress())
    assert (last["headline"], last["reason"]) == ("Not playable: 1 error", "games are too long")
