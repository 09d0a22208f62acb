"""The INLOCANDA study's sections, with figures and tables under their numbers in the paper."""

from functools import partial
from math import inf

import pandas as pd

from grnbench.data.axes import INSTANCE
from grnbench.evaluation.statistics import block_means, compare, complete, pool_folds
from grnbench.report.document import (
    Details,
    Figure,
    Item,
    Section,
    Table,
    labelled,
    slug,
)
from grnbench.report.formats import heading
from grnbench.report.plots import Panel, bar_panels, box_panels, dot_panels
from grnbench.report.ranks import rank_items
from grnbench.studies.inlocanda.answer import grid_answer, overall
from grnbench.studies.inlocanda.claims import OUR_CHECK, inlocanda_verdicts
from grnbench.studies.inlocanda.curves import grid_curves
from grnbench.studies.inlocanda.grid import (
    ABLATED,
    PAPER_MEASURES,
    UNREDUCED,
    VARIANT,
    Grid,
)
from grnbench.studies.inlocanda.picture import picture_figure
from grnbench.studies.run import Run, pivot_means, without_idle_dropout
from grnbench.studies.verdicts import tally, verdict_items

RANK_FIGURES = {"clus": 14, "knn": 15, "jchaid": 16, "jrip": 17}


def inlocanda_sections(run: Run) -> list[Section]:
    scores = run.table("scores")
    if scores.empty:
        return []
    grid = Grid(run, scores)
    if grid.cells.empty:
        return []
    caption = (
        "The claims of Pio et al. (2020), and checks against the controls, on this run's data. "
        "The criteria are the same for every run."
    )
    verdicts, numbers = inlocanda_verdicts(grid), _figure_numbers(run)
    # Only the paper's own data sets speak of its claims.
    claims = tally(each for each in verdicts if each.claim.passage != OUR_CHECK) if numbers else ""
    sections = [
        Section("Reducers and classifiers", _overview(grid), grid_answer(grid, claims)),
        Section("INLOCANDA paper: claims", verdict_items("claims-inlocanda", caption, verdicts)),
        Section("INLOCANDA paper: the embedding", _ablation(grid)),
        Section(
            "INLOCANDA paper: thresholds and noise",
            [*_box_plots(grid, numbers), _threshold_auc(grid)],
        ),
        Section("INLOCANDA paper: ranks", _ranks(grid)),
        Section("INLOCANDA paper: edges removed", [*_removal(grid), *picture_figure(run)]),
    ]
    return [section for section in sections if section.items]


def _overview(grid: Grid) -> list[Item]:
    panels = []
    for measure in "f_score", "average_precision":
        means = overall(grid, measure)
        means = means.dropna(how="all") if means.notna().any(axis=None) else means
        panels += [Panel(name, heading(measure), means[[name]].T) for name in grid.classifiers]
    title = "Reducers and controls, by classifier"
    caption = (
        "Mean F and average precision over data sets, noise levels and thresholds. "
        + complete(grid.table("f_score"))[1]
    )
    count = len(grid.classifiers)
    draw = partial(bar_panels, title, panels, count if 1 < count <= 5 else 3 if count == 6 else 2)
    return [
        Figure("overview", caption.strip(), draw, title=title),
        _mean_scores(grid),
        *_empty_networks(grid),
        *_by_input(grid),
        *_variants(grid),
        Details("Scores on each data set", [_block_scores(grid)]),
        *grid_curves(grid),
    ]


def _mean_scores(grid: Grid) -> Table:
    keys = ["classifier", "method"]
    table = pd.DataFrame({m: overall(grid, m).unstack(sort=False) for m in grid.measures})
    table = table.rename_axis(keys).reset_index()
    counts = grid.means.groupby(keys)[["cells", "cells_without_edges"]].sum()
    table = table.join(counts, on=keys, how="inner")
    caption = (
        "Means over data sets, noise levels and thresholds. A cell without edges predicted none, "
        "and has a precision and an F of 0."
    )
    spread = table[keys].join(grid.spread(keys), on=keys)[grid.measures]
    return Table(
        "mean-scores",
        caption,
        table,
        best_down=grid.measures,
        spread=spread,
        title="Every measure of each pipeline",
    )


def _block_scores(grid: Grid) -> Table:
    blocks = grid.cells.groupby("block")[["dataset", "noise", "dropout", "threshold_kind"]]
    kinds = without_idle_dropout(blocks.first())
    columns = [*kinds, "classifier", "method", *grid.measures]
    table = grid.means.join(kinds, on="block")
    table = table.sort_values("block", key=lambda b: b.map(grid.blocks.index), kind="stable")
    caption = "Means over thresholds and repeats: the values that the rank tests compare."
    keys = ["block", "classifier", "method"]
    spread = table[keys].join(grid.spread(keys), on=keys)[grid.measures]
    shown = table[[*columns, "cells", "cells_without_edges"]]
    return Table(
        "scores-by-data-set", caption, shown, spread=spread, title="Scores on each data set"
    )


def _by_input(grid: Grid) -> list[Item]:
    if not grid.other_inputs:
        return []
    cells = pd.concat([each.whole_cells for each in (grid, *grid.other_inputs.values())])
    inputs = cells.groupby([*INSTANCE, "reducer"]).inference.transform("nunique")
    keys = ["inference", "reducer", "block", "classifier"]
    means = cells[inputs == inputs.max()].groupby([*keys, "threshold"], sort=False).f_score.mean()
    boxes = means.groupby(keys, sort=False)
    columns = {
        "f_score": boxes.mean(),
        "best_threshold": boxes.max(),
        "interquartile_range": boxes.quantile(0.75) - boxes.quantile(0.25),
    }
    table = pd.DataFrame(columns).groupby(keys[:2], sort=False).mean().reset_index()
    caption = (
        "F on each input network: its mean over thresholds, its best value, picked after the fact, "
        "and its interquartile range. Means over classifiers, and over the data sets and repeats "
        "on which the reducer ran with every input."
    )
    return [Table("scores-by-input", caption, table, title="Scores with each input network")]


def _variants(grid: Grid) -> list[Item]:
    """The cells of further input networks, embeddings and splits, beside the primary ones."""
    cells = grid.all_cells
    extra = cells.drop(grid.cells.index)
    if ((extra.embedding == ABLATED) & (extra.reducer == UNREDUCED)).all():
        return []
    keys, measures = [*VARIANT, "reducer", "classifier"], ["f_score", "average_precision", "auroc"]
    table = block_means(cells, keys, measures)[["block", *keys, *measures]]
    if not (controls := grid.run.table("predictors")).empty:
        controls = pool_folds(controls[controls.control.astype(bool)], ["block", "method"])
        means = controls.groupby(["block", "split", "method"])[measures[:2]].mean()
        best = means.groupby(["block", "split"]).max().add_prefix("best_control_")
        table = table.join(best, on=["block", "split"])
    title = "Further inputs, embeddings and splits"
    caption = (
        "Every input network, embedding and split, as means over thresholds and repeats, beside "
        "the best control on that split. The other tables and figures show the first of each."
    )
    return [Details(title, [Table("variants", caption, table, title=title)])]


def _empty_networks(grid: Grid) -> list[Item]:
    rows = grid.run.table("reductions")
    if rows.empty or (rows := rows[rows.edges_kept == 0]).empty:
        return []
    step = ("reducer " + rows.reducer).where(rows.edges_thresholded > 0, "threshold")
    rows = rows.assign(step=step.where(rows.edges_input > 0, "inference"))
    thresholds = rows.groupby(["block", "inference", "step"], sort=False).threshold.agg(
        lambda values: "at " + ", ".join(f"{value:g}" for value in sorted(set(values)))
    )
    caption = (
        "Each with the step that emptied it. Their cells are still "
        "scored, on vectors that say nothing of the network."
    )
    frame, title = thresholds.reset_index(name="thresholds"), "Networks left without an edge"
    return [Details(title, [Table("empty-networks", caption, frame, title=title)])]


def _figure_numbers(run: Run) -> dict[str, int]:
    """The paper's figure for each data set that has one."""
    datasets = run.table("datasets")
    numbers = {} if datasets.empty else datasets.groupby("dataset").figure.first().dropna()
    return {str(name): int(number) for name, number in numbers.items()}


def _box_plots(grid: Grid, numbers: dict[str, int]) -> list[Item]:
    cells = pd.concat([grid.cells, *([grid.control_cells] if grid.controls else [])])
    figures: dict[str, list[Item]] = {}
    for (dataset, classifier), rows in cells.groupby(["dataset", "classifier"], sort=False):
        # A control has no threshold, and so one value.
        rows = rows.assign(threshold=rows.threshold.fillna(-1))
        varied = [axis for axis in ("noise", "dropout") if rows[axis].any()]
        panels = [
            Panel(
                ", ".join(f"{axis} {level[axis].iloc[0]:g}" for axis in varied)
                if measure == "precision"
                else "",
                heading(measure),
                pivot_means(level, "threshold", "method", measure).reindex(
                    columns=[*grid.reducers, *grid.controls]
                ),
            )
            for _, level in rows.groupby(["noise", "dropout"])
            for measure in ("precision", "recall", "f_score")
        ]
        name, title = f"{slug(dataset)}-{slug(classifier)}", f"{dataset} with {classifier}"
        number = numbers.get(dataset)
        caption = (
            f"Precision, recall and F of {classifier} on {dataset}. A dot is a threshold, "
            "averaged over repeats. Boxes show quartiles and median, and whiskers the range."
        )
        figures.setdefault(dataset, []).append(
            Figure(
                f"figure-{number:02d}-{name}" if number else f"thresholds-{name}",
                caption,
                partial(box_panels, title, panels),
                title=title,
                number=f"Figure {number}" if number else "",
            )
        )
    items: list[Item] = []
    for dataset in sorted(figures, key=lambda dataset: numbers.get(dataset, inf)):
        first, *others = figures[dataset]
        items += [first, Details("The same with the other classifiers", others)]
    return items


def _threshold_auc(grid: Grid) -> Table:
    areas = grid.table("threshold_auc")
    parts = [labelled(areas[name], "block") for name in grid.classifiers]
    for part, name in zip(parts, grid.classifiers, strict=True):
        part.insert(0, "classifier", name, allow_duplicates=True)
    caption = (
        "The paper's AUC: the area under one (false positive rate, true positive rate) "
        "point per threshold. A single noisy point can decide it. A control has one point only."
    )
    methods = [*grid.reducers, *grid.controls]
    spread = grid.spread(["classifier", "block", "method"]).threshold_auc.unstack()
    spread = spread.reindex(pd.MultiIndex.from_product([grid.classifiers, grid.blocks]))
    name = "table-2-threshold-auc"
    return Table(
        name,
        caption,
        pd.concat(parts),
        best_across=methods,
        spread=spread,
        title="Threshold AUC",
        number="Table 2",
    )


def _ranks(grid: Grid) -> list[Item]:
    items: list[Item] = []
    for name in sorted(grid.classifiers, key=lambda name: RANK_FIGURES.get(name, 99)):
        number = RANK_FIGURES.get(name)
        items += rank_items(
            f"figure-{number}-ranks-{name}" if number else f"ranks-{slug(name)}",
            f"Ranks with {name}",
            f"Mean ranks of the reducers with {name}.",
            {heading(m): grid.comparison(name, m, grid.reducers) for m in PAPER_MEASURES},
            f"Figure {number}" if number else "",
        )
    return items


def _removal(grid: Grid) -> list[Item]:
    if grid.removed.empty:
        return []
    reducers = list(grid.removed.columns)
    percent = dict.fromkeys(reducers, ".1%")
    by_block = Table(
        "table-3-edges-removed",
        "The share of the thresholded network's edges that each reducer removes, as a "
        "mean over the thresholds that leave any.",
        labelled(grid.removed, "block"),
        percent,
        best_across=reducers,
        title="Edges removed",
        number="Table 3",
    )
    shares = pivot_means(grid.reductions, "threshold", "reducer", "removed")[reducers]
    by_threshold = Table(
        "edges-removed-by-threshold",
        "The share of edges removed at each threshold, as a mean over the data sets.",
        labelled(shares.sort_index(), "threshold"),
        percent,
        title="Edges removed at each threshold",
    )
    counts = ["edges_kept", "true_edges_kept"]
    kept = grid.reductions.groupby(["block", "reducer"], sort=False)[counts].mean().reset_index()
    caption = "Edges that each reducer keeps, and the true ones among them: means over thresholds."
    return [
        by_block,
        Details(
            "By threshold, and the true edges kept",
            [
                by_threshold,
                Table(
                    "edges-kept", caption, kept, dict.fromkeys(counts, ",.1f"), title="Edges kept"
                ),
            ],
        ),
        *rank_items(
            "figure-18-ranks-edges-removed",
            "Ranks by edges removed",
            "Mean ranks by the share of edges removed, where more ranks better.",
            {"edges removed": compare(grid.removed)},
            "Figure 18",
        ),
    ]


def _ablation(grid: Grid) -> list[Item]:
    if not grid.ablation:
        return []
    scores = grid.table("f_score")
    panels = [
        Panel(name, "F", table.join(scores[name][grid.controls]))
        for name, table in grid.ablation.items()
        if name in grid.classifiers
    ]
    title = f"{grid.embedding} against depth-first neighbourhoods"
    figure = Figure(
        "figure-08-embedding-ablation",
        f"F with {grid.embedding} and with depth-first visiting orders (the paper's "
        "no-hubs), without reduction, as a mean over thresholds.",
        partial(dot_panels, title, panels),
        title=f"{grid.embedding} against DFS",
        number="Figure 8",
    )
    tests = grid.ablation_tests.rename(columns={"first": grid.embedding, "second": ABLATED})
    for control in grid.controls:
        tests[control] = scores.xs(control, axis=1, level=1).mean()
    caption = (
        f"Mean F, and two-sided Wilcoxon tests of {grid.embedding} against DFS over the "
        "blocks that have both, corrected for false discovery. No p is given if all blocks tie."
    )
    table = labelled(tests.drop(columns="better"), "classifier")
    return [
        figure,
        Table(
            "table-1-embedding-wilcoxon",
            caption,
            table,
            {"gain": "+.3f"},
            title=f"Tests of {grid.embedding} against DFS",
            number="Table 1",
        ),
    ]
