"""The long work that the studio sends to the background. Each yields better results as it goes."""

import tempfile
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pnp.diagnostics import CheckError, Finding, Progress
from pnp.jobs.build import build
from pnp.spec.editing.changes import count_path, value_path
from pnp.spec.model.document import Document
from pnp.spec.model.game import Game
from pnp.spec.model.layout import Layout
from pnp.studio.design.preview import ONE_FILE, previewed
from pnp.studio.findings_json import Json, findings_json
from pnp.studio.pictures.store import DRAWING
from pnp.studio.project.draft import short_name

if TYPE_CHECKING:
    from pnp.playtest.experiments.tuning.result import Answer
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
        if not (built.ok or force):
            raise CheckError(*(finding for finding in built.findings if finding.severity == "error"))
        yield next(file for file in built.files if file.suffix == ".pdf").read_bytes()


def estimate(
    game: Game, layout: Layout | None, progress: Progress, *, thorough: bool = False
) -> Iterator[Json]:
    """The verdicts of `pnp validate`. Those of a layout carry its `figures`, which are not yet drawn."""
    progress.say("Loading the rules" if game.rules else "Checking")
    from pnp.jobs.validate import verdicts
    from pnp.playtest.validation.analyst import Effort
    from pnp.studio.design.verdict_json import verdict_json

    effort = Effort(thorough=thorough, jobs=_spare_cores() if game.rules else 1, progress=progress)
    sharpening = verdicts(game, layout, effort)
    with DRAWING:  # The first one measures the pieces.
        verdict: Verdict | None = next(sharpening)
    while verdict:
        yield verdict_json(verdict) | ({"figures": verdict.analysis.figures} if layout else {})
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


def search_mixes(game: Game, progress: Progress) -> Iterator[Json]:
    progress.say("Loading the rules")
    from pnp.jobs.tune import tune

    tuned = tune(game, progress=progress)
    yield {
        "ok": tuned.ok,
        "tried": tuned.tried,
        "answers": [
            _answer_json(answer, tuned.start, game.document) for answer in (tuned.best, *tuned.alternatives)
        ],
        "findings": findings_json(tuned.findings),
    }


def _answer_json(answer: "Answer", start: "Answer", document: Document) -> Json:
    from pnp.studio.design.verdict_json import rows_json

    paths = {name: count_path(document, name) for name in answer.counts}
    paths |= {name: value_path(document, name) for name in answer.values}
    was, now = ({**version.counts, **version.values} for version in (start, answer))
    return {
        "met": answer.met,
        "trade_off": answer.trade_off,
        "counts": answer.counts,
        "values": answer.values,
        "changes": [
            {"name": short_name(paths[name]), "was": was[name], "now": now[name]}
            for name in now
            if was[name] != now[name]
        ],
        "rows": rows_json(answer.readings),
    }
