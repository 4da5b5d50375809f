"""Reports the lines that no game reached, the pieces that nobody used, and what each is worth."""

import ast
from collections.abc import Iterator
from functools import cached_property

from pnp.diagnostics import Finding, counted, listed
from pnp.games.own.analysis.worth import Worth, too_strong, worths
from pnp.games.own.engine import OwnEngine, make_engine
from pnp.games.own.schema import OwnRules
from pnp.play.bots.names import RANDOM
from pnp.play.match import self_play
from pnp.play.runner import Runner, Work, first
from pnp.play.tally import Tally
from pnp.playtest.validation.analyst import Analysis, Analyst, Bar, Chart, Effort
from pnp.rules.runtime.memory import CHOSEN, DRAWN, OFFERED
from pnp.spec.model.game import Game

_MAX_GAMES = 5000
_WORK = 5e8
_MAX_BARS = 24


def _named(worth: Worth) -> str:
    kind = worth.kind
    if kind.component and len(kind.key) <= 2:  # Alone, `2` or `X` could be anything.
        return f"`{kind.component}.{kind.key}`"
    return f"choosing {kind.name}" if kind.name.isdecimal() else f"`{kind.key or kind.name}`"


class OwnAnalyst(Analyst):
    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def _engine(self) -> OwnEngine:
        return make_engine(self._game)

    def survey(self, effort: Effort) -> Analysis:
        engine, runner, times = (
            self._engine,
            Runner(effort.jobs, effort.progress),
            10 if effort.thorough else 1,
        )
        costs = {RANDOM: engine.survey.random_work, engine.usual_bot: engine.survey.greedy_work}
        works = [
            Work(
                self_play(engine, bot, seed=effort.seed),
                first(times * int(min(max(_WORK / cost, 50), _MAX_GAMES))),
            )
            for bot, cost in costs.items()
        ]
        tallies = runner.play_all(works, "Trying every line")
        both, usual = sum(tallies, Tally.empty()), tallies[-1]
        found = worths(engine, runner, usual, tallies[0], effort.seed, times)
        unreached = list(self._unreached(both))
        findings = [*unreached, *self._unused(both), *too_strong(self._game, engine, found)]
        reached = engine.lines_reached(both.counters)
        measures = {
            "worth": {one.kind.name: one.to_json() for one in found},
            "uses": {table.key: table.to_json() for table in engine.tables(usual.counters, usual.games)},
            "unreached_lines": sorted(line for line, is_reached in reached.items() if not is_reached),
        }
        summary = (*self._other_counts(), *self._sentences(found))
        charts = (self._chart(found),) if found else ()
        return Analysis(summary, "estimated", tuple(findings), measures, charts=charts, brief=summary[:3])

    def _unreached(self, tally: Tally) -> Iterator[Finding]:
        """One finding for each stretch of lines."""
        rules, reached = self._engine.rules, self._engine.lines_reached(tally.counters)
        headings = {
            node.body[0].lineno: node
            for node in ast.parse(rules.source).body
            if isinstance(node, ast.FunctionDef)
        }
        lines = sorted(reached)
        for before, line in zip([0, *lines], lines, strict=False):
            if not reached[line] and (reached.get(before, True) or line in headings):
                yield rules.place(line).finding(
                    "warning",
                    "never-reached",
                    f"none of {tally.games:,} simulated games reached this line",
                    "check the test that leads to it; if it is only for "
                    "a rare case, or more players, leave it",
                    basis="estimated",
                    gist=f"line {line} of the rules is never reached",
                )

    def _unused(self, tally: Tally) -> Iterator[Finding]:
        """Those of a component that is drawn from or chosen from, or of one that the rules never name."""
        game, box = self._game, self._engine.box
        counts = dict(zip(box.kinds, self._engine.counts(tally.counters), strict=True))
        for component in box.nouns:
            kinds = {kind: row for kind, row in counts.items() if kind.component == component}
            is_chosen, is_drawn = (any(row[column] for row in kinds.values()) for column in (CHOSEN, DRAWN))
            for kind, row in kinds.items():
                if (
                    game.item(component, kind.key).count
                    and not row[CHOSEN]
                    and (is_chosen or (is_drawn and not row[DRAWN]))
                ):
                    how = (
                        "offered to a player"
                        if is_chosen and not row[OFFERED]
                        else "chosen"
                        if is_chosen
                        else "drawn"
                    )
                    yield game.item_place(component, kind.key).finding(
                        "warning",
                        "never-used",
                        f"`{kind.key}` was never {how} in {tally.games:,} simulated games",
                        "if players should use it, check what it needs, such "
                        "as its cost, and the rule that offers it",
                        basis="estimated",
                        evidence={"component": component, "item": kind.key},
                        gist=f"`{kind.key}` is never {how}",
                    )
        named = {game.item_owner(name) for name in self._engine.rules.components(game)}
        for name, part in game.components.items():
            if part.type in ("cards", "tiles") and game.item_owner(name) not in named:
                message, hint = (
                    f"the rules never name `{name}`",
                    f'bring it into play with `Pile("{name}")`, unless it is only an aid',
                )
                yield game.place("components", name).finding("note", "never-used", message, hint)

    def _other_counts(self) -> Iterator[str]:
        counts, seats = self._game.rules_as(OwnRules).player_counts, self._engine.seats
        if others := [count for count in counts if count != seats]:
            yield (
                f"This is for {counted(seats, 'player')}. Judge the other "
                f"numbers too, as with `--players {others[-1]}`."
            )

    def _sentences(self, found: list[Worth]) -> Iterator[str]:
        clear = [one for one in found if one.loss.low > 0]
        if clear:
            best = listed(f"{_named(one)} ({100 * one.loss.value:.0f})" for one in clear[:5])
            yield f"Worth most, in points of win share that a player barred from it loses: {best}."
        if traps := [_named(one) for one in found if one.loss.high < 0]:
            yield f"`{self._engine.usual_bot}` does better without {listed(traps[:5])}."
        if unclear := [_named(one) for one in found if one.loss.low <= 0 <= one.loss.high]:
            yield (
                "Going without makes no clear difference for "
                f"{listed([*unclear[:8], *['others'] * bool(unclear[8:])])}."
            )

    def _chart(self, found: list[Worth]) -> Chart:
        bars = (
            Bar(one.kind.title, *(100 * share for share in (one.loss.value, one.loss.low, one.loss.high)))
            for one in found[:_MAX_BARS]
        )
        caption = (
            "A barred player takes it only when nothing else is open. "
            "Each plays the same deals from every seat."
        )
        return Chart(
            "What each piece and option is worth",
            "",
            "Points of win share lost without it",
            tuple(bars),
            caption=caption,
        )


make_analyst = OwnAnalyst
