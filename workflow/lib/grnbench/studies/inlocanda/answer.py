"""The grid's answer: which reducer and classifier won, by how much, and how the controls did."""

import pandas as pd

from grnbench.data.axes import CHAIN
from grnbench.data.errors import counted
from grnbench.evaluation.statistics import DECIMALS, complete
from grnbench.report.document import CONTROL, Answer, Table, labelled
from grnbench.studies.findings import Contest
from grnbench.studies.inlocanda.grid import UNREDUCED, Grid
from grnbench.studies.run import RANDOM_VECTORS

QUESTION = "Which reducer and classifier predict edges best?"
KINDS = {"weight": "a weight", "share": "the share of weakest edges dropped"}


def overall(grid: Grid, measure: str) -> pd.DataFrame:
    """Methods by classifiers: means over the blocks that all of them have."""
    table = grid.table(measure)
    means = complete(table)[0].mean().round(DECIMALS).reindex(table.columns)
    return pd.DataFrame({name: means[name] for name in grid.classifiers})


def grid_answer(grid: Grid, claims: str) -> Answer:
    scores = overall(grid, "f_score")
    kept, missing = complete(grid.table("f_score"))
    kinds = " or ".join(KINDS[kind] for kind in grid.cells.threshold_kind.unique())
    caption = (
        f"Mean F over {counted(len(kept), 'block')} and "
        f"{counted(grid.cells.threshold.nunique(), 'threshold')}, with {grid.embedding} vectors "
        f"and folds of {grid.split}. A threshold is {kinds}. {grid.cells.no_edges.sum():,} of "
        f"{counted(len(grid.cells), 'cell')} predicted no edge.{grid.run.scope(CHAIN)}"
    )
    spread = grid.spread(["method", "classifier"]).f_score.unstack().reindex_like(scores)
    shown = labelled(scores, "reducer")
    title = "F of each reducer with each classifier"
    table = Table(
        "headline", caption, shown, best_down=grid.classifiers, spread=spread, title=title
    )
    contest = Contest(_pipelines(grid, "f_score"), "f_score", "pipeline")
    notes = [*(_further(grid, contest) if contest.methods else []), missing]
    return Answer(QUESTION, contest.finding, [*contest.sentences(), claims], table, notes)


def _pipelines(grid: Grid, measure: str) -> pd.DataFrame:
    """Blocks by pipelines and controls. A control that needs no classifier stands once."""
    columns = {}
    for (classifier, method), scores in grid.table(measure).items():
        if method == RANDOM_VECTORS + CONTROL:
            columns[f"{RANDOM_VECTORS} with {classifier}{CONTROL}"] = scores
        else:
            columns[method if method in grid.controls else f"{method} with {classifier}"] = scores
    return pd.DataFrame(columns)


def _further(grid: Grid, contest: Contest) -> list[str]:
    """The best pipeline against no reduction, and against the controls on average precision."""
    unreduced = next((x for x in contest.methods if x.startswith(f"{UNREDUCED} with ")), None)
    sentences = []
    if unreduced not in (contest.best, contest.runner_up):
        sentences.append(contest.against(unreduced, "the best without a reducer"))
    if not contest.control:
        return [*sentences, "This run has no control to compare with."]
    ranked = Contest(
        _pipelines(grid, "average_precision"), "average_precision", chosen=contest.best
    )
    sentence = ranked.against(ranked.control, "the best control")
    return [*sentences, sentence and f"On average precision, {sentence}"]
