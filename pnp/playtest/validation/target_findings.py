"""Turns the panel's figures into findings: who missed what, which line is to blame, and what to try."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pnp.diagnostics import Finding, Place, Severity, agreeing, does, listed
from pnp.playtest.measuring.measures import MEASURES, Miss, seat_shares, standing
from pnp.playtest.measuring.number_words import share_text
from pnp.playtest.measuring.readings import Reading, Spread, spreads
from pnp.playtest.measuring.statistics import VERDICT_CONFIDENCE
from pnp.playtest.proofs.board_symmetry import EAST_TO_WEST
from pnp.playtest.validation.analyst import Analysis, Analyst
from pnp.playtest.validation.verdict import Verdict
from pnp.spec.editing.changes import dotted
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout

if TYPE_CHECKING:
    from pnp.play.engine import Engine

_CUT_SHORT = {("draws", True), ("intended_endings", False), ("turns_median", False), ("turns_mean", False)}
"""The misses, as (measure, too high), that a limit on the length of a game can cause."""
_CUT_WORTH_TELLING = 1.5


class TargetFindings:
    """Explains how a verdict's readings stand against their targets."""

    def __init__(self, game: Game, engine: "Engine", analyst: Analyst, verdict: Verdict) -> None:
        self._game, self._engine, self._analyst, self._verdict = game, engine, analyst, verdict

    def __iter__(self) -> Iterator[Finding]:
        verdict = self._verdict
        if not verdict.ok and verdict.goal_is_never_reached:
            return  # Mend what is proved first: every target would only repeat it.
        for spread in spreads(verdict.readings):
            for reading in (reading for reading in spread.readings if reading.decides):
                if reading.standing == "fail":
                    yield (
                        self._missed_on(verdict.layout, reading) if verdict.layout else self._missed(reading)
                    )
                elif reading.standing == "too close to call" and reading not in verdict.left_for_thorough:
                    yield self._too_close(reading)
            if spread.depends_on_play:
                yield self._depends_on_play(spread)
        if bots := list(dict.fromkeys(reading.bot for reading in verdict.left_for_thorough)):
            yield self._left_for_thorough(bots)
        for name in self._game.targets.named:
            if not MEASURES[name].applies(self._engine):
                message = f"`{name}` is not measured in this game, so its target means nothing"
                yield self._game.place("targets", name).warning("target-needs-rules", message, "remove it")

    def _figures(self, reading: Reading) -> str:
        measure, estimate, target = reading.measure, reading.estimate, reading.target
        assert estimate and target
        figures = (
            f"{measure.stated(estimate)} ({measure.interval_text(estimate)} over "
            f"{reading.games:,} `{reading.bot}` games), and the target is {measure.target_text(target)}"
        )
        if measure.name != "seat_edge":
            return figures
        shares = seat_shares(self._verdict.self_play[reading.bot], self._engine.seats)
        titles = map(self._game.side_title, self._engine.sides)
        wins = (does(title, f"win {seat.value:.0%}") for title, seat in zip(titles, shares, strict=True))
        return f"{figures}; {listed(wins)}"

    def _target_place(self, reading: Reading) -> Place:
        """A default target has no line of its own."""
        game = self._game
        return game.place("targets", reading.measure.name) if game.targets.named else game.place("rules")

    def _remedy(self, reading: Reading) -> tuple[Place, str]:
        """A hint follows the cause: a limit that cut the games short, else what the family knows."""
        name, too_high = reading.measure.name, reading.is_too_high
        if (name, too_high) in _CUT_SHORT and (blamed := self._limit_to_blame(reading)):
            return blamed
        remedy = self._analyst.remedy(name, too_high)
        if causes := self._other_causes(reading):
            place, hint = remedy or (self._target_place(reading), "give the weaker side a small start")
            return place, f"the cause may be {causes} as much as who moves first; {hint}"
        return remedy or (self._target_place(reading), _miss(reading).hint)

    def _other_causes(self, reading: Reading) -> str:
        """Each side keeps its seat, so the first player's share is that side's too, with all that it has."""
        if reading.measure.name != "first_player_share":
            return ""
        game, findings = self._game, self._verdict.findings
        boards = (f.evidence["symmetries"] for f in findings if f.code == "board-symmetry")
        causes = {
            "uneven ground": self._verdict.layout or any(set(same) <= {EAST_TO_WEST} for same in boards),
            "unequal pieces": any(
                item.only_for for name in game.components for item in game.items(name).values()
            ),
        }
        return " or ".join(cause for cause, holds in causes.items() if holds)

    def _meaning(self, reading: Reading) -> str:
        return "the sides' chances are uneven" if self._other_causes(reading) else _miss(reading).meaning

    def _limit_to_blame(self, reading: Reading) -> tuple[Place, str] | None:
        """One that ended most of the games in question, unless it is so high that they would never end."""
        engine, tally = self._engine, self._verdict.self_play[reading.bot]
        counts = {engine.reasons[index]: games for index, games in tally.reason_counts().items()}
        in_question = {
            "draws": tally.draws,
            "intended_endings": sum(games for reason, games in counts.items() if not reason.is_intended),
        }.get(reading.measure.name, tally.games)
        is_low = len(tally.length_counts()) <= 2 * engine.usual_turns
        for reason, games in counts.items():
            if reason.limit and is_low and 2 * games > in_question:
                hint = (
                    f"raise `{dotted(reason.limit)}`: it cut {games / tally.games:.0%} of these games short"
                )
                return self._game.place(*reason.limit), hint
        return None

    def _missed(self, reading: Reading) -> Finding:
        meaning, (place, hint) = self._meaning(reading), self._remedy(reading)
        severity: Severity = "error" if reading.is_required else "warning"
        message = f"{meaning}: {self._figures(reading)}"
        return place.finding(
            severity,
            _miss(reading).code,
            message,
            hint,
            basis="estimated",
            evidence=reading.to_json(),
            gist=meaning,
        )

    def _missed_on(self, layout: Layout, reading: Reading) -> Finding:
        """The targets are for the game over all its layouts, so one layout that misses them only warns."""
        gist = f"on this layout, {self._meaning(reading)}"
        hint = "try another layout; to see whether the game as a whole misses this too, "
        return layout.place.finding(
            "warning",
            "layout-misses-target",
            f"{gist}: {self._figures(reading)}",
            hint + "leave out `--layout`",
            basis="estimated",
            evidence=reading.to_json(),
            gist=gist,
            page_hint=hint + "open the Design view",
        )

    def _too_close(self, reading: Reading) -> Finding:
        gist = f"too close to call on {reading.measure.label}"
        if reading.estimate is None:
            message = f"`{reading.measure.name}` cannot be judged: nobody won any of {reading.games:,} games"
            hint = page_hint = "make the game one that can be won first"
        else:
            message = f"{gist}: {self._figures(reading)}"
            hint = page_hint = "move the game further inside the target"
            if not self._verdict.thorough:
                hint, page_hint = f"{hint}, or add `--thorough`", f"{hint}, or press Judge thoroughly"
        return self._target_place(reading).finding(
            "warning",
            "too-close-to-call",
            message,
            hint,
            basis="estimated",
            evidence=reading.to_json(),
            gist=gist,
            page_hint=page_hint,
        )

    def _left_for_thorough(self, bots: Sequence[str]) -> Finding:
        who = listed(f"`{bot}`" for bot in bots)
        return self._game.place("targets").finding(
            "note",
            "left-for-thorough",
            f"a quick run holds too few games of {who} to settle every target",
            "add `--thorough` for many more",
            basis="estimated",
            evidence={"bots": list(bots)},
            page_hint="press Judge thoroughly for many more",
        )

    def _depends_on_play(self, spread: Spread) -> Finding:
        failing = spread.with_standing("fail")
        missed = next((reading for reading in failing if reading.decides), None)
        worst = missed or max(failing, key=_overshoot)
        place, hint = self._remedy(worst)
        if missed:
            gist, message = self._met_by_another(spread, missed)
            hint = "see which way people play, before you change the game for it"
        else:
            gist, message = self._missed_by_another(spread, worst)
            hint += "; or, if you can live with it, give this target a wider `panel` range"
        if self._verdict.layout:
            place, hint = self._verdict.layout.place, "try another layout"
        evidence = {
            "measure": spread.measure.name,
            "is_missed": bool(missed),
            "failing": [reading.to_json() for reading in failing],
            "passing": [reading.to_json() for reading in spread.with_standing("pass")],
        }
        return place.finding(
            "warning", "depends-on-play", message, hint, basis="estimated", evidence=evidence, gist=gist
        )

    def _met_by_another(self, spread: Spread, missed: Reading) -> tuple[str, str]:
        """The miss has a finding of its own, so this tells only who escapes it."""
        assert missed.target
        *_, other = (r for r in spread.readings if standing(r.estimate, missed.target) == "pass")
        assert other.estimate
        gist = f"unlike `{missed.bot}`, `{other.bot}` passes on {spread.measure.label}"
        return (
            gist,
            f"{gist}: when every player {self._habit(other.bot)}, {spread.measure.stated(other.estimate)}",
        )

    def _missed_by_another(self, spread: Spread, worst: Reading) -> tuple[str, str]:
        """Names the player who is furthest out, and for contrast one who does not fail."""
        assert worst.estimate and worst.target
        measure, failing = spread.measure, spread.with_standing("fail")
        contrast = [*spread.with_standing("pass"), *spread.with_standing("too close to call")]
        alike = listed(f"`{reading.bot}`" for reading in failing if reading.is_too_high == worst.is_too_high)
        gist = f"{self._meaning(worst)} for {alike}"
        message = (
            f"{gist}: when every player {self._habit(worst.bot)}, "
            f"{measure.stated(worst.estimate)} "
            f"(the target is {measure.target_text(worst.target)})"
        )
        if other := next((reading for reading in contrast if reading.estimate), None):
            assert other.estimate
            message += f"; `{other.bot}` gives {measure.text(other.estimate.value)}"
        return gist, message

    def _habit(self, bot: str) -> str:
        kind = self._engine.bots.get(bot.partition(":")[0])
        return kind.habit if kind else f"plays as `{bot}` does"


def _miss(reading: Reading) -> Miss:
    return reading.measure.too_high if reading.is_too_high else reading.measure.too_low


def _overshoot(reading: Reading) -> float:
    assert reading.estimate and reading.target
    end = reading.target.max if reading.is_too_high else reading.target.min
    return abs(reading.estimate.value - (end or 0))


def budget_findings(game: Game, cuts: Mapping[str, float], verdict: Verdict) -> Iterator[Finding]:
    """Says what a slow game did not get."""
    unplayed = list(dict.fromkeys(reading.bot for reading in verdict.readings if not reading.games))
    cut = {bot: times for bot, times in cuts.items() if times >= _CUT_WORTH_TELLING and bot not in unplayed}
    if unplayed:
        gist = f"not judged for {listed(f'`{bot}`' for bot in unplayed)}"
        yield game.place("targets").finding(
            "warning",
            "left-for-thorough",
            f"{gist}, whose games would take too long",
            "make the game shorter or smaller" + ("" if verdict.thorough else ", or add `--thorough`"),
            basis="estimated",
            evidence={"bots": unplayed},
            gist=gist,
            page_hint="make the game shorter or smaller"
            + ("" if verdict.thorough else ", or judge thoroughly"),
        )
    if cut:
        parts = (f"`{bot}` played 1/{times:.0f} of its usual number" for bot, times in cut.items())
        yield game.place("rules").finding(
            "note",
            "fewer-games",
            f"these games are slow, so the intervals are wider: {listed(parts)}",
            "`pnp simulate --games N` plays as many as you like",
            basis="estimated",
            evidence={"times_fewer": cut},
            gist="these games are slow, so fewer were played",
            page_hint="make the game shorter or smaller for sharper figures",
        )


def with_favour(analysis: Analysis, side_titles: Sequence[str], verdict: Verdict) -> Analysis:
    """Adds who wins on one layout, where the sides keep their seats."""
    for reading in verdict.readings:
        if reading.measure.name == "first_player_share" and reading.decides and (share := reading.estimate):
            fair, first = 1 / len(side_titles), side_titles[0]
            shares = seat_shares(verdict.self_play[reading.bot], len(side_titles), VERDICT_CONFIDENCE)
            ahead = [title for title, seat in zip(side_titles, shares, strict=True) if seat.low > fair]
            favoured = listed(ahead) or ("neither side clearly" if len(shares) == 2 else "no side clearly")
            wins = agreeing(first, "win")
            sentence = (
                f"Play by `{reading.bot}` favours {favoured}: {first}, moving first, "
                f"{wins} {share_text(share)} of decided games."
            )
            outlook = f"play favours {favoured} ({first}, moving first, {wins} {share.value:.0%})"
            summary = (*analysis.summary, sentence)
            analysis = replace(analysis, summary=summary, outlook=analysis.outlook or outlook)
    return analysis
