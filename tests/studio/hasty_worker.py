"""The studio's real background process, with few games for all but the figures that decide a target."""

from dataclasses import replace

import pytest

from pnp.playtest.validation import bot_games
from pnp.studio.tasks import worker
from tests.budgets import shrink_budgets


def serve(connection):
    targets = bot_games.QUICK.targets
    shrink_budgets(pytest.MonkeyPatch())
    bot_games.QUICK = replace(bot_games.QUICK, targets=targets)
    worker.serve(connection)
