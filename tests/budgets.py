"""Small budgets of games, so that the real commands finish in a moment."""

from pnp.playtest.experiments.tuning import tuner
from pnp.playtest.experiments.tuning.exploring import Exploration
from pnp.playtest.measuring.budgets import Budget
from pnp.playtest.validation import bot_games


def shrink_budgets(monkeypatch):
    monkeypatch.setattr(
        bot_games, "QUICK", bot_games.Budgets(Budget(100, 2), Budget(50), Budget(50), 0.02, 1, 1)
    )
    monkeypatch.setattr(tuner, "QUICK", tuner.Plan(Exploration(generations=2, polishes=1, games=20), 1, 1))
    monkeypatch.setattr("pnp.jobs.find_layouts._GAMES", 60)
    monkeypatch.setattr("pnp.jobs.find_layouts._GENERATIONS", 2)
