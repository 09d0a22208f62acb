"""Precision-recall curves, a panel per block."""

from functools import partial

import pandas as pd

from grnbench.report.document import Figure, Item
from grnbench.report.plots import Panel, columns_for, line_panels
from grnbench.studies.run import pivot_means


def curve_figure(name: str, title: str, caption: str, curves: pd.DataFrame) -> list[Item]:
    if curves.empty:
        return []
    panels = [
        Panel(str(block), "precision", pivot_means(rows, "recall", "method", "precision"))
        for block, rows in curves.groupby("block", sort=False)
    ]
    draw = partial(line_panels, title, panels, "recall", columns_for(panels))
    return [Figure(name, caption, draw, title="Precision against recall")]
