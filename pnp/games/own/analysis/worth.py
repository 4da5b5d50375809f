"""What a piece or an option is worth: how much less a player wins who is barred from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import quantiles
from typing import Any

from pnp.diagnostics import Finding
from pnp.games.own.box import Kind
from pnp.games.own.engine import OwnEngine
from pnp.play.bots.names import barred_name
from pnp.play.match import duel, self_play
from pnp.play.runner import Runner, Work, first
from pnp.play.tally import Tally
from pnp.playtest.measuring.statistics import Estimate, share
from pnp.rules.runtime.memory import CHOSEN, OFFERED
from pnp.spec.model.game import Game

_WORK = 6e9
"""For all the kinds together."""
_MIN_GAMES, _MAX_GAMES = 60, 6000
_MAX_KINDS = 120
_TIMES_THE_USUAL = 3
_MIN_STRONG = 0.2
"""Of a fair share of the wins."""


@dataclass(frozen=True)
class Worth:
    kind: Kind
    loss: Estimate
    games: int

    def to_json(self) -> dict[str, Any]:
        return self.loss.to_json() | {"component": self.kind.component or None, "games": self.games}


def worths(
    engine: OwnEngine, runner: Runner, usual: Tally, at_random: Tally, seed: int, times: int
) -> list[Worth]:
    """Of each kind that was chosen in the `usual` games and can be gone without, the most valuable first."""
    rows = zip(
        engine.box.kinds, engine.counts(usual.counters), engine.counts(at_random.counters), strict=True
    )
    chosen = [(row[CHOSEN] * (idle[CHOSEN] < idle[OFFERED]), kind) for kind, row, idle in rows]
    kinds = [kind for count, kind in sorted(chosen[1:], key=lambda pair: -pair[0]) if count][:_MAX_KINDS]
    if not kinds:
        return []
    affordable = times * _WORK / len(kinds) / engine.survey.greedy_work
    games = first(int(min(max(affordable, _MIN_GAMES), times * _MAX_GAMES)) // engine.seats * engine.seats)
    bot = engine.usual_bot
    matches = [duel(engine, barred_name(bot, kind.name), bot, seed=seed) for kind in kinds]
    # Where all win or lose together, there is no fair share to go by: only a table that is not barred.
    is_together = not any(usual.seat_wins(seat) for seat in range(engine.seats)) or engine.seats == 1
    matches += [self_play(engine, bot, seed=seed, same_deals=True)] * is_together
    tallies = runner.play_all([Work(match, games) for match in matches], "Weighing each piece and option")
    fair = tallies[-1].decided / len(games) if is_together else 1 / engine.seats
    found = []
    for kind, tally in zip(kinds, tallies, strict=False):
        won = tally.decided if is_together else tally.bot_credit(0, engine.seats) + tally.draws * fair
        barred = share(won, tally.games)
        assert barred
        found.append(
            Worth(kind, Estimate(fair - barred.value, fair - barred.high, fair - barred.low), tally.games)
        )
    return sorted(found, key=lambda one: -one.loss.value)


def too_strong(game: Game, engine: OwnEngine, found: list[Worth]) -> Iterator[Finding]:
    """Against its fellows' upper quartile, and copy for copy: no card is blamed for being common."""

    def copies(one: Worth) -> int:
        return game.item(one.kind.component, one.kind.key).count

    for one in (one for one in found if one.kind.component):
        others = [other for other in found if other.kind.component == one.kind.component and other is not one]
        if len(others) < 2 or one.loss.low < _MIN_STRONG / engine.seats:
            continue
        usual = quantiles((max(other.loss.value, 0) / copies(other) for other in others), method="inclusive")[
            -1
        ]
        if one.loss.low / copies(one) > _TIMES_THE_USUAL * usual:
            gist = f"`{one.kind.key}` is too strong"
            yield game.item_place(one.kind.component, one.kind.key).finding(
                "warning",
                "too-strong",
                f"{gist}: a player barred from it loses {100 * one.loss.value:.0f} points of win share, "
                f"against {100 * usual * copies(one):.0f} for as many copies of a good ordinary one",
                "weaken it or raise its cost, and run `pnp validate` again",
                page_hint="weaken it or raise its cost, and watch the verdict",
                basis="estimated",
                evidence=one.to_json() | {"item": one.kind.key},
                gist=gist,
            )
