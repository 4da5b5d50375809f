"""Keeps a verdict coming for the version on show, and the figures of the one before it."""

from collections.abc import Callable
from functools import partial

from pnp.diagnostics import counted
from pnp.spec.editing.changes import count_path, value_path
from pnp.spec.model.game import Game
from pnp.studio.design.preview import Preview
from pnp.studio.findings_json import Json, refusal
from pnp.studio.project.draft import Draft, what_is_played
from pnp.studio.tasks.launcher import Launcher, Task, Work
from pnp.studio.tasks.long_jobs import estimate, estimate_targets, proofread, search_mixes

_AFTER_THE_REDRAW_S = 0.5
"""On a small machine even a niced process slows the server and the browser, so they go first."""
SO_FAR = "No errors so far"


def can_tune(game: Game) -> bool:
    """With no rules, the tuner still meets odds targets."""
    return bool(game.rules or game.targets.odds)


class LiveVerdict:
    """The background work on the version on show: its verdict, the one before, its proofs and its tuning."""

    def __init__(self, launcher: Launcher, on_change: Callable[[], None]) -> None:
        self._launcher, self._on_change = launcher, on_change
        self._tasks: dict[str, Task] = {}
        self._shown: Preview | None = None
        self._tuned_versions: list[object] = []

    def follow(self, preview: Preview) -> None:
        """Cancels whatever the new version makes stale."""
        old, self._shown = self._shown, preview
        if old and what_is_played(old.game) != what_is_played(preview.game):
            self._keep_figures_of(old, preview)
        if not old or old.game is not preview.game:
            self._start("verdict", partial(estimate, preview.game, None), _AFTER_THE_REDRAW_S)
        self._start("proofs", partial(proofread, preview.game, preview.printing), _AFTER_THE_REDRAW_S)

    def stop_proofreading(self) -> None:
        """For files that have changed: reading them again should have the machine to itself."""
        self._launcher.cancel(self._tasks.get("proofs"))

    def _keep_figures_of(self, old: Preview, new: Preview) -> None:
        """A run of steps is one change, so each is compared with the version before the first."""
        if old.draft.changes and new.draft.changes and old.draft.saved is new.draft.saved:
            return
        verdict = self._tasks["verdict"]
        if verdict.result and verdict.result["rows"]:
            self._stop("before")
            self._tasks["before"] = verdict
        else:
            self._start("before", partial(estimate_targets, old.game), _AFTER_THE_REDRAW_S)

    def judge_thoroughly(self, game: Game) -> None:
        self._start("verdict", partial(estimate, game, None, thorough=True))

    def tune(self, game: Game) -> None:
        self._tuned_versions = [what_is_played(game)]
        self._start("tuning", partial(search_mixes, game))

    def stop_tuning(self) -> None:
        self._stop("tuning")
        self._on_change()

    def tuned(self, number: int, draft: Draft) -> Draft:
        """The draft with the whole of one of the tuner's answers, counted from 0."""
        tuning = self._tasks.get("tuning")
        answers = tuning.result["answers"] if tuning and tuning.result else []
        if not 0 <= number < len(answers):
            raise refusal("that mix is no longer on offer", "tune again")
        document, answer = draft.game.document, answers[number]
        counts = {count_path(document, name): count for name, count in answer["counts"].items()}
        values = {value_path(document, name): value for name, value in answer["values"].items()}
        tuned = draft.with_values(counts | values)
        if what_is_played(draft.game) in self._tuned_versions:
            self._tuned_versions.append(what_is_played(tuned.game))
        return tuned

    def close(self) -> None:
        for name in list(self._tasks):
            self._stop(name)

    def to_json(self) -> Json:
        tasks = {name: task.to_json() for name, task in dict(self._tasks).items()}
        if "tuning" in tasks and self._shown:
            tasks["tuning"]["is_old"] = what_is_played(self._shown.game) not in self._tuned_versions
        if "proofs" in tasks and tasks.get("verdict", {}).get("result"):
            tasks["verdict"]["result"] = _with_proofs(tasks["verdict"]["result"], tasks["proofs"])
        return tasks

    def _start(self, name: str, work: Work, after_s: float = 0) -> None:
        self._launcher.cancel(self._tasks.get(name))
        self._tasks[name] = self._launcher.start(work, self._on_change, after_s)
        self._on_change()

    def _stop(self, name: str) -> None:
        self._launcher.cancel(self._tasks.pop(name, None))


def _with_proofs(verdict: Json, proofs: Json) -> Json:
    """Validation draws nothing, so it does not know of text that overflows or a picture that is missing."""
    errors = sum(
        finding["severity"] == "error" for finding in (*(proofs["result"] or ()), *proofs["failure"])
    )
    if verdict["ok"] and errors:
        return verdict | {
            "ok": False,
            "mood": "bad",
            "headline": f"Not ready to print: {counted(errors, 'error')}",
        }
    if verdict["ok"] and verdict["headline"] and proofs["running"]:
        return verdict | {"mood": "pending", "headline": SO_FAR}
    return verdict
