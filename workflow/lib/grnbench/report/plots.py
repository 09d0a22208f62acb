"""Figures of several panels: bars, boxes, dots and lines. Each takes a title and its panels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator, StrMethodFormatter
from pandas.api.types import is_numeric_dtype

from grnbench.report.digits import number
from grnbench.report.document import CONTROL
from grnbench.report.formats import MISSING
from grnbench.report.style import BLUE, GREY, INK, MARKERS, colours, sheet, shortened, text_width

ROW = 0.145  # inches for a labelled row
MOST_TICKS = 6


@dataclass(frozen=True, eq=False)
class Panel:
    """`data` has a column per method. Panels with the same `measure` share a scale."""

    title: str
    measure: str
    data: pd.DataFrame
    spread: pd.DataFrame | None = None
    """For lines: standard deviations in the shape of `data`, which are drawn as bands."""


def columns_for(panels: Sequence[Panel]) -> int:
    return 2 if len(panels) in (2, 4) else 3


def band_note(panels: Sequence[Panel]) -> str:
    """The end of a caption, if `line_panels` will draw a band."""
    drawn = any(p.spread is not None and p.spread.notna().any(axis=None) for p in panels)
    return " A band is the standard deviation over repeats." if drawn else ""


def bar_panels(title: str, panels: Sequence[Panel], columns: int = 3) -> Figure:
    """A bar per method at its column's mean, with the standard deviation over several rows."""
    methods = _union(panel.data.columns for panel in panels)
    figure, axes = _row_sheet(title, panels, methods, columns)
    colour = colours(methods)
    reach = [(panel.data.mean() + panel.data.std().fillna(0)).max() for panel in panels]
    for ax, panel, top in zip(axes, panels, _shared(panels, reach), strict=True):
        data = panel.data.reindex(columns=methods)
        means, spreads = data.mean(), data.std().fillna(0)
        bars = [_box(0, mean, row, 0.36) for row, mean in enumerate(means.fillna(0))]
        ax.add_collection(PolyCollection(bars, facecolors=[colour[name] for name in methods]))
        whiskers = []
        for row, (mean, spread) in enumerate(zip(means, spreads, strict=True)):
            label = MISSING if np.isnan(mean) else number(mean, ".3f" if top < 10 else ",.1f")
            ax.text(np.nan_to_num(mean) + spread + 0.03 * top, row, label, va="center", size=6.5)
            whiskers += [[(mean - spread, row), (mean + spread, row)]] if spread else []
        ax.add_collection(LineCollection(whiskers, colors=INK, linewidths=0.7))
        ax.set_xlim(0, top * (1.1 + 0.09 * min(columns, len(panels))))
        ax.grid(False)
    return figure


def box_panels(title: str, panels: Sequence[Panel]) -> Figure:
    """A box per method over its column's values: quartiles, median, range, and a dot for each."""
    methods = _union(panel.data.columns for panel in panels)
    figure, axes = _row_sheet(title, panels, methods, columns=3)
    colour = colours(methods)
    tops = _shared(panels, [panel.data.max().max() for panel in panels])
    for ax, panel, top in zip(axes, panels, tops, strict=True):
        boxes, fills, dots = [], [], []
        lines: list[list[tuple[float, float]]] = []
        for row, (name, column) in enumerate(panel.data.reindex(columns=methods).items()):
            values = column.dropna().to_numpy()
            if not len(values):
                ax.text(0, row, MISSING, va="center", size=6.5)
                continue
            low, first, median, third, high = np.percentile(values, [0, 25, 50, 75, 100])
            boxes.append(_box(first, third, row, 0.32))
            fills.append(colour[name])
            lines += [[(low, row), (first, row)], [(third, row), (high, row)]]
            lines.append([(median, row - 0.3), (median, row + 0.3)])
            dots += [(value, row) for value in values]
        # A pale fill shows the median, and the outline the colour of a box without width.
        pale = [to_rgba(fill, 0.4) for fill in fills]
        ax.add_collection(PolyCollection(boxes, facecolors=pale, edgecolors=fills, linewidths=1.1))
        ax.add_collection(LineCollection(lines, colors=INK, linewidths=[0.5, 0.5, 0.9]))
        ax.plot(*np.reshape(dots, (-1, 2)).T, ".", color=INK, markersize=3.2, markeredgewidth=0)
        ax.set_xlim(-0.03 * top, 1.05 * top)
    return figure


def dot_panels(title: str, panels: Sequence[Panel]) -> Figure:
    """A labelled row for each row of the data, with a marker per method."""
    labels = _union(panel.data.index for panel in panels)
    looks = _looks(panels, lines=False)
    figure, axes = _row_sheet(title, panels, labels, columns=4, legend=_legend(looks))
    tops = _shared(panels, [panel.data.max().max() for panel in panels])
    for ax, panel, top in zip(axes, panels, tops, strict=True):
        for name, values in panel.data.reindex(labels).items():
            ax.plot(values.to_numpy(), range(len(labels)), **looks[name])
        ax.set_yticks(range(len(labels)), [])
        ax.tick_params(left=False)
        ax.grid(True)
        ax.set_xlim(-0.05 * top, 1.08 * top)
    return figure


def line_panels(
    title: str,
    panels: Sequence[Panel],
    x_label: str,
    columns: int = 3,
    *,
    log_x: bool = False,
    log_y: bool = False,
    from_zero: bool = False,
) -> Figure:
    """A line per method over the data's index. Each panel has its own scale."""
    looks = _looks(panels, lines=True)
    height = 1.45 if min(columns, len(panels)) > 2 else 2.0
    figure, axes = sheet(title, len(panels), columns, height, across=0.58, legend=_legend(looks))
    for ax, panel in zip(axes, panels, strict=True):
        _draw_lines(ax, panel, looks)
        for axis, scale, log in (ax.xaxis, ax.set_xscale, log_x), (ax.yaxis, ax.set_yscale, log_y):
            if log:
                scale("log")
                axis.set_minor_locator(NullLocator())
                axis.set_major_formatter(StrMethodFormatter("{x:,g}"))
            else:
                axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        if from_zero:
            ax.set_ylim(0, 1.05 * ax.get_ylim()[1])
        if not is_numeric_dtype(index := panel.data.index):
            ax.set_xticks(range(len(index)), [shortened(name, 14) for name in index])
        elif log_x and len(index) <= MOST_TICKS:
            ax.set_xticks(index)
        ax.set(title=_fitted(panel.title, ax), xlabel=x_label, ylabel=panel.measure)
        ax.grid(axis="y")
    return figure


def _draw_lines(ax: Axes, panel: Panel, looks: dict[str, dict[str, Any]]) -> None:
    """An index of names is spaced evenly, in its own order."""
    index = panel.data.index
    places = pd.Series(index if is_numeric_dtype(index) else range(len(index)), index).sort_values()
    for name, column in panel.data.loc[places.index].items():
        y = column.dropna()
        x, every = places.loc[y.index], len(y) // 6 if len(y) > 12 else 1
        ax.plot(x.to_numpy(), y.to_numpy(), markevery=every, **looks[name])
        if panel.spread is not None:
            half = panel.spread.loc[y.index, name]
            ax.fill_between(x, y - half, y + half, color=looks[name]["color"], alpha=0.15, lw=0)


def gain_panel(title: str, measure: str, gains: pd.DataFrame, intervals: pd.DataFrame) -> Figure:
    """A row per method: a dot for each of its `gains`, and its mean, low and high `intervals`."""
    methods = list(intervals.index)
    figure, (ax,) = _row_sheet(title, [Panel("", measure, gains)], methods, 1, row=1.8 * ROW)
    ax.axvline(0, color=INK, linewidth=0.7)
    for row, (name, mean, low, high) in enumerate(intervals.itertuples()):
        colour = GREY if name.endswith(CONTROL) else BLUE
        ax.plot(gains[name], np.full(len(gains), row + 0.22), ".", color=colour, alpha=0.6)
        ax.plot([low, high], [row - 0.1] * 2, color=colour)
        ax.plot(mean, row - 0.1, "D", color=colour, markersize=4)
    ax.autoscale(axis="x")
    return figure


def _row_sheet(
    title: str,
    panels: Sequence[Panel],
    labels: Sequence[str],
    columns: int,
    legend: Sequence[Line2D] = (),
    row: float = ROW,
) -> tuple[Figure, list[Axes]]:
    """Panels whose rows are named once, at the left edge."""
    left, height = text_width(labels) + 0.2, row * (len(labels) + 0.3)
    figure, axes = sheet(title, len(panels), columns, height, left=left, legend=legend)
    for place, (ax, panel) in enumerate(zip(axes, panels, strict=True)):
        ax.set(title=_fitted(panel.title, ax), xlabel=panel.measure)
        ax.set(ylim=(len(labels) - 0.35, -0.65), autoscale_on=False)
        ax.xaxis.set_major_locator(MaxNLocator(5 if columns < 4 else 4, steps=[1, 2, 5, 10]))
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        ax.yaxis.set_major_locator(NullLocator())
        ax.grid(axis="x")
        for y, label in enumerate(labels if place % columns == 0 else ()):
            beside = ax.get_yaxis_transform()
            ax.text(0, y, shortened(label) + "  ", transform=beside, ha="right", va="center")
    return figure, axes


def _fitted(title: str, ax: Axes) -> str:
    """Shorten a panel's title until it ends before the next panel."""
    room, limit = ax.bbox.width / ax.figure.dpi + 0.1, 44
    while limit > 8 and text_width([shortened(title, limit)]) > room:
        limit -= 2
    return shortened(title, limit)


def _looks(panels: Sequence[Panel], *, lines: bool) -> dict[str, dict[str, Any]]:
    """Markers and dashes tell methods apart where colour alone would not."""
    methods = _union(panel.data.columns for panel in panels)
    methods.sort(key=lambda name: name.endswith(CONTROL))
    colour = colours(methods)
    looks = {}
    for place, name in enumerate(methods):
        control = name.endswith(CONTROL)
        looks[name] = {
            "color": colour[name],
            "marker": MARKERS[place % len(MARKERS)],
            "markersize": 3.2 if lines else 4,
            "markerfacecolor": "none" if control else colour[name],
            "markeredgewidth": 0.7,
            "linestyle": "" if not lines else ["--", ":", "-."][place % 3] if control else "-",
            "zorder": 2 if colour[name] == GREY else 3,
        }
    return looks


def _legend(looks: dict[str, dict[str, Any]]) -> list[Line2D]:
    return [Line2D([], [], label=name, **look) for name, look in looks.items()]


def _shared(panels: Sequence[Panel], reach: Sequence[float]) -> list[float]:
    """For each panel, the furthest reach among those with its measure."""
    tops = pd.Series(reach).groupby([panel.measure for panel in panels]).transform("max")
    return tops.where(tops > 0, 1.0).tolist()


def _union(groups: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(name for group in groups for name in group))


def _box(left: float, right: float, row: int, half: float) -> list[tuple[float, float]]:
    return [(left, row - half), (right, row - half), (right, row + half), (left, row + half)]
