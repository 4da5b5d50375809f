"""A verdict in words and rows of text, for the terminal, the report and the studio alike."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from pnp.diagnostics import counted, listed
from pnp.playtest.measuring.measures import target_text
from pnp.playtest.measuring.number_words import chance_text, share_text
from pnp.playtest.measuring.readings import Reading, Spread, spreads
from pnp.playtest.measuring.statistics import VERDICT_CONFIDENCE
from pnp.playtest.validation.verdict import Duel, OddsReading, Verdict

DEPENDS = "depends on play"
_MAX_REASONS = 4


def headline(verdict: Verdict) -> str:
    errors, warnings = (sum(f.severity == kind for f in verdict.findings) for kind in ("error", "warning"))
    codes = {finding.code for finding in verdict.findings}
    if errors:
        return f"Not playable: {counted(errors, 'error')}"
    if not verdict.layout and (close := len(verdict.close_calls)):
        return f"No errors, but too close to call on {counted(close, 'target')}"
    if verdict.layout:
        good = "A playable layout" if verdict.analysis.is_set_up else "A lawful position"
    else:
        good = (
            "Playable" if any(r.games for r in verdict.readings if r.decides) else "Printable, but not played"
        )
    if "depends-on-play" in codes:
        return f"{good}, but it depends on how it is played"
    if "not-simulated" in codes:
        return f"{good}, but not all that is printed was played"
    return f"{good}, with {counted(warnings, 'warning')}" if warnings else good


def reasons(verdict: Verdict) -> list[str]:
    """The headline's grounds, each in a few words, worst first."""
    severity = "warning" if verdict.ok else "error"
    gists = [
        f.gist or f.message for f in verdict.findings if f.severity == severity or f.code == "not-played"
    ]
    outlook = [verdict.analysis.outlook] if verdict.analysis.outlook and verdict.ok else []
    found = [*outlook, *dict.fromkeys(gists)]
    if len(found) > _MAX_REASONS + 1:
        return [*found[:_MAX_REASONS], f"and {len(found) - _MAX_REASONS:,} more"]
    return found


class MeasureRow(NamedTuple):
    """One measure. `value` is that of `bot`, who decides it; `lowest` and `highest` are the panel's ends."""

    measure: str
    bot: str
    value: str
    interval: str
    games: str
    lowest: str
    highest: str
    target: str
    verdict: str


HEADER = MeasureRow(
    "measure",
    "bot",
    "value",
    f"{VERDICT_CONFIDENCE:.1%} interval",
    "games",
    "lowest",
    "highest",
    "target",
    "verdict",
)


def measure_rows(readings: Iterable[Reading], odds: Iterable[OddsReading] = ()) -> list[MeasureRow]:
    return [*map(spread_row, spreads(readings)), *map(_odds_row, odds)]


def deciding(spread: Spread) -> Reading:
    """Of the bots that decide a measure, one that fails it, or else the first."""
    return next((r for r in spread.with_standing("fail") if r.decides), spread.readings[0])


def spread_row(spread: Spread) -> MeasureRow:
    reading = deciding(spread)
    measure, estimate, target = reading.measure, reading.estimate, reading.target
    lowest, highest = map(_figure_and_bot, spread.ends) if spread.ends else ("", "")
    is_split = spread.depends_on_play and reading.standing != "fail"
    return MeasureRow(
        measure.label,
        reading.bot,
        measure.text(estimate.value) if estimate else "",
        "exact" if measure.is_exact else measure.interval_text(estimate) if estimate else "",
        f"{reading.games:,}" if reading.games else "",
        lowest,
        highest,
        measure.target_text(target) if target else "",
        DEPENDS if is_split else standing_text(reading),
    )


def _figure_and_bot(reading: Reading) -> str:
    assert reading.estimate
    return f"{reading.measure.text(reading.estimate.value)} {reading.bot}"


def _odds_row(reading: OddsReading) -> MeasureRow:
    chance, target = chance_text(reading.odds.chance), target_text(reading.target, is_share=True)
    return MeasureRow(reading.name, "", chance, "exact", "", "", "", target, standing_text(reading))


def standing_text(reading: Reading | OddsReading) -> str:
    if isinstance(reading, Reading) and reading.games and not reading.estimate:
        return "nobody won" if reading.target else ""
    is_advisory = reading.target and reading.target.advisory and reading.standing == "fail"
    return "fail (advisory)" if is_advisory else reading.standing or ""


def games_sentence(readings: Iterable[Reading]) -> str:
    """How many games each player had against itself."""
    games = {r.bot: r.games for r in readings if r.games and not r.measure.against_random}
    runs = ((count, list(bots)) for count, bots in groupby(games, games.__getitem__))
    parts = (f"{count:,} {'each of' if bots[1:] else 'of'} {listed(bots)}" for count, bots in runs)
    return f"Simulated games: {'; '.join(parts)}."


def panel_sentences(verdict: Verdict) -> list[str]:
    """What a reader needs beside the panel's figures."""
    return [*_leeway_sentences(verdict.readings), *style_sentences(verdict, with_level=True)]


def _leeway_sentences(readings: Iterable[Reading]) -> list[str]:
    """Without the panel's own ranges, a figure outside the target shown would seem to pass by mistake."""
    wider = []
    for measure, (own, *others) in spreads(readings):
        panel = next((reading.target for reading in others if not reading.decides), None)
        if own.target and panel and (panel.min, panel.max) != (own.target.min, own.target.max):
            is_free = not panel.min and panel.max is None
            wider.append(
                f"any {measure.label}" if is_free else f"{measure.label} {measure.target_text(panel)}"
            )
    return [f"The rest of the panel is held to: {'; '.join(wider)}."] if wider else []


def style_sentences(verdict: Verdict, *, with_level: bool) -> list[str]:
    """Who beats whom, the strongest first, and any style that nobody will keep to."""
    duels = [duel for duel in (*reversed(verdict.ladder[1:]), *verdict.styles) if duel.estimate]
    beaten: dict[str, list[str]] = {}
    for duel in duels:
        assert duel.estimate
        if duel.winner == duel.bot or (duel.estimate.value > duel.fair_share and duel in verdict.ladder):
            beaten.setdefault(duel.bot, []).append(f"{duel.opponent} ({duel.estimate.value:.0%})")
        elif duel.winner:
            beaten.setdefault(duel.opponent, []).append(f"{duel.bot} ({1 - duel.estimate.value:.0%})")
    clauses = [f"{bot} beats {listed(losers)}" for bot, losers in beaten.items()]
    level = [f"{d.bot} and {d.opponent} are level" for d in verdict.styles if d.estimate and not d.winner]
    if with_level or not clauses:
        clauses += [f"the {'other ' * bool(clauses)}pairs are level"] if level[1:] else level
    even = f", where even is {duels[0].fair_share:.0%}" if duels and duels[0].fair_share < 0.5 else ""
    sentences = [f"Head to head{even}: {'; '.join(clauses)}."] if clauses else []
    return sentences + [
        f"Everyone beats {bot}, so people will not go on playing that way." for bot in verdict.beaten_by_all()
    ]


def duel_sentence(duel: Duel) -> str:
    opponent = f"a bot that {duel.restraint.habit}" if duel.restraint else f"`{duel.opponent}`"
    if duel.estimate is None:
        return f"`{duel.bot}` draws every game against {opponent}."
    sentence = f"`{duel.bot}` wins {share_text(duel.estimate)} of decided games against {opponent}."
    if duel.mirror_turns is not None:
        sentence += f" Such bots finish in {counted(round(duel.mirror_turns), 'turn')}."
    return sentence


def panel_table(readings: Sequence[Reading]) -> tuple[list[str], list[tuple[str, list[Reading | None]]]]:
    """The bots, and for each measure that several played, its label and each bot's reading."""
    shared = [spread for spread in spreads(readings) if spread.ends]
    bots = list(dict.fromkeys(reading.bot for spread in shared for reading in spread.readings))
    by_bot = ((spread.measure.label, {r.bot: r for r in spread.readings}) for spread in shared)
    return bots, [(label, [found.get(bot) for bot in bots]) for label, found in by_bot]
