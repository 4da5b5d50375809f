"""What the tuner found."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pnp.diagnostics import Finding
from pnp.playtest.measuring.readings import Reading, panel_json


@dataclass(frozen=True)
class Answer:
    """One version. `counts` and `values` are whole, as `load` takes them; `steps` is the size of the change.

    `readings` are those of a default `validate`, on a seed that the search never saw. `worries` are what
    keeps that verdict from a plain "Playable", each in a few words, and `met` means that there are none.
    """

    counts: dict[str, int]
    values: dict[str, str]
    steps: int
    met: bool
    readings: tuple[Reading, ...] = field(repr=False)
    worries: tuple[str, ...] = ()
    trade_off: str = ""

    def to_json(self) -> dict[str, Any]:
        document = {name: value for name, value in vars(self).items() if name != "readings"}
        return document | {
            "worries": list(self.worries),
            "targets": [reading.to_json() for reading in self.readings if reading.decides],
            "panel": panel_json(self.readings),
        }


@dataclass(frozen=True)
class Tuned:
    """The result of `pnp tune`.

    `best` is the answer to take, or the nearest when `ok` is false. `start` is the game as it was.
    """

    game: str
    seed: int
    tried: int
    start: Answer = field(repr=False)
    best: Answer
    alternatives: tuple[Answer, ...] = field(repr=False)
    findings: tuple[Finding, ...] = ()
    written: bool = False
    saved_in: tuple[Path, ...] = ()

    @property
    def ok(self) -> bool:
        return self.best.met

    @property
    def counts(self) -> dict[str, int]:
        return self.best.counts

    @property
    def values(self) -> dict[str, str]:
        return self.best.values

    def to_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "game": self.game,
            "seed": self.seed,
            "tried": self.tried,
            **{name: value for name, value in self.best.to_json().items() if name != "met"},
            "alternatives": [answer.to_json() for answer in self.alternatives],
            "start": self.start.to_json(),
            "written": self.written,
            "findings": [finding.to_json() for finding in self.findings],
        }
