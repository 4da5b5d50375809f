"""The report's charts, each as SVG."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from pnp.diagnostics import does
from pnp.draw.art import palette
from pnp.play.results import NOBODY
from pnp.playtest.measuring.readings import Reading
from pnp.playtest.measuring.statistics import Estimate
from pnp.playtest.validation.analyst import Chart
from pnp.playtest.validation.verdict import Duel, clear_edge
from pnp.reports.chart_style import house_figure, svg_bytes
from pnp.spec.model.targets import Target
from pnp.spec.model.values import Colour

if TYPE_CHECKING:
    from pnp.play.tally import Tally

_WIDTH_IN, _HEIGHT_IN = 5.0, 3.0
_MAX_BINS = 40
_TARGET_BAND = palette.tint(palette.SIGNAL_GREEN, 0.18).hex
_STANDING_COLOURS = {"pass": palette.SIGNAL_GREEN.hex, "fail": palette.SIGNAL_RED.hex}


def _percent(share: float, _position: float) -> str:
    return f"{share * 100:.4g}%"


def lengths(tally: "Tally", seats: Sequence[tuple[str, Colour]]) -> bytes:
    """A histogram, stacked by who won. `seats` are titles and colours. The last bar takes in the tail."""
    results = [([1 << seat], does(title, "win"), colour) for seat, (title, colour) in enumerate(seats)]
    results += [(tally.shared, "shared", palette.CONTOUR)] * bool(tally.shared_wins)
    results += [([NOBODY], "no winner", palette.SOFT_INK)]
    counts = tally.length_counts()
    shortest = int(np.flatnonzero(counts)[0])
    longest = int(np.searchsorted(np.cumsum(counts), 0.99 * tally.games))
    # Whole rounds, as the seats take turns to win.
    width = len(seats) * (1 + (longest - shortest) // (len(seats) * _MAX_BINS))
    starts = np.arange(shortest, longest + 1, width)
    with house_figure(_WIDTH_IN, _HEIGHT_IN) as figure:
        axes, below = figure.add_subplot(), np.zeros(len(starts))
        for winners, label, colour in results:
            shares = np.add.reduceat(tally.length_counts(winners), starts) / tally.games
            axes.bar(starts + (width - 1) / 2, shares, 0.88 * width, below, color=colour.hex, label=label)
            below += shares
        axes.set(xlabel="Turns", ylabel="Share of games", ylim=(0, 1.05 * below.max()))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(_percent)
        axes.grid(axis="y")
        figure.legend(loc="outside upper center", ncols=3, handlelength=1, columnspacing=1.2)
        return svg_bytes(figure)


def spread(readings: Sequence[Reading]) -> bytes:
    """One share for each player of the panel, with its interval, over the band that it is held to."""
    rows = [(r.bot, r.estimate, r.target, r.standing or "") for r in readings if r.estimate]
    return _intervals(rows, "")


def seats(titles: Sequence[str], shares: Sequence[Estimate]) -> bytes:
    return _intervals(
        [(t, share, None, "") for t, share in zip(titles, shares, strict=True)], "Share of decided games"
    )


def duels(all_duels: Sequence[Duel]) -> bytes:
    rows = [
        (f"{duel.bot} against {duel.opponent}", duel.estimate, clear_edge(duel.fair_share), duel.standing)
        for duel in all_duels
        if duel.estimate
    ]
    return _intervals(rows, "Share of decided games")


def _intervals(rows: Sequence[tuple[str, Estimate, Target | None, str]], x_label: str) -> bytes:
    with house_figure(_WIDTH_IN, max(_HEIGHT_IN * 0.7, 0.6 + 0.42 * len(rows))) as figure:
        axes = figure.add_subplot()
        for y, (_, estimate, target, standing) in enumerate(rows):
            if target:
                low, high = target.min or 0, 1 if target.max is None else target.max
                axes.barh(y, high - low, 0.7, low, color=_TARGET_BAND)
            _interval(axes, y, estimate, _STANDING_COLOURS.get(standing, palette.SOFT_INK.hex))
        axes.set_yticks(range(len(rows)), [textwrap.fill(row[0], 24, break_on_hyphens=False) for row in rows])
        axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5), xlabel=x_label)
        axes.xaxis.set_major_formatter(_percent)
        axes.tick_params(axis="y", length=0, pad=8)
        axes.grid(axis="x")
        return svg_bytes(figure)


def _interval(axes: Axes, y: int, estimate: Estimate, colour: str) -> None:
    axes.plot([estimate.low, min(estimate.high, 1)], [y, y], color=colour, linewidth=2, clip_on=False)
    axes.plot(estimate.value, y, "o", color=colour, markersize=5, clip_on=False)
    on_the_left = estimate.high > 0.8
    axes.annotate(
        f"{estimate.value:.1%}",
        (estimate.low if on_the_left else estimate.high, y),
        (-6 if on_the_left else 6, 0),
        textcoords="offset points",
        ha="right" if on_the_left else "left",
        va="center",
    )


def bars(chart: Chart) -> bytes:
    with house_figure(_WIDTH_IN, _HEIGHT_IN) as figure:
        axes, places = figure.add_subplot(), range(len(chart.bars))
        axes.bar(places, [bar.value for bar in chart.bars], color=palette.CONTOUR.hex)
        for place, bar in zip(places, chart.bars, strict=True):
            if bar.low is not None and bar.high is not None:
                axes.vlines(place, bar.low, bar.high, color=palette.INK.hex, linewidth=1.5)
        letters = len(chart.bars) * (1 + max((len(bar.label) for bar in chart.bars), default=0))
        every = 1 + letters // 60  # As many labels as fit side by side.
        axes.set_xticks(places[::every], [bar.label for bar in chart.bars[::every]])
        axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
        if chart.shares:
            axes.yaxis.set_major_formatter(_percent)
        axes.grid(axis="y")
        return svg_bytes(figure)
