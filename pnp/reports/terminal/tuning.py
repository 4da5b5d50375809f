"""The tuner's answers, beside the game as it is."""

from collections.abc import Iterator, Sequence

from pnp.diagnostics import counted
from pnp.playtest.experiments.tuning.result import Answer, Tuned
from pnp.playtest.measuring.readings import Reading, Spread, spreads
from pnp.reports.terminal.lines import (
    EXACT_LEGEND,
    LEGEND,
    Heading,
    Lines,
    mark,
    quoted,
    sentences,
    table,
    target_cell,
    value_cell,
)
from pnp.reports.verdict_text import games_sentence

_MAX_COUNTS_LISTED = 15
"""Of a larger mix, only the counts that change are shown."""


def tuning_lines(title: str, result: Tuned) -> Lines:
    is_exact = all(reading.measure.is_exact for reading in result.best.readings)
    if not result.ok:
        lack = "meets the targets" if is_exact else "is plainly playable"
        headline = f"no version found {lack}; this is only the nearest"
    elif any(finding.code == "targets-not-met" for finding in result.findings):
        headline = "the best version meets the required targets, and misses an advisory one"
    else:
        headline = "this change meets the targets" if result.best.steps else "it meets its targets as it is"
    if result.ok and any(finding.code == "bots-disagree" for finding in result.findings):
        headline += ", though some of the panel miss an advisory one"
    yield Heading(f"{title}: {headline} ({counted(result.tried, 'version')} tried)\n")
    offered = {"best" if result.ok else "nearest": result.best}
    offered |= {f"or {number}": answer for number, answer in enumerate(result.alternatives, 2)}
    header = ["", *(f"{name}  " for name in ("now", *offered)), "target"]
    yield from table([header, *_rows(result, [result.start, *offered.values()])])
    games = games_sentence(result.best.readings)
    judged = [f"Each was judged as `pnp validate` would, on a fresh seed. {games}", LEGEND]
    yield from sentences([EXACT_LEGEND] if is_exact else judged)
    for name, answer in offered.items():
        yield (f"\n{name}: {answer.trade_off}")
        if words := _options(answer, result.start):
            yield (f"  {words}")


def _rows(result: Tuned, answers: list[Answer]) -> Iterator[list[str]]:
    is_long = len(result.counts) > _MAX_COUNTS_LISTED
    for name in result.counts:
        if is_long and len({answer.counts[name] for answer in answers}) == 1:
            continue
        yield [name, *(f"{answer.counts[name]}  " for answer in answers), ""]
    for path in result.values:
        yield [path.rpartition(".items.")[2], *(f"{answer.values[path]}  " for answer in answers), ""]
    yield ["size of the change", "", *(f"{answer.steps}  " for answer in answers[1:]), ""]
    yield [""] * (len(answers) + 2)
    yield from target_rows([answer.readings for answer in answers])


def target_rows(versions: Sequence[Sequence[Reading]]) -> Iterator[list[str]]:
    """A row for each target, with a column for each version: the game as it is, the best, and any others."""
    by_answer = [{spread.measure: spread for spread in spreads(readings)} for readings in versions]
    for measure, (first, *others) in spreads(versions[1]):
        found = [each.get(measure) for each in by_answer]
        own = (value_cell(s.readings[0]) + mark(s.readings[0]) if s else "" for s in found)
        yield [measure.label + (f" ({first.bot})" if first.bot else ""), *own, target_cell(first)]
        if others:
            yield ["  over the panel", *(_range(spread) for spread in found), target_cell(others[-1])]


def _range(spread: Spread | None) -> str:
    if not spread or not spread.ends:
        return ""
    return "-".join(map(value_cell, spread.ends)) + (" x" if spread.with_standing("fail") else "  ")


def _options(answer: Answer, start: Answer) -> str:
    """The options that try this answer in any command."""
    if not answer.steps:
        return ""
    counts = answer.counts if answer.counts != start.counts else {}
    if len(counts) > _MAX_COUNTS_LISTED:
        counts = {name: count for name, count in counts.items() if count != start.counts[name]}
    values = {path: value for path, value in answer.values.items() if value != start.values[path]}
    return " ".join(
        f"{flag} {quoted(f'{name}={value}')}"
        for flag, pairs in (("--count", counts.items()), ("--set", values.items()))
        for name, value in pairs
    )
