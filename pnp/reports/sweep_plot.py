"""A sweep as a plot: a panel for each measure that has a target, with that target shaded."""

import io
import math
from collections.abc import Sequence
from itertools import cycle

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pnp.diagnostics import counted
from pnp.draw.art import palette
from pnp.playtest.experiments.sweep import Point, Sweep
from pnp.playtest.measuring.readings import Reading
from pnp.playtest.measuring.statistics import CONFIDENCE, Estimate
from pnp.reports.chart_style import house_figure
from pnp.reports.terminal.lines import table_of_bots
from pnp.spec.model.targets import Target

_MARKERS = "osD^vPX*"
_PANEL_COLOURS = (palette.SOFT_INK, palette.FLASH, palette.SIGNAL_RED, palette.INK)
_MAX_TICKS = 12
_TARGET = palette.tint(palette.SIGNAL_GREEN, 0.1).hex
_NOTHING = Estimate(math.nan, math.nan, math.nan)


def plot(sweep: Sweep, file_format: str) -> bytes:
    """With two values, the one with more steps runs across, and the other has a line for each step."""
    across, *others = sorted(sweep.varied, key=lambda name: -len(sweep.varied[name]))
    lines: dict[str, list[Point]] = {}
    for point in sweep.points:
        lines.setdefault(", ".join(f"{name} = {point.values[name]}" for name in others), []).append(point)
    lines = {
        label or (sweep.bots[0] if sweep.games else "exact chance"): points
        for label, points in lines.items()
        if any(point.readings for point in points)
    }
    shown = sweep.notable
    columns = 2 if len(shown) == 4 else min(3, len(shown))
    rows = math.ceil(len(shown) / columns)
    with house_figure(max(6.5, 4.2 * columns), 3.1 * rows + 1) as figure:
        for place, reading in enumerate(shown, 1):
            axes = figure.add_subplot(rows, columns, place)
            for number, (label, points) in enumerate(lines.items()):
                _draw_line(axes, reading, points, label, number, len(lines))
            if not others:
                _draw_panel(axes, reading, sweep.points)
            _label_steps(axes, across, sweep.varied[across])
            if reading.target:
                _draw_target(axes, reading.target)
            _label_measure(axes, reading)
        handles = [*figure.axes[0].get_legend_handles_labels()[0], Patch(color=_TARGET, label="target")]
        figure.legend(handles=handles, loc="outside lower center", ncols=min(len(handles), 2 * columns + 1))
        played = f"{counted(sweep.games, 'simulated game')} a point, {table_of_bots(sweep.bots)}"
        basis = f"{played}, with {CONFIDENCE:.0%} intervals" if sweep.games else "exact odds"
        figure.suptitle(f"{sweep.title}\n{basis}")
        stream = io.BytesIO()
        figure.savefig(stream, format=file_format, dpi=130)
    return stream.getvalue()


def _draw_line(axes: Axes, shown: Reading, points: Sequence[Point], label: str, number: int, of: int) -> None:
    found = [{r.measure: r.estimate for r in point.own}.get(shown.measure) or _NOTHING for point in points]
    colour = colormaps["plasma"](0.75 * number / (of - 1)) if of > 1 else palette.DEEP_WATER.hex
    steps, marker = range(len(points)), _MARKERS[number % len(_MARKERS)]
    lows, highs = [estimate.low for estimate in found], [estimate.high for estimate in found]
    axes.fill_between(steps, lows, highs, color=colour, alpha=0.15, linewidth=0)
    axes.plot(steps, [e.value for e in found], color=colour, marker=marker, markersize=4, label=label)


def _draw_panel(axes: Axes, shown: Reading, points: Sequence[Point]) -> None:
    """A thin line for each other player."""
    values: dict[str, list[float]] = {}
    for step, point in enumerate(points):
        for reading in point.readings:
            if reading.measure == shown.measure and not reading.decides and reading.estimate:
                values.setdefault(reading.bot, [math.nan] * len(points))[step] = reading.estimate.value
    for (bot, line), colour, marker in zip(values.items(), cycle(_PANEL_COLOURS), cycle(_MARKERS[1:])):
        axes.plot(line, color=colour.hex, linewidth=0.9, marker=marker, markersize=3, label=bot)


def _label_steps(axes: Axes, name: str, steps: Sequence[str]) -> None:
    every = math.ceil(len(steps) / _MAX_TICKS)
    axes.set_xticks(range(0, len(steps), every), steps[::every])
    axes.set_xlim(-0.5, len(steps) - 0.5)
    axes.set_xlabel(name)


def _label_measure(axes: Axes, shown: Reading) -> None:
    measure, (low, high) = shown.measure, axes.get_ylim()
    aim = f": {measure.target_text(shown.target)}" if shown.target else ""
    axes.set_title(measure.label.capitalize() + aim, loc="left", size="medium")
    axes.set_ylim(max(low, 0), min(high, 1.005) if measure.is_share else high)
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    if measure.is_share:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0 if high - low > 0.06 else 1))


def _draw_target(axes: Axes, target: Target) -> None:
    """Takes in the end of the target nearest to the figures. A far one would flatten them."""
    low, high = axes.get_ylim()
    ends = [end for end in (target.min, target.max) if end is not None]
    nearest = min(ends, key=lambda end: abs(end - (low + high) / 2))
    near = [nearest, *(end for end in ends if abs(end - nearest) < 3 * (high - low))]
    low, high = min(low, *near), max(high, *near)
    low, high = low - (high - low) * 0.1, high + (high - low) * 0.1
    for end in ends:
        axes.axhline(end, color=palette.SIGNAL_GREEN.hex, linewidth=0.9, linestyle="--")
    axes.axhspan(target.min or low, high if target.max is None else target.max, color=_TARGET, zorder=0)
    axes.set_ylim(low, high)
