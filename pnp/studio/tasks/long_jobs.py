"""The long work that the studio sends to the background. Each yields better results as it goes."""

import math
import tempfile
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import Finding, Progress
from pnp.jobs.build import build
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.studio.design.preview import ONE_FILE, previewed
from pnp.studio.findings_json import Json, findings_json
from pnp.studio.pictures.store import DRAWING

if TYPE_CHECKING:
    from pnp.playtest.experiments.tuning.result import Answer
    from pnp.playtest.measuring.readings import Reading
    from pnp.playtest.validation.verdict import Verdict


def proofread(game: Game, printing: Mapping[str, str], progress: Progress) -> Iterator[list[Json]]:
    """What shows only in the drawing, such as text that overflows, on the pages out of view as well."""
    found: dict[Finding, None] = {}
    with DRAWING:
        pages = previewed(game, printing).pages
    for done, page in enumerate(pages):
        progress.advance("Checking every page", done, len(pages))
        with DRAWING:
            found |= dict.fromkeys(page.draw().findings)
    yield findings_json(found)


def make_pdf(game: Game, printing: Mapping[str, str], progress: Progress, *, force: bool) -> Iterator[bytes]:
    options: dict[str, Any] = {**ONE_FILE, **printing}
    with tempfile.TemporaryDirectory() as folder:
        with DRAWING:
            built = build(game, output=folder, formats="pdf", force=force, progress=progress, **options)
        yield next(file for file in built.files if file.suffix == ".pdf").read_bytes()


def estimate(
    game: Game, layout: Layout | None, progress: Progress, *, thorough: bool = False
) -> Iterator[Json]:
    """The verdicts of `pnp validate`. Those of a layout carry its `figures`, which are not yet drawn."""
    progress.say("Loading the rules" if game.rules else "Checking")
    from pnp.jobs.validate import verdicts
    from pnp.playtest.validation.analyst import Effort

    effort = Effort(thorough=thorough, jobs=_spare_cores() if game.rules else 1, progress=progress)
    sharpening = verdicts(game, layout, effort)
    with DRAWING:  # The first one measures the pieces.
        verdict: Verdict | None = next(sharpening)
    while verdict:
        yield _verdict_json(verdict) | ({"figures": verdict.analysis.figures} if layout else {})
        verdict = next(sharpening, None)


def estimate_targets(game: Game, progress: Progress) -> Iterator[Json]:
    """Only as far as the first figures, for a version that was changed before it had any."""
    for verdict in estimate(game, None, progress):
        if verdict["rows"]:
            yield verdict
            return


def _spare_cores() -> int:
    from pnp.play.runner import available_cores

    return max(1, available_cores() - 1)


def _verdict_json(verdict: "Verdict") -> Json:
    from pnp.playtest.measuring.readings import spreads
    from pnp.reports.verdict_text import deciding, headline, measure_rows, style_sentences

    scales = [
        *(_scale(deciding(spread)) for spread in spreads(verdict.readings)),
        *(None for _ in verdict.odds),
    ]
    rows = zip(measure_rows(verdict.readings, verdict.odds), scales, strict=True)
    is_told = verdict.complete or verdict.readings or not verdict.ok
    return {
        "ok": verdict.ok,
        "headline": headline(verdict) if is_told else None,
        "thorough": verdict.thorough,
        "games": max((reading.games for reading in verdict.readings), default=0),
        "rows": [row._asdict() | {"scale": scale} for row, scale in rows if is_told],
        "summary": [*style_sentences(verdict), *verdict.analysis.summary],
        "findings": findings_json(verdict.findings),
    }


def _scale(reading: "Reading") -> Json | None:
    """The numbers behind a row's words. None stands for an end that is open."""
    if not (estimate := reading.estimate) or not (target := reading.target):
        return None
    ends = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    finite = {name: float(value) if math.isfinite(value) else None for name, value in ends.items()}
    return finite | {"min": target.min, "max": target.max, "is_share": reading.measure.is_share}


def search_mixes(game: Game, progress: Progress) -> Iterator[Json]:
    progress.say("Loading the rules")
    from pnp.jobs.tune import tune

    tuned = tune(game, progress=progress)
    yield {
        "ok": tuned.ok,
        "tried": tuned.tried,
        "answers": [_answer_json(answer, tuned.start) for answer in (tuned.best, *tuned.alternatives)],
        "findings": findings_json(tuned.findings),
    }


def _answer_json(answer: "Answer", start: "Answer") -> Json:
    from pnp.reports.verdict_text import measure_rows

    was, now = ({**version.counts, **version.values} for version in (start, answer))
    rows = measure_rows(answer.readings)
    return {
        "met": answer.met,
        "trade_off": answer.trade_off,
        "counts": answer.counts,
        "values": answer.values,
        "changes": [
            {"name": name.rpartition(".items.")[2], "was": was[name], "now": now[name]}
            for name in now
            if was[name] != now[name]
        ],
        "rows": [row._asdict() for row in rows],
    }
