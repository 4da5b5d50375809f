"""What a family of rules adds to validation: its analysis of layouts, and the habits worth questioning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pnp.diagnostics import SILENT, Basis, Finding, Place, Progress, does
from pnp.spec.model.layout import Layout
from pnp.spec.model.scene import Scene


@dataclass(frozen=True)
class Effort:
    """How hard to look. The result depends on `seed` and `thorough`, never on `jobs`."""

    seed: int = 0
    thorough: bool = False
    jobs: int | None = None
    progress: Progress = SILENT


@dataclass(frozen=True)
class Figure:
    """A picture of the board. `layout` is the set-up that it shows, where it shows one."""

    title: str
    scene: Scene
    caption: str = ""
    layout: Layout | None = None


@dataclass(frozen=True)
class Bar:
    """One value of a Chart. `low` and `high` are its interval, where it is an estimate."""

    label: str
    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Chart:
    """A few values, drawn as bars in the report. With `shares`, they run from 0 to 1."""

    title: str
    x_label: str
    y_label: str
    bars: tuple[Bar, ...]
    shares: bool = False
    caption: str = ""


@dataclass(frozen=True)
class Analysis:
    """What a family finds in one layout, or in all of them.

    `summary` is a few whole sentences, and `brief` one or two lines that stand for it in the terminal's
    verdict on a whole game. `picture` is the layout as text, for the terminal.
    `measures` is plain JSON, and joins the `measures` of `pnp validate --json`.
    `is_set_up` is false for a position in mid-game, which the bots are not asked to play.
    `outlook` is a clause for the verdict on one layout, such as "only North can still win".
    """

    summary: tuple[str, ...] = ()
    basis: Basis = "proved"
    findings: tuple[Finding, ...] = ()
    measures: Mapping[str, Any] = field(default_factory=dict)
    picture: str = ""
    figures: tuple[Figure, ...] = ()
    charts: tuple[Chart, ...] = ()
    is_set_up: bool = True
    outlook: str = ""
    brief: tuple[str, ...] = ()


def position_outlook(can_win: Mapping[str, bool | None], winner: str | None = None) -> str:
    """By the sides' titles. None stands for a side whose win is neither shown nor ruled out."""
    able = [title for title, can in can_win.items() if can]
    if winner:
        return does(winner, "have already won")
    if len(able) == len(can_win):
        return "either side can still win"
    if not able:
        return ""
    return f"{'' if None in can_win.values() else 'only '}{able[0]} can still win"


def nobody_can_win(layout: Layout, hint: str) -> Finding:
    return layout.grid[0].place.error("nobody-can-win", "neither side can win from this position", hint)


@dataclass(frozen=True)
class Restraint:
    """A bot that gives something up. If it still holds its own against one that does not, that is a finding.

    `bot` is its name, as `--bots` takes it. `habit` completes "a bot that ...", as in "never discards".
    A `component` restraint goes without one kind of piece; a `strategy` goes without a kind of action.
    `place` is the line of the spec to change, and `hint` says how.
    """

    kind: Literal["component", "strategy"]
    bot: str
    habit: str
    place: Place
    hint: str


class Analyst:
    """A family's own knowledge of one game. This one has none to add; a family overrides what it can."""

    def judge(self, layout: Layout, effort: Effort) -> Analysis:
        """One layout or position: each side's route, who is favoured, and an error if it is unplayable.

        Raises InputError for a malformed one. The validator then has the bots play it, so this need not.
        """
        return Analysis()

    def survey(self, effort: Effort) -> Analysis:
        """The whole space of layouts, with the fairest and the most lopsided among its figures."""
        return Analysis()

    def restraints(self) -> Sequence[Restraint]:
        """The pieces and actions that ought to be worth using."""
        return ()

    def remedy(self, measure: str, too_high: bool) -> tuple[Place, str] | None:
        """The line most likely to blame for a missed target, and what to try there."""
        return None
