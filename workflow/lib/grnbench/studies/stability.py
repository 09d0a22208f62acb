"""How far each inference method agrees with itself on two halves of the samples."""

from functools import partial

from grnbench.evaluation.statistics import block_means, complete, repeat_spread
from grnbench.report.document import CONTROL, Answer, Figure, Section, Table, labelled
from grnbench.report.plots import Panel, bar_panels, columns_for
from grnbench.studies.findings import RANDOM_RANKING, Contest
from grnbench.studies.run import Run, pivot_means

TITLE = "Stability"
CHANCE = "chance" + CONTROL
CAVEAT = (
    "Stability needs no reference, and is no proof of accuracy: a method that follows batches or "
    "indirect effects can be perfectly stable."
)


class StabilityContest(Contest):
    label = "mean stability"
    sign = 1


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
        title="Stability on each data set",
    )
    panels = [
        Panel(
            str(block),
            "stability",
            pivot_means(rows, "repeat", "inference", "stability").assign(**{CHANCE: chance[block]}),
        )
        for block, rows in cells.groupby("block", sort=False)
    ]
    draw = partial(bar_panels, TITLE, panels, columns_for(panels))
    bars = Figure("stability", caption, draw, title=f"{table.title}, as bars")
    contest = StabilityContest(scores, "stability", baseline=(RANDOM_RANKING, chance))
    answer = Answer(
        "Which inference method is the most stable between two halves of the samples?",
        contest.finding,
        contest.sentences(),
        table,
        [CAVEAT, complete(scores)[1]],
    )
    return [Section(TITLE, [bars], answer)]
