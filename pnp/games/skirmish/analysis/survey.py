"""Every wall layout that the die can roll, or a sample where they are too many to solve."""

import itertools
import math
import random
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pnp.diagnostics import Finding, Place, counted
from pnp.games.skirmish.analysis.one_layout import LEVEL_MOVES, LOPSIDED_SHARE, SetUp, finite
from pnp.games.skirmish.engine import SkirmishEngine
from pnp.games.skirmish.kernels.encoding import SQUARES, square_of
from pnp.games.skirmish.layouts import layout_of
from pnp.games.skirmish.schema import Skirmish
from pnp.play.engine import LayoutCode
from pnp.playtest.validation.analyst import Analysis, Bar, Chart, Effort, Figure
from pnp.spec.model.scene import Cue, Scene, Square

_QUICK_WORK, _THOROUGH_WORK = 15_000_000, 900_000_000
"""About a second, and about a minute, in the units of `_work_in_a_layout`."""
_MIN_SAMPLED = 2
_LAYOUTS_FOR_HEAT = 100
_MAX_LOPSIDED_SHARE = 0.25
_CHART_BARS = 7


def _work_in_a_layout(skirmish: Skirmish) -> float:
    """Paths multiply by about 2.6 with each point of the die; the constant is what Python adds."""
    points = max(skirmish.carrier(seat).move_die.highest for seat in range(2))
    return float(skirmish.columns * skirmish.rows * (2.6**points + 4 * skirmish.rows) + 2000)


def _layout_count(skirmish: Skirmish) -> int:
    return int(math.comb(skirmish.wall_lanes, skirmish.rules.walls_per_row) ** len(skirmish.wall_rows))


def _codes(skirmish: Skirmish, effort: Effort) -> list[LayoutCode]:
    lanes, in_row = range(1, skirmish.wall_lanes + 1), skirmish.rules.walls_per_row
    work = _THOROUGH_WORK if effort.thorough else _QUICK_WORK
    affordable = max(_MIN_SAMPLED, int(work / _work_in_a_layout(skirmish)))
    if _layout_count(skirmish) <= affordable:
        rows = itertools.product(*(itertools.combinations(lanes, in_row) for _ in skirmish.wall_rows))
        return [sum(rolls, ()) for rolls in rows]
    chance, sample = random.Random(effort.seed), dict[LayoutCode, None]()
    while len(sample) < affordable:
        sample[tuple(lane for _ in skirmish.wall_rows for lane in sorted(chance.sample(lanes, in_row)))] = (
            None
        )
    return list(sample)


def heat(values: Mapping[Square, float], label: str = "") -> tuple[Cue, ...]:
    """`label` is a format for each square's value."""
    most = max(values.values(), default=0)
    return tuple(
        Cue("heat", (square,), label.format(value), strength=max(value, 0) / most)
        for square, value in values.items()
        if most > 0 and (label or value > most / 100)
    )


def stops_heat(stops: NDArray[np.float64]) -> tuple[Cue, ...]:
    return heat({square_of(number): float(stops[number]) for number in np.flatnonzero(stops)})


@dataclass(frozen=True)
class Survey:
    """Many wall layouts, solved.

    `moves` has a row for each of `codes`, with South's and North's crossing. Shut layouts are left out.
    """

    engine: SkirmishEngine
    codes: list[LayoutCode]
    moves: NDArray[np.float64]
    solved: int

    @classmethod
    def of(cls, engine: SkirmishEngine, effort: Effort) -> "Survey":
        codes, moves = _codes(engine.skirmish, effort), []
        for code in codes:
            moves.append(SetUp(engine, engine.walls_of(code)).moves)
            effort.progress.advance("Solving wall layouts", len(moves), len(codes))
        is_open = np.isfinite(np.max(moves, axis=1))
        return cls(
            engine, list(itertools.compress(codes, is_open.tolist())), np.array(moves)[is_open], len(codes)
        )

    @property
    def total(self) -> int:
        return _layout_count(self.engine.skirmish)

    @property
    def sampled(self) -> bool:
        return self.solved < self.total

    @property
    def gaps(self) -> NDArray[np.float64]:
        """Rounded, so that equal layouts tie on every machine."""
        gaps: NDArray[np.float64] = np.abs(self.moves[:, 1] - self.moves[:, 0]).round(6)
        return gaps

    @property
    def lopsided_share(self) -> float:
        return float(np.mean(self.gaps >= LOPSIDED_SHARE * self.moves.min(axis=1)))

    def _set_up(self, index: int) -> SetUp:
        return SetUp(self.engine, self.engine.walls_of(self.codes[index]))

    def analysis(self, place: Place) -> Analysis:
        """`place` is the line to blame if the walls often decide the game."""
        space = {"total": self.total, "solved": self.solved, "sampled": self.sampled}
        space["shut"] = self.solved - len(self.codes)
        if not self.codes:
            measures = {"crossing_moves": dict.fromkeys(("min", "mean", "max")), "layouts": space}
            summary = (f"Over {self._scope()}, no carrier can cross.",)
            return Analysis(
                summary, "estimated" if self.sampled else "proved", measures=measures, brief=summary
            )
        # Of the level layouts, the one whose walls matter most is the one worth playing.
        fairest = self._set_up(int(np.lexsort((-self.moves.sum(axis=1).round(6), self.gaps))[0]))
        worst = self._set_up(int(self.gaps.argmax()))
        crossing = {"min": self.moves.min(), "mean": self.moves.mean(), "max": self.moves.max()}
        extremes = {
            name: {
                "layout": str(layout_of(one.walls)),
                "south": finite(one.moves[0]),
                "north": finite(one.moves[1]),
            }
            for name, one in (("fairest", fairest), ("most_lopsided", worst))
        }
        return Analysis(
            summary=self._summary(fairest, worst),
            basis="estimated" if self.sampled else "proved",
            findings=tuple(self._findings(place, worst)),
            measures={
                "crossing_moves": {name: float(value) for name, value in crossing.items()},
                "layouts": space | extremes | {"lopsided_share": self.lopsided_share},
            },
            figures=(
                fairest.figure("The fairest layout"),
                worst.figure("The most lopsided layout"),
                self._stops_figure(),
                *self._wall_figures(),
            ),
            charts=self._charts(),
            brief=(self._brief(worst),),
        )

    def _scope(self) -> str:
        if self.sampled:
            return f"a random sample of {self.solved:,} of the {self.total:,} wall layouts"
        return f"all {self.total:,} wall layouts" if self.total > 1 else "the one wall layout"

    def _summary(self, fairest: SetUp, worst: SetUp) -> tuple[str, ...]:
        shut = self.solved - len(self.codes)
        sentences = [
            f"Over {self._scope()}, a lone carrier who plays best needs {self.moves.min():.2f} to "
            f"{self.moves.max():.2f} moves to cross, and {self.moves.mean():.2f} on average."
            + (f" That leaves out {counted(shut, 'layout')} with no way across." if shut else "")
        ]
        if len(self.codes) > 1:
            sentences += [
                f"The fairest is `{layout_of(fairest.walls)}`. {fairest.sentence()}",
                f"The most lopsided is `{layout_of(worst.walls)}`. {worst.sentence()}",
            ]
        return tuple(sentences)

    def _brief(self, worst: SetUp) -> str:
        return (
            f"Over {self._scope()} a crossing takes {self.moves.min():.2f} to {self.moves.max():.2f} moves; "
            f"the most lopsided is `{layout_of(worst.walls)}`."
            if len(self.codes) > 1
            else worst.sentence()
        )

    def _findings(self, place: Place, worst: SetUp) -> list[Finding]:
        if self.lopsided_share <= _MAX_LOPSIDED_SHARE:
            return []
        finding = place.finding(
            "warning",
            "walls-decide",
            f"in {self.lopsided_share:.0%} of the wall layouts, one side's crossing is at least "
            f"{LOPSIDED_SHARE:.0%} longer than the other's; the worst is `{layout_of(worst.walls)}`",
            "give each bank the same wall rows and river, use fewer walls, or play on a level layout",
            basis="estimated" if self.sampled else "proved",
            evidence={"share": self.lopsided_share, "worst": str(layout_of(worst.walls))},
            gist="the walls often decide the game",
        )
        return [finding]

    def _stops_figure(self) -> Figure:
        count = min(len(self.codes), max(1, self.solved // 10), _LAYOUTS_FOR_HEAT)
        stops = np.zeros(SQUARES)
        for index in random.Random(0).sample(range(len(self.codes)), count):
            for run in self._set_up(index).runs():
                stops += run.stops
        caption = f"Where best play ends its moves, and so where to aim. From {counted(count, 'layout')}."
        return Figure("Where the carriers stop", Scene(cues=stops_heat(stops)), caption)

    def _wall_figures(self) -> list[Figure]:
        codes, figures = np.array(self.codes).reshape(len(self.codes), -1), []
        for seat, title in enumerate(self.engine.titles if codes.size else ()):
            delays: dict[Square, float] = {}
            for row in self.engine.skirmish.wall_rows:
                in_row = codes[:, np.equal(self.engine.skirmish.row_of_each_wall, row)]
                rolls = np.unique(in_row).tolist()
                means = {roll: float(self.moves[(in_row == roll).any(axis=1), seat].mean()) for roll in rolls}
                delays |= {Square(roll - 1, row): mean - min(means.values()) for roll, mean in means.items()}
            caption = "The moves that a wall here adds, on average, over the mildest lane of its row."
            figures.append(Figure(f"Where a wall slows {title}", Scene(cues=heat(delays, "{:.2f}")), caption))
        return figures

    def _charts(self) -> tuple[Chart, ...]:
        edges, widest = self.moves[:, 1] - self.moves[:, 0], float(self.gaps.max())
        if widest < LEVEL_MOVES:
            return ()
        half = _CHART_BARS // 2
        width = math.ceil(widest / (half + 0.5) * 100 + 1e-9) / 100
        bins = np.rint(edges / width)
        bars = (
            Bar(f"{step * width:+.2f}" if step else "0", float(np.mean(bins == step)))
            for step in range(-half, half + 1)
        )
        south, north = self.engine.titles
        x_label = f"Moves that {south} saves on {north}"
        return (Chart("Whom the walls favour", x_label, "Share of layouts", tuple(bars), shares=True),)
