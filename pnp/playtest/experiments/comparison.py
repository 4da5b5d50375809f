"""What changed between two versions of a game, and what that did to each measure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from pnp.diagnostics import Finding
from pnp.playtest.experiments.versions import Version, VersionMeter
from pnp.playtest.measuring.readings import Reading
from pnp.playtest.measuring.statistics import CONFIDENCE, Estimate, difference
from pnp.spec.editing.changes import dotted
from pnp.spec.model.document import KeyPath


class Edit(NamedTuple):
    """One value that differs between two specs. A value that one version lacks is None."""

    path: str
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Shift:
    """What a change did to one measure of one bot's play. `change` is after less before."""

    before: Reading
    after: Reading
    change: Estimate | None

    @property
    def verdict(self) -> Literal["higher", "lower", "noise", "same", "unknown"]:
        if not self.change:
            return "unknown"
        if self.after.measure.is_exact and not self.change.value:
            return "same"
        return "higher" if self.change.low > 0 else "lower" if self.change.high < 0 else "noise"

    def to_json(self) -> dict[str, Any]:
        change = self.change.to_json() if self.change else None
        readings = {"before": self.before.to_json(), "after": self.after.to_json()}
        return readings | {"change": change, "verdict": self.verdict}


@dataclass(frozen=True)
class Comparison:
    """The result of `pnp compare`. `shifts` are for `bots`, and `panel` for the other players.

    The intervals of each one's changes hold all together, 95 times in 100, so that none stands out by luck.
    `same_play` means that no edit bears on play. `findings` are what is proved against the later version.
    A game with odds targets and no rules has no `bots`, and plays no `games`.
    """

    before: str
    after: str
    bots: tuple[str, ...]
    seed: int
    games: int
    same_play: bool
    edits: tuple[Edit, ...]
    shifts: tuple[Shift, ...] = field(repr=False)
    panel: tuple[Shift, ...] = field(repr=False)
    findings: tuple[Finding, ...] = ()

    def to_json(self) -> dict[str, Any]:
        document = {name: value for name, value in vars(self).items() if name != "shifts"}
        panel: dict[str, dict[str, Any]] = {}
        for shift in (shift for shift in (*self.shifts, *self.panel) if not shift.after.measure.is_exact):
            panel.setdefault(shift.after.bot, {})[shift.after.measure.name] = shift.to_json()
        return document | {
            "panel": panel,
            "bots": list(self.bots),
            "edits": [edit._asdict() for edit in self.edits],
            "findings": [finding.to_json() for finding in self.findings],
            "measures": {shift.after.measure.name: shift.to_json() for shift in self.shifts},
        }


def edits(before: Any, after: Any, path: KeyPath = ()) -> Iterator[Edit]:
    """Between two documents' data."""
    if before == after:
        return
    if isinstance(before, dict | None) and isinstance(after, dict | None) and (before or after):
        before, after = before or {}, after or {}
        for key in before | after:
            yield from edits(before.get(key), after.get(key), (*path, key))
    elif _text(before) != _text(after):
        yield Edit(dotted(path), _text(before), _text(after))


def _text(value: Any) -> str | None:
    if isinstance(value, list):
        return "[" + ", ".join(_text(inner) or "" for inner in value) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_text(inner)}" for key, inner in value.items()) + "}"
    return None if value is None else str(value)


def shifts(meter: VersionMeter, before: Version, after: Version, games: int) -> Iterator[Shift]:
    meter.top_up([(before, games), (after, games)], "Playing both")
    for decides in (True, False):
        places = [place for place, goal in enumerate(meter.goals) if goal.decides == decides]
        each = 1 - (1 - CONFIDENCE) / max(len(places), 1)
        shown, strict = ([meter.readings(v, sure) for v in (before, after)] for sure in (CONFIDENCE, each))
        for place in places:
            old, new = (readings[place].estimate for readings in strict)
            yield Shift(shown[0][place], shown[1][place], difference(old, new) if old and new else None)


def exact_shifts(before: Sequence[Reading], after: Sequence[Reading]) -> Iterator[Shift]:
    """For the odds targets of the later version. The earlier one has no figure for a target that is new."""
    earlier = {reading.measure: reading for reading in before}
    for new in after:
        old = earlier.get(new.measure, replace(new, estimate=None, target=None))
        change = new.estimate.value - old.estimate.value if old.estimate and new.estimate else None
        yield Shift(old, new, None if change is None else Estimate(change, change, change))
