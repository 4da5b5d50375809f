"""Reads a bot's name, such as `random`, `search:2000` or `search-no-discard`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pnp.diagnostics import NOWHERE, InputError, listed, suggest

if TYPE_CHECKING:
    from pnp.play.engine import Engine

RANDOM = "random"
"""Every engine has this bot."""
MAX_ITERATIONS = 1_000_000
_WITHOUT = "-no-"


class BotKind(NamedTuple):
    """A bot that an engine offers. `habit` completes "a player who ...".

    `iterations` is the default budget of a bot that searches, and 0 for any other.
    """

    habit: str
    iterations: int = 0


@dataclass(frozen=True)
class Bot:
    """A bot's name, once it has been read.

    `kind` is a key of `Engine.bots`. `barred` has a bit for each of `Engine.action_kinds`.
    """

    kind: str
    iterations: int
    barred: int


def barred_name(bot: str, action_kind: str) -> str:
    name, colon, budget = bot.partition(":")
    return f"{name}{_WITHOUT}{action_kind}{colon}{budget}"


def with_bars_of(player: str, bot: str) -> str:
    """`bot`, barred from whatever `player` was."""
    for action_kind in player.partition(":")[0].split(_WITHOUT)[1:]:
        bot = barred_name(bot, action_kind)
    return bot


def read_bot(engine: "Engine", text: str) -> Bot:
    name, colon, budget = text.strip().lower().partition(":")
    kind, *action_kinds = name.split(_WITHOUT)
    if kind not in (known := engine.bots):
        raise _bad_bot(f"there is no bot called `{kind}`", suggest(kind, known))
    barred = 0
    for action_kind in action_kinds:
        if action_kind not in engine.action_kinds:
            hint = suggest(action_kind, engine.action_kinds)
            raise _bad_bot(f"a bot cannot be barred from `{action_kind}`", hint)
        barred |= 1 << engine.action_kinds.index(action_kind)
    if colon and not known[kind].iterations:
        searchers = listed(f"`{other}`" for other, bot in known.items() if bot.iterations)
        hint = f"write `{name}`" + (f"; only {searchers} takes one" if searchers else "")
        raise _bad_bot(f"`{kind}` takes no budget", hint)
    return Bot(kind, _iterations(kind, budget) if colon else known[kind].iterations, barred)


def _iterations(kind: str, budget: str) -> int:
    if not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MAX_ITERATIONS):
        raise _bad_bot(
            f"`{budget}` is not a budget for `{kind}`",
            f"give 1 to {MAX_ITERATIONS:,} iterations, as in `{kind}:2000`",
        )
    return int(budget)


def _bad_bot(message: str, hint: str) -> InputError:
    return InputError(NOWHERE.error("unknown-bot", message, hint))
