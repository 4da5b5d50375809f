"""The bots' names: `random`, `greedy`, `search:2000`, a family's own, and `greedy-no-discard`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import NOWHERE, InputError, suggest
from pnp.play.bots.search import Workspace, new_workspace
from pnp.play.compiled.kernel_interface import GREEDY
from pnp.play.compiled.loops import BOT, RANDOM, SCRIPTED, SEARCH
from pnp.play.engine import Engine

MAX_ITERATIONS = 1_000_000
_WITHOUT = "-no-"


@dataclass(frozen=True)
class Bot:
    name: str
    method: int
    strategy: int = GREEDY
    iterations: int = 0
    barred: int = 0


def barred_name(bot: str, action_kind: str) -> str:
    name, colon, budget = bot.partition(":")
    return f"{name}{_WITHOUT}{action_kind}{colon}{budget}"


def is_search(bot: str) -> bool:
    return bot.strip().lower().partition(":")[0].split(_WITHOUT)[0] == "search"


def with_bars_of(player: str, bot: str) -> str:
    """`bot`, barred from whatever `player` was."""
    return _WITHOUT.join([bot, *player.partition(":")[0].split(_WITHOUT)[1:]])


def read_bot(engine: Engine, text: str) -> Bot:
    text = text.strip().lower()
    name, colon, budget = text.partition(":")
    base, *kinds = name.split(_WITHOUT)
    scripted = ["greedy", *engine.strategies]
    if base not in (known := ["random", "search", *scripted]):
        raise _bad_bot(f"there is no bot called `{base}`", suggest(base, known))
    barred = 0
    for kind in kinds:
        if kind not in engine.action_kinds:
            raise _bad_bot(f"a bot cannot be barred from `{kind}`", suggest(kind, engine.action_kinds))
        barred |= 1 << engine.action_kinds.index(kind)
    if base == "search":
        return Bot(text, SEARCH, GREEDY, _iterations(budget) if colon else engine.search_iterations, barred)
    if colon:
        raise _bad_bot(f"`{base}` takes no budget", f"write `{name}`; only `search` takes one")
    if base == "random":
        return Bot(text, RANDOM, barred=barred)
    return Bot(text, SCRIPTED, scripted.index(base), barred=barred)


def _iterations(budget: str) -> int:
    if not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MAX_ITERATIONS):
        raise _bad_bot(
            f"`{budget}` is not a budget for `search`",
            f"give 1 to {MAX_ITERATIONS:,} iterations, as in `search:2000`",
        )
    return int(budget)


def _bad_bot(message: str, hint: str) -> InputError:
    return InputError(NOWHERE.error("unknown-bot", message, hint))


def bot_records(*bots: Bot) -> NDArray[Any]:
    return np.array([tuple(getattr(bot, name) for name in BOT.names or ()) for bot in bots], BOT)


def workspace_for(engine: Engine, *bots: Bot) -> Workspace:
    iterations = max(bot.iterations for bot in bots)
    return new_workspace(engine.state_type, engine.max_actions, iterations, engine.rollout_turns)
