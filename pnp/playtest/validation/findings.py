"""Turns figures into findings: what was missed, which line is to blame, and what to try."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pnp.diagnostics import Finding, Place, Severity, counted
from pnp.playtest.measuring.measures import Miss, target_text
from pnp.playtest.measuring.number_words import chance_text, share_text
from pnp.playtest.odds.answer import answer
from pnp.playtest.validation.analyst import Analysis, Analyst
from pnp.playtest.validation.verdict import Duel, OddsReading, Reading, Verdict
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout


def odds_readings(game: Game) -> tuple[OddsReading, ...]:
    return tuple(
        OddsReading(name, target, answer(game, target.ask, game.place("targets", "odds", name, "ask")))
        for name, target in game.targets.odds.items()
    )


def odds_findings(game: Game, readings: Sequence[OddsReading]) -> Iterator[Finding]:
    for reading in readings:
        odds, target = reading.odds, reading.target
        yield from odds.findings
        if reading.standing == "fail":
            yield game.place("targets", "odds", reading.name).finding(
                "warning" if target.advisory else "error",
                "odds-missed",
                f"the chance of {odds.question} is {chance_text(odds.chance)}, "
                f"and the target is {target_text(target, is_share=True)}",
                f"change the counts of `{odds.component}`; `pnp odds` with `--count ITEM=N` tries a change",
                evidence=reading.to_json(),
            )


def target_findings(game: Game, analyst: Analyst, verdict: Verdict) -> Iterator[Finding]:
    readings = verdict.readings
    if not verdict.ok and verdict.self_play and not verdict.self_play.decided:
        return  # Mend what is proved first: every target would only repeat that nobody wins.
    for reading in readings:
        if reading.standing == "fail" and verdict.layout:
            yield _missed_on_layout(verdict.layout, reading)
        elif reading.standing == "fail":
            yield _missed(game, analyst, reading)
        elif reading.standing == "too close to call":
            yield _too_close(game, reading, verdict.thorough)
    if bots := dict.fromkeys(reading.bot for reading in readings if reading.standing == "not played"):
        yield game.place("targets").finding(
            "note",
            "left-for-thorough",
            f"the targets were not judged for `{'` or `'.join(bots)}`, whose games take minutes",
            "add `--thorough` to judge them",
            basis="estimated",
            evidence={"bots": list(bots)},
        )


def _figures(reading: Reading) -> str:
    measure, estimate, target = reading.measure, reading.estimate, reading.target
    assert estimate and target
    return (
        f"{measure.sentence.format(measure.text(estimate.value))} ({measure.interval_text(estimate)} over "
        f"{reading.games:,} `{reading.bot}` games), and the target is {measure.target_text(target)}"
    )


def _target_place(game: Game, reading: Reading) -> Place:
    """A default target has no line of its own."""
    return game.place("targets", reading.measure.name) if game.targets.named else game.place("rules")


def _miss(reading: Reading) -> Miss:
    return reading.measure.too_high if reading.is_too_high else reading.measure.too_low


def _missed(game: Game, analyst: Analyst, reading: Reading) -> Finding:
    miss = _miss(reading)
    remedy = analyst.remedy(reading.measure.name, reading.is_too_high)
    place, hint = remedy or (_target_place(game, reading), miss.hint)
    severity: Severity = "warning" if reading.target and reading.target.advisory else "error"
    message = f"{miss.meaning}: {_figures(reading)}"
    return place.finding(severity, miss.code, message, hint, basis="estimated", evidence=reading.to_json())


def _missed_on_layout(layout: Layout, reading: Reading) -> Finding:
    """The targets are for the game over all its layouts, so one layout that misses them only warns."""
    is_about_sides = reading.measure.name == "first_player_share"  # The cause may not be who moves first.
    meaning = "the sides' chances are uneven" if is_about_sides else _miss(reading).meaning
    return layout.place.finding(
        "warning",
        "layout-misses-target",
        f"on this layout, {meaning}: {_figures(reading)}",
        "try another layout; to see whether the game as a whole misses this too, leave out `--layout`",
        basis="estimated",
        evidence=reading.to_json(),
    )


def with_favour(analysis: Analysis, side_titles: Sequence[str], readings: Sequence[Reading]) -> Analysis:
    """Adds who wins on one layout, where the first side always moves first."""
    first, second = side_titles
    for reading in readings:
        if reading.measure.name == "first_player_share" and (share := reading.estimate):
            favoured = first if share.low > 0.5 else second if share.high < 0.5 else "neither side clearly"
            sentence = (
                f"Play by `{reading.bot}` favours {favoured}: {first}, moving first, "
                f"wins {share_text(share)} of decided games."
            )
            outlook = f"play favours {favoured} ({first}, moving first, wins {share.value:.0%})"
            summary = (*analysis.summary, sentence)
            analysis = replace(analysis, summary=summary, outlook=analysis.outlook or outlook)
    return analysis


def _too_close(game: Game, reading: Reading, thorough: bool) -> Finding:
    if reading.estimate is None:
        message = f"`{reading.measure.name}` cannot be judged: nobody won any of {reading.games:,} games"
        hint = "make the game one that can be won first"
    else:
        message = f"too close to call on {reading.measure.label}: {_figures(reading)}"
        hint = "move the game further inside the target" + ("" if thorough else ", or add `--thorough`")
        if reading.bot.startswith("search"):
            hint += "; a `search:N` with fewer iterations gets more games"
    place, evidence = _target_place(game, reading), reading.to_json()
    return place.finding("warning", "too-close-to-call", message, hint, basis="estimated", evidence=evidence)


def restraint_findings(duels: Sequence[Duel]) -> Iterator[Finding]:
    """A habit is a fault only if the plain bot clearly fails to beat it, and no other bot does."""
    beaten = {duel.opponent for duel in duels if duel.standing == "pass"}
    for duel in duels:
        restraint, estimate = duel.restraint, duel.estimate
        if not restraint or not estimate or duel.standing != "fail" or duel.opponent in beaten:
            continue
        beaten.add(duel.opponent)
        figures = (
            f"`{duel.bot}` wins only {share_text(estimate)} of decided games "
            f"against a bot that {restraint.habit}"
        )
        if duel.mirror_turns is not None:
            figures += f"; two such bots finish in {counted(round(duel.mirror_turns), 'turn')}"
        place, evidence = restraint.place, duel.to_json()
        if restraint.kind == "component":
            message = f"a piece hardly matters to these bots: {figures}"
            yield place.finding(
                "note", "hardly-matters", message, restraint.hint, basis="estimated", evidence=evidence
            )
        else:
            message = f"nothing tried beats a simple strategy: {figures}"
            yield place.finding(
                "warning", "dominant-strategy", message, restraint.hint, basis="estimated", evidence=evidence
            )
