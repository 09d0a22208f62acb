"""How far each inference method agrees with itself on two halves of the samples."""

from functools import partial

import pandas as pd

from grnbench.data.errors import counted
from grnbench.evaluation.statistics import block_means, repeat_spread
from grnbench.report.document import CONTROL, Answer, Figure, Section, Table, labelled
from grnbench.report.plots import Panel, bar_panels, columns_for
from grnbench.studies.run import Run, pivot_means

TITLE = "Stability"
CHANCE = "chance" + CONTROL
CAVEAT = (
    "Stability needs no reference, and is no proof of accuracy: a method that follows batches or "
    "indirect effects can be perfectly stable."
)


def stability_sections(run: Run) -> list[Section]:
    cells = run.table("stability")
    if cells.empty:
        return []
    means = block_means(cells, ["inference"], ["stability"])
    scores = pivot_means(means, "block", "inference", "stability")
    chance = cells.groupby("block").chance.mean()
    shown = scores.assign(**{CHANCE: chance}).T
    spread = repeat_spread(cells, ["inference", "block"], ["stability"]).stability.unstack()
    caption = (
        "The share of a method's best edges that two random halves of the samples have in common. "
        "The best are one for each gene, or a tenth of the pairs if fewer."
    ) + run.scope(["inference"])
    table = Table(
        "stability",
        caption,
        labelled(shown, "method"),
        best_down=list(shown.columns),
        spread=spread.reindex_like(shown),
    )
    panels = [
        Panel(
            str(block),
            "stability",
            pivot_means(rows, "repeat", "inference", "stability").assign(**{CHANCE: chance[block]}),
        )
        for block, rows in cells.groupby("block", sort=False)
    ]
    bars = Figure("stability", caption, partial(bar_panels, TITLE, panels, columns_for(panels)))
    question = "Which inference method is the most stable?"
    return [Section(TITLE, [bars], Answer(question, _finding(scores, chance), [CAVEAT], table))]


def _finding(scores: pd.DataFrame, chance: pd.Series) -> str:
    shared = scores.dropna()
    if shared.empty:
        return "No data set has a stability for every method."
    means = shared.mean().round(3)
    return (
        f"{' and '.join(means.index[means == means.max()])}: two halves share {means.max():.0%} of "
        f"the best edges, as a mean over {counted(len(shared), 'data set')}. Chance is "
        f"{chance[shared.index].mean():.1%}."
    )
