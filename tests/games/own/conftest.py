import pytest

from pnp.games.own import learning
from pnp.games.own.analysis import analyst, worth
from tests.budgets import shrink_budgets


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    shrink_budgets(monkeypatch)
    monkeypatch.setattr(learning, "LEARNING_WORK", 60_000_000)
    monkeypatch.setattr(worth, "_WORK", 1e8)
    monkeypatch.setattr(analyst, "_WORK", 1e7)
