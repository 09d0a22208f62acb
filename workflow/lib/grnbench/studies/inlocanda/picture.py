"""A corner of one network, drawn before and after each reducer."""

from functools import partial
from typing import Any

import matplotlib.figure
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from grnbench.data.errors import counted
from grnbench.report.document import Figure, Item
from grnbench.report.style import FONT_SIZE, INK, VERMILION, sheet, shortened, text_width
from grnbench.studies.inlocanda.grid import UNREDUCED
from grnbench.studies.run import Run

INPUT = "input"
PANEL = 2.3  # inches
LABEL_SIZE, LABEL_LENGTH = 5.5, 10
EDGES = {False: ("#a9b1bb", 0.004, "other edge"), True: (VERMILION, 0.008, "edge of the reference")}


def picture_figure(run: Run) -> list[Item]:
    edges, reductions = run.table("picture"), run.table("reductions")
    if edges.empty:
        return []
    block, threshold = edges.block.iloc[0], edges.threshold.iloc[0]
    edges = edges[(edges.block == block) & (edges.threshold == threshold)]
    names = [INPUT, *edges.reducer]
    if not reductions.empty:  # a reducer that keeps none of these edges has no row
        names[1:1] = reductions.reducer[reductions.block == block]
    caption = (
        f"The edges among some genes of {block} at threshold {threshold:g}, after the threshold "
        "alone (input) and after each reducer. The reducers saw the whole network."
    )
    title = f"Part of {block}, before and after reduction"
    draw = partial(
        draw_networks, title, edges, [name for name in dict.fromkeys(names) if name != UNREDUCED]
    )
    return [Figure("network-before-and-after", caption, draw, title="A network before and after")]


def draw_networks(title: str, edges: pd.DataFrame, names: list[str]) -> matplotlib.figure.Figure:
    genes = sorted({*edges.regulator, *edges.target})
    angles = pd.Series(np.pi / 2 - np.linspace(0, 2 * np.pi, len(genes), endpoint=False), genes)
    legend = [Line2D([], [], color=colour, label=label) for colour, _, label in EDGES.values()]
    columns = 2 if len(names) in (2, 4) else 3
    margins = {"left": 0.1, "right": 0.1, "across": 0.05, "above": 0.42, "below": 0.02}
    figure, axes = sheet(title, len(names), columns, PANEL, legend=legend, **margins)
    for ax, name in zip(axes, names, strict=True):
        kept = edges[edges.reducer == name]
        _draw_ring(ax, angles, kept)
        counts = f"{counted(len(kept), 'edge')}, {kept.true.astype(bool).sum()} true"
        ax.set_title(f"{shortened(name, 24)}\n{counts}", loc="center")
    return figure


def _draw_ring(ax: Axes, angles: pd.Series, edges: pd.DataFrame) -> None:
    places = np.exp(1j * angles)
    labels = text_width(shortened(gene, LABEL_LENGTH) for gene in angles.index)
    reach = 1.1 / (1 - 2 * labels * LABEL_SIZE / FONT_SIZE / PANEL)
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect=1)
    ax.set_axis_off()
    for true, (colour, width, _) in EDGES.items():
        rows = edges[edges.true.astype(bool) == true]
        start, end = places[rows.regulator].to_numpy(), places[rows.target].to_numpy()
        step = end - start
        step -= 0.04 * np.exp(1j * np.angle(step))  # stop short of the gene's dot
        units: dict[str, Any] = {
            "angles": "xy",
            "scale_units": "xy",
            "scale": 1,
            "headwidth": 4,
            "headlength": 6,
        }
        ax.quiver(start.real, start.imag, step.real, step.imag, color=colour, width=width, **units)
    ax.plot(np.cos(angles), np.sin(angles), "o", color=INK, markersize=3)
    for gene, place in places.items():
        left = place.real < -1e-9
        ax.text(
            1.07 * place.real,
            1.07 * place.imag,
            shortened(str(gene), LABEL_LENGTH),
            rotation=np.degrees(np.angle(place)) + 180 * left,
            rotation_mode="anchor",
            ha="right" if left else "left",
            va="center",
            size=LABEL_SIZE,
        )
