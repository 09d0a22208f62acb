"""Friedman and Nemenyi for any study: critical-difference diagrams and the tables behind them."""

from collections.abc import Mapping
from functools import partial
from itertools import combinations

import matplotlib.figure
import pandas as pd
from matplotlib.axes import Axes

from grnbench.evaluation.statistics import ALPHA, FEWEST_BLOCKS, Comparison, too_few
from grnbench.report.digits import p_statement
from grnbench.report.document import Details, Figure, Item, Table
from grnbench.report.style import INK, colours, sheet, shortened, text_width


def rank_items(
    name: str, title: str, caption: str, comparisons: Mapping[str, Comparison], number: str = ""
) -> list[Item]:
    """A diagram with a panel per comparison, and its tables. Without any test, the reason."""
    missing = " ".join(dict.fromkeys(each.missing for each in comparisons.values())).strip()
    if all(each.obstacle for each in comparisons.values()):
        reasons = dict.fromkeys(each.statement for each in comparisons.values())
        return [f"{title}. {' '.join(reasons)} {missing}".strip()] if comparisons else []
    blocks = min(each.blocks for each in comparisons.values() if not each.obstacle)
    rough = f" Call no gap significant: {too_few(blocks)}." * (blocks < FEWEST_BLOCKS)
    caption = (
        f"{caption} Rank 1 is best. A bar joins methods whose mean ranks lie within the critical "
        f"difference (CD) of Nemenyi's test at α = {ALPHA}.{rough} {missing}"
    )
    tables = [
        _rank_table(name, title, comparisons, rough),
        _pair_table(name, title, comparisons, rough),
    ]
    draw = partial(rank_panels, title, comparisons)
    return [
        Figure(name, caption.strip(), draw, title=title, number=number),
        Details("Mean ranks and pairwise tests", tables),
    ]


def _rank_table(name: str, title: str, comparisons: Mapping[str, Comparison], note: str) -> Table:
    rows = [
        (key, method, rank, each.blocks, each.statistic, each.p_value, each.critical_difference)
        for key, each in comparisons.items()
        for method, rank in each.ranks.items()
    ]
    columns = [
        "comparison",
        "method",
        "mean_rank",
        "blocks",
        "chi_square",
        "p_value",
        "critical_difference",
    ]
    notes = [f"{key}: {each.statement}" for key, each in comparisons.items() if each.obstacle]
    caption = " ".join([f"Mean ranks and Friedman's test, corrected for ties.{note}", *notes])
    frame = pd.DataFrame(rows, columns=columns)
    return Table(f"{name}-friedman", caption, frame, title=f"{title}: Friedman's test")


def _pair_table(name: str, title: str, comparisons: Mapping[str, Comparison], note: str) -> Table:
    rows = [
        (key, first, second, each.ranks[second] - each.ranks[first], p, bool(p < ALPHA))
        for key, each in comparisons.items()
        if each.pairwise is not None
        for first, second in combinations(each.ranks.index, 2)
        for p in [each.pairwise.at[first, second]]
    ]
    columns = ["comparison", "ahead", "behind", "lead", "p_value", "separated"]
    caption = f"Nemenyi's test for each pair, with the lead in mean rank.{note}"
    frame, title = pd.DataFrame(rows, columns=columns), f"{title}: each pair"
    return Table(f"{name}-nemenyi", caption, frame, {"lead": ".2f"}, title=title)


def rank_panels(title: str, comparisons: Mapping[str, Comparison]) -> matplotlib.figure.Figure:
    methods = {name for each in comparisons.values() for name in each.ranks.index}
    margin = text_width(f"{shortened(name, 32)} (00.00)" for name in methods) + 0.25
    height = 0.15 + 0.11 * max(len(each.ranks) for each in comparisons.values())
    figure, axes = sheet(
        title, len(comparisons), 1, height, left=margin, right=margin, above=0.5, below=0.08
    )
    for ax, (heading, comparison) in zip(axes, comparisons.items(), strict=True):
        if comparison.obstacle:
            ax.set_axis_off()
            ax.text(0.5, 0.8, comparison.statement, ha="center", va="top")
        else:
            draw_ranks(ax, comparison, colours(methods))
            test = f"Friedman {p_statement(comparison.p_value)}"
            heading += (
                f" ({comparison.blocks} blocks, "
                f"{'too few for a test' if comparison.blocks < FEWEST_BLOCKS else test}, "
                f"CD = {comparison.critical_difference:.2f})"
            )
        ax.set_title(heading, loc="center", pad=18)
    return figure


def draw_ranks(ax: Axes, comparison: Comparison, colour: Mapping[str, str]) -> None:
    from scikit_posthocs import critical_difference_diagram

    ranks = comparison.ranks
    drawn = critical_difference_diagram(
        ranks,
        comparison.pairwise,
        ax=ax,
        color_palette={name: colour[name] for name in ranks.index},
        label_fmt_left="{label}",
        label_fmt_right="{label}",
        marker_props={"s": 14, "clip_on": False},
        elbow_props={"linewidth": 1, "clip_on": False},
        crossbar_props={"color": INK, "linewidth": 2, "marker": "o", "markersize": 2.5},
    )
    ax.spines["top"].set_visible(True)
    overhang = 0.07 * ax.figure.dpi / ax.bbox.width * (len(ranks) - 1)
    # Names go outside the axis, in ink, so that they neither crowd it nor fade in a pale colour.
    for label, elbow in zip(drawn["labels"], drawn["elbows"], strict=True):
        name, on_left = label.get_text(), label.get_horizontalalignment() == "right"
        edge = 1 - overhang if on_left else len(ranks) + overhang
        elbow.set_xdata([edge, *elbow.get_xdata()[1:]])
        parts = shortened(name, 32), f"({ranks[name]:.2f})"
        label.set(x=edge, color=INK, text=f" {' '.join(parts if on_left else parts[::-1])} ")
    depth = min(label.get_position()[1] for label in drawn["labels"])
    ax.set(xlim=(1, len(ranks)), ylim=(min(depth, -len(ranks) * 0.7) - 0.5, 0))
    ax.set_xticks(range(1, len(ranks) + 1, 1 + len(ranks) // 16))
