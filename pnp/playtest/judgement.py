"""Turns figures into findings: what was missed, which line is to blame, and what to try."""

from collections.abc import Iterator, Sequence

from pnp.diagnostics import Finding, Severity
from pnp.playtest.analyst import Analyst
from pnp.playtest.measures import target_text
from pnp.playtest.verdict import Duel, OddsReading, Reading
from pnp.playtest.wording import chance_text, share_text
from pnp.spec.game import Game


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


def target_findings(
    game: Game, analyst: Analyst, readings: Sequence[Reading], *, one_layout: bool, thorough: bool
) -> Iterator[Finding]:
    """The targets are for the game over all its layouts, so one layout that misses them only warns."""
    for reading in readings:
        if reading.standing == "fail":
            yield _missed(game, analyst, reading, one_layout)
        elif reading.standing == "too close to call":
            yield _too_close(game, reading, thorough)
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


def _missed(game: Game, analyst: Analyst, reading: Reading, one_layout: bool) -> Finding:
    measure, estimate, target = reading.measure, reading.estimate, reading.target
    assert estimate and target
    too_high = target.max is not None and estimate.value > target.max
    miss = measure.too_high if too_high else measure.too_low
    place, hint = analyst.remedy(measure.name, too_high) or (game.place("targets", measure.name), miss.hint)
    severity: Severity = "warning" if target.advisory or one_layout else "error"
    if one_layout:
        hint = "try another layout; to see whether the game as a whole misses this too, leave out `--layout`"
    message = f"{'on this layout, ' * one_layout}{miss.meaning}: {_figures(reading)}"
    return place.finding(severity, miss.code, message, hint, basis="estimated", evidence=reading.to_json())


def _too_close(game: Game, reading: Reading, thorough: bool) -> Finding:
    if reading.estimate is None:
        message = f"the {reading.measure.label} cannot be judged: nobody won any of {reading.games:,} games"
        hint = "make the game one that can be won first"
    else:
        message = f"too close to call: {_figures(reading)}"
        hint = "move the game further inside the target" + ("" if thorough else ", or add `--thorough`")
    place = game.place("targets", reading.measure.name)
    evidence = reading.to_json()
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
            figures += f"; two such bots finish in {duel.mirror_turns:.0f} turns"
        place, evidence = restraint.place, duel.to_json()
        if restraint.kind == "component":
            message = f"a piece hardly matters: {figures}"
            yield place.finding(
                "note", "hardly-matters", message, restraint.hint, basis="estimated", evidence=evidence
            )
        else:
            message = f"nothing tried beats a simple strategy: {figures}"
            yield place.finding(
                "warning", "dominant-strategy", message, restraint.hint, basis="estimated", evidence=evidence
            )
