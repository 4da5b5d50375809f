"""A verdict's figures as rows of text, for the terminal and the report alike."""

from typing import NamedTuple

from pnp.diagnostics import counted
from pnp.playtest.measuring.measures import MEASURES, target_text
from pnp.playtest.measuring.number_words import chance_text, share_text
from pnp.playtest.validation.verdict import VERDICT_CONFIDENCE, Duel, OddsReading, Reading, Verdict


class MeasureRow(NamedTuple):
    measure: str
    bot: str
    value: str
    interval: str
    games: str
    target: str
    verdict: str


HEADER = MeasureRow(
    "measure", "bot", "value", f"{VERDICT_CONFIDENCE:.1%} interval", "games", "target", "verdict"
)


def measure_rows(verdict: Verdict) -> list[MeasureRow]:
    return [*map(_reading_row, verdict.readings), *map(_odds_row, verdict.odds)]


def _reading_row(reading: Reading) -> MeasureRow:
    measure, estimate, target = reading.measure, reading.estimate, reading.target
    return MeasureRow(
        measure.label,
        reading.bot,
        measure.text(estimate.value) if estimate else "",
        measure.interval_text(estimate) if estimate else "",
        f"{reading.games:,}" if reading.games else "",
        measure.target_text(target) if target else "",
        _standing_text(reading),
    )


def _odds_row(reading: OddsReading) -> MeasureRow:
    chance, target = chance_text(reading.odds.chance), target_text(reading.target, is_share=True)
    return MeasureRow(reading.name, "", chance, "exact", "", target, _standing_text(reading))


def _standing_text(reading: Reading | OddsReading) -> str:
    if isinstance(reading, Reading) and reading.games and not reading.estimate:
        return "nobody won"
    is_advisory = reading.target and reading.target.advisory and reading.standing == "fail"
    return "fail (advisory)" if is_advisory else reading.standing or ""


def ladder_sentences(verdict: Verdict) -> list[str]:
    """The rungs that the table of measures lacks, and whether anything beats each scripted strategy."""
    rungs = [duel for duel in verdict.ladder if duel.opponent != MEASURES["skill"].opponent]
    scripted = [duel for duel in verdict.restraints if duel.mirror_turns is not None]
    return [duel_sentence(duel) for duel in (*rungs, *scripted)]


def duel_sentence(duel: Duel) -> str:
    opponent = f"a bot that {duel.restraint.habit}" if duel.restraint else f"`{duel.opponent}`"
    if duel.estimate is None:
        return f"`{duel.bot}` draws every game against {opponent}."
    sentence = f"`{duel.bot}` wins {share_text(duel.estimate)} of decided games against {opponent}."
    if duel.mirror_turns is not None:
        sentence += f" Two such bots finish in {counted(round(duel.mirror_turns), 'turn')}."
    return sentence
