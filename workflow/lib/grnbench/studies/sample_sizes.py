"""Accuracy against the number of samples, and against dropout."""

from dataclasses import replace
from functools import partial

from grnbench.evaluation.statistics import block_means, repeat_spread
from grnbench.report.document import CONTROL, Figure, Item, Section, Table
from grnbench.report.formats import heading
from grnbench.report.plots import Panel, band_note, columns_for, line_panels
from grnbench.studies.boards import Board, all_boards
from grnbench.studies.run import Run, block_label

NESTED = (
    "The smaller sizes of a data set are subsets of its samples, so they are no further evidence: "
    "every other comparison takes the largest size only. Precomputed results have no curve."
)


def sample_size_sections(run: Run) -> list[Section]:
    if not run.has_subsets:
        return []
    shown = (board.with_one_variant for board in all_boards(run) if _is_shown(board))
    items = [item for board in shown for item in _items(board, "samples", "sample size")]
    return [Section("Accuracy against samples", [NESTED, *items])]


def dropout_sections(run: Run) -> list[Section]:
    datasets = run.all_rows("datasets")
    if datasets.empty or datasets.groupby("dataset").dropout.nunique().max() < 2:
        return []
    items = []
    for board in (each.rivals for each in all_boards(run) if _is_shown(each)):
        cells = board.cells
        panels = [block_label(row.dataset, row.noise, 0) for row in cells.itertuples()]
        items += _items(replace(board, cells=cells.assign(block=panels)), "dropout", "dropout")
    return [Section("Accuracy against dropout", items)] if items else []


def _is_shown(board: Board) -> bool:
    """The grid is shown by its reducers and by the stage in focus. Learners have their study."""
    if board.kind == "learner" or all(name.endswith(CONTROL) for name in board.methods):
        return False
    return board.kind == "reducer" or not board.name.startswith("grid") or bool(board.focus)


def _items(board: Board, axis: str, noun: str) -> list[Item]:
    # A precomputed result is the same at every level, so its line would be falsely flat.
    cells = board.cells[~board.cells.method.isin(board.run.setting(board.kind, "files"))]
    cells = cells[cells.groupby("block")[axis].transform("nunique") > 1]
    if cells.empty:
        return []
    keys, label = ["block", axis, "method"], heading(board.metric)
    means = block_means(cells, keys[1:], [board.metric]).set_index(keys)[board.metric].unstack()
    means = means.reindex(columns=cells.method.unique()).loc[cells.block.unique()]
    spread = repeat_spread(cells, keys, [board.metric])[board.metric].unstack().reindex_like(means)
    panels = [Panel(b, label, means.loc[b], spread.loc[b]) for b in cells.block.unique()]
    name = f"{axis}-{board.name}"
    caption = f"Mean {label} over repeats, at each {noun}.{board.note}"
    draw = partial(
        line_panels,
        board.title,
        panels,
        axis,
        columns_for(panels),
        log_x=axis == "samples",
        from_zero=True,
    )
    table = means.rename_axis(columns=None).reset_index(allow_duplicates=True)
    title = f"{board.title}, by {noun}"
    return [
        Figure(name, caption + band_note(panels), draw, title=title),
        Table(name, caption, table, best_across=board.methods, spread=spread, title=title),
    ]
