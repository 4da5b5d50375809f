"""Small budgets of games, so that the real commands finish in a moment."""

from pnp.playtest.experiments.tuning import tuner
from pnp.playtest.experiments.tuning.exploring import Exploration
from pnp.playtest.measuring.sequential import Budget
from pnp.playtest.validation import bot_games


def shrink_budgets(monkeypatch):
    monkeypatch.setattr(bot_games, "QUICK", bot_games.Budgets(Budget(100, 2), Budget(50, 1), None))
    effort = Exploration(generations=2, polishes=1, games=20)
    monkeypatch.setattr(tuner, "QUICK", tuner.Plan(effort, Budget(100, 1), "search:2", Budget(4, 1), 1))
