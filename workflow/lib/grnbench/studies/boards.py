"""The scores of the methods that compete on one task, in one shape for every kind of method."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import pandas as pd

from grnbench.data.axes import ALL, CHAIN, HUB_CORRECTED, INSTANCE
from grnbench.evaluation.metrics import metrics_among
from grnbench.evaluation.statistics import block_means, pool_folds, repeat_spread
from grnbench.report.document import CONTROL, slug
from grnbench.studies.run import Run, at_size, pivot_means


@dataclass(frozen=True, eq=False)
class Board:
    """`cells` has a row per instance and method, at first for every sample size and variant."""

    run: Run
    kind: str
    split: str
    name: str
    title: str
    metric: str
    """The one by which the methods are compared."""
    cells: pd.DataFrame
    note: str = ""
    """What the scores are means of, to end a caption with."""

    @cached_property
    def at_largest_size(self) -> Self:
        own = self.cells.groupby("dataset").samples.max()
        largest = own if self.kind == "learner" else self.run.largest_sizes
        return replace(self, cells=at_size(self.cells, largest))

    @cached_property
    def with_one_variant(self) -> Self:
        others = self.cells.method.isin(self.run.other_variants(self.kind))
        return replace(self, cells=self.cells[~others])

    @property
    def rivals(self) -> Self:
        """What may be ranked and tested."""
        return self.at_largest_size.with_one_variant

    @property
    def scope(self) -> str:
        return self.run.scope([self.kind]) + self.note

    @cached_property
    def methods(self) -> list[str]:
        return list(self.cells.method.unique())

    @cached_property
    def focus(self) -> str | None:
        """The method that `focus` names, or the variant that stands for it, if it is here."""
        name = self.run.representatives(self.kind).get(self.run.focus or "", self.run.focus)
        return name if name in self.methods else None

    @cached_property
    def families(self) -> dict[str, str]:
        """What each method runs, apart from the sample table and the hub correction."""
        entries = self.run.entries(self.kind)

        def runs(name: str) -> str:
            entry = entries.get(name, {})
            settings = [entry.get(key) for key in ("options", "sweep", "conda", "version")]
            return f"{entry.get('method', name)} {[each or None for each in settings]}"

        return {name: runs(name.removesuffix(HUB_CORRECTED)) for name in self.methods}

    @cached_property
    def other_metrics(self) -> list[str]:
        measured = metrics_among(self.cells.dropna(axis=1, how="all").columns)
        return [name for name in measured if name != self.metric]

    @cached_property
    def means(self) -> pd.DataFrame:
        """A row per block and method."""
        further = self.cells.columns.intersection(["chance", "auroc", "seconds"])
        columns = list(dict.fromkeys([self.metric, *self.other_metrics, *further]))
        return block_means(self.cells, ["method"], columns)

    @cached_property
    def chance(self) -> pd.Series:
        """By block."""
        return self.cells.groupby("block", sort=False).chance.mean()

    def scores(self, metric: str) -> pd.DataFrame:
        """Blocks by methods."""
        table = pivot_means(self.means, "block", "method", metric)
        return table.reindex(index=self.cells.block.unique(), columns=self.methods)

    @cached_property
    def spread(self) -> pd.DataFrame:
        """Blocks by methods: the standard deviation of `metric` over repeats."""
        return repeat_spread(self.cells, ["block", "method"], [self.metric])[self.metric].unstack()


def all_boards(run: Run) -> list[Board]:
    kinds = prediction_boards, inference_boards, _grid_boards, _learner_boards
    return [board for boards in kinds for board in boards(run)]


def inference_boards(run: Run) -> list[Board]:
    rankings = run.all_rows("rankings")
    if rankings.empty:
        return []
    cells = _with_seconds(run, rankings.assign(method=rankings.inference), "inference")
    title = "Inference from expression alone"
    return [Board(run, "inference", ALL, "inference", title, "average_precision", cells)]


def prediction_boards(run: Run) -> list[Board]:
    predictors = run.one_variant(run.all_rows("predictors"), CHAIN)
    if predictors.empty:
        return []
    cells = _with_seconds(run, pool_folds(predictors, ["block", "method", "control"]), "predictor")
    edges = cells.tp + cells.fn
    cells = mark_controls(cells.assign(chance=edges / (edges + cells.fp + cells.tn)))
    boards = []
    for split in cells.split.unique():
        name, title = f"prediction-{slug(split)}", f"Prediction with {split} held out"
        rows = cells[cells.split == split]
        boards.append(Board(run, "predictor", split, name, title, "average_precision", rows))
    return boards


def _grid_boards(run: Run) -> list[Board]:
    """One for each stage and split, with the degree control."""
    scores = run.all_rows("scores")
    if scores.empty:
        return []
    pooled = pool_folds(scores, ["block", "threshold", *CHAIN])
    controls = {board.split: board.cells for board in prediction_boards(run)}
    note = " A score is a mean over thresholds, and over the other stages that all methods share."
    boards = []
    for split in pooled.split.unique():
        for stage in CHAIN:
            cells = _stage_cells(run, pooled[pooled.split == split], stage)
            if stage == "inference" and cells.method.nunique() < 2:
                continue
            if split in controls:
                degree = controls[split][controls[split].method == "degree" + CONTROL]
                cells = pd.concat([cells, degree.filter(cells.columns)], ignore_index=True)
            name, title = (
                f"grid-{stage}-{slug(split)}",
                f"The grid by {stage}, with {split} held out",
            )
            boards.append(Board(run, stage, split, name, title, "f_score", cells, note))
    return boards


def _stage_cells(run: Run, cells: pd.DataFrame, stage: str) -> pd.DataFrame:
    """Average each method of one stage over the same pipelines, from the first network on."""
    others = [other for other in CHAIN if other != stage]
    cells = run.one_variant(cells, others)
    for fixed in {"inference", "embedding"} - {stage}:
        cells = cells[cells[fixed] == cells.groupby("dataset")[fixed].transform("first")]
    present = cells.groupby("dataset")[stage].transform("nunique")
    cells = cells[cells.groupby(["dataset", *others])[stage].transform("nunique") == present]
    means = block_means(cells, [*INSTANCE, stage], metrics_among(cells.columns))
    return means.drop(columns="cells").rename(columns={stage: "method"})


def _learner_boards(run: Run) -> list[Board]:
    runs = run.all_rows("structures")
    if runs.empty:
        return []
    cells = runs.assign(block=runs.dataset, method=runs.learner)
    note = " A block is one network, at its largest sample size."
    return [Board(run, "learner", ALL, "structure", "Structure learning", "shd", cells, note)]


def mark_controls(table: pd.DataFrame) -> pd.DataFrame:
    control = table.control.astype(bool)
    return table.assign(method=table.method.mask(control, table.method + CONTROL), control=control)


def _with_seconds(run: Run, cells: pd.DataFrame, stage: str) -> pd.DataFrame:
    """The costs do not tell splits apart, so a method that ran on several has no time for one."""
    costs = run.all_rows("costs")
    if costs.empty:
        return cells.assign(seconds=float("nan"))
    keys = [*INSTANCE, "method"]
    cells = cells.join(costs[costs.stage == stage].groupby(keys).seconds.mean(), on=keys)
    is_shared = cells.method.isin(cells.method[cells.duplicated(keys)])
    return cells.assign(seconds=cells.seconds.mask(is_shared))
