"""Leaderboards: inference from expression alone, and prediction from known edges, per split."""

from functools import partial

import pandas as pd

from grnbench.data.errors import counted
from grnbench.evaluation.statistics import (
    DECIMALS,
    Comparison,
    compare,
    complete,
    paired_tests,
    repeat_spread,
)
from grnbench.report.digits import number
from grnbench.report.document import (
    CONTROL,
    Answer,
    Details,
    Figure,
    Item,
    Section,
    Table,
    labelled,
)
from grnbench.report.plots import Panel, bar_panels, columns_for
from grnbench.report.ranks import rank_items
from grnbench.studies.boards import Board, inference_boards, mark_controls, prediction_boards
from grnbench.studies.caveats import (
    at_chance,
    at_chance_sentence,
    informed_sentence,
    left_out_sentence,
    legend,
    marks,
)
from grnbench.studies.curves import curve_figure
from grnbench.studies.findings import RANDOM_RANKING, Contest
from grnbench.studies.lift import Lifts
from grnbench.studies.run import Run, pivot_means

CHANCE = "chance" + CONTROL
GENERE = "genere"
SECONDS = "Seconds are the CPU time of one run, or of one fold where there are folds."
UNTIMED = " A row that was not timed apart from others has none: see Cost."
MOST_BARS = 120  # a larger figure is folded away
MOST_CURVES = 10
HARDEST_FIRST = ("groups", "regulators", "targets", "pairs")
"""Held-out pairs or targets are often told by their operon alone, so they do not lead."""


def leaderboard_sections(run: Run) -> list[Section]:
    sections = []
    for board in _rivals(inference_boards(run)):
        if board.cells.groupby("block").method.nunique().max() > 1:
            sections.append(
                _section(board, "Which method infers edges best from expression alone?")
            )
        else:
            sections.append(
                Section(board.title, [_block_table(board), *_curves(board, board.methods)])
            )
    boards = _rivals(prediction_boards(run))
    for board in sorted(boards, key=lambda board: HARDEST_FIRST.index(board.split)):
        only_controls = board.cells.control.all()
        # The grid's own tables show the controls of the first split.
        if board is not boards[0] or not only_controls or run.read("scores").empty:
            question = f"Which method predicts best from known edges, with {board.split} held out?"
            sections.append(_section(board, None if only_controls else question))
    return sections


def _rivals(boards: list[Board]) -> list[Board]:
    return [board.rivals for board in boards if board.rivals.methods]


def _section(board: Board, question: str | None) -> Section:
    scores = board.scores(board.metric)
    comparison = compare(scores)
    by_mean = scores.mean().sort_values(ascending=False, kind="stable").index
    order = list(comparison.ranks.index.append(by_mean).unique())
    gains = [_gains(scores, order[0], f"leaderboard-{board.name}-gain")] if len(order) > 1 else []
    lifts, flagged = Lifts(board), at_chance(board)
    items = [
        *(lifts.items(f"leaderboard-{board.name}", flagged) if lifts.is_needed else []),
        *_by_data_set(board, scores[order], has_map=lifts.is_needed),
        Details("Spread, other measures and cost on each data set", [_block_table(board)]),
        *rank_items(
            f"ranks-{board.name}",
            "Ranks of the methods",
            f"{board.title}: mean ranks by average precision.{board.scope}",
            {"average precision": comparison},
        ),
        Details(f"{order[0]} against each other method", gains),
        *_curves(board, order),
    ]
    if board.kind == "inference" and GENERE in scores:
        items.append(Details("GENERE's gain", [_gains(scores, GENERE, "genere-gain")]))
    if not question:
        return Section(board.title, items)
    table = _means(board, comparison)
    baseline = RANDOM_RANKING, board.chance
    contest = Contest(scores, board.metric, baseline=baseline, families=board.families)
    remark = complete(scores)[1]
    if lifts.is_needed:
        items.append(Details("Plain means, which dense references dominate", [table]))
        table = lifts.table(f"leaderboard-{board.name}-by-kind")
        contest, remark = lifts.contest, lifts.leaders
    sentences = [
        *contest.sentences(),
        lifts.closest_with_gaps if lifts.is_needed else "",
        informed_sentence(board.run, board.kind, board.cells.dataset.unique()),
    ]
    notes = [
        remark,
        at_chance_sentence(flagged),
        left_out_sentence(board.run, board.kind),
    ]
    return Section(board.title, items, Answer(question, contest.finding, sentences, table, notes))


def _by_data_set(board: Board, scores: pd.DataFrame, has_map: bool) -> list[Item]:
    name, chance = f"leaderboard-{board.name}", board.chance
    matrix = scores.assign(**{CHANCE: chance}).T
    title = "Average precision on each data set"
    signs = marks(board).T.reindex_like(matrix)
    table = Table(
        f"{name}-by-data-set",
        f"Means over repeats.{legend(signs)}{board.scope}",
        labelled(matrix, "method"),
        best_down=list(matrix.columns),
        spread=board.spread.T.reindex_like(matrix),
        marks=signs,
        title=title,
    )
    if has_map and matrix.size > MOST_BARS:
        return [table]
    repeats = board.cells.merge(board.means[["block", "method"]])
    panels = [
        Panel(
            str(block),
            "average precision",
            pivot_means(rows, "repeat", "method", board.metric)
            .reindex(columns=scores.columns)
            .assign(**{CHANCE: chance[block]}),
        )
        for block, rows in repeats.groupby("block", sort=False)
    ]
    bars = Figure(
        name,
        "A bar is the mean over repeats, and a line their standard deviation.",
        partial(bar_panels, board.title, panels, columns_for(panels)),
        title=f"{title}, as bars",
    )
    return [table, bars if matrix.size <= MOST_BARS else Details("The same as a figure", [bars])]


def _curves(board: Board, order: list[str]) -> list[Item]:
    curves = board.run.table("curves")
    if curves.empty:
        return []
    shown = [
        name
        for place, name in enumerate(order)
        if place < MOST_CURVES or name == board.focus or name.endswith(CONTROL)
    ]
    curves = mark_controls(curves[curves.split == board.split])
    averaged = "repeats" if board.kind == "inference" else "folds and repeats"
    caption = f"Precision at each recall, as a mean over {averaged}."
    if left_out := len(order) - len(shown):
        caption += f" Left out: the {counted(left_out, 'method')} with the worst ranks."
    name = f"precision-recall-{board.name}"
    return curve_figure(name, board.title, caption, curves[curves.method.isin(shown)])


def _block_table(board: Board) -> Table:
    keys = ["block", "method"]
    spread = repeat_spread(board.cells, keys, [board.metric, *board.other_metrics])
    spread = board.means[keys].join(spread, on=keys)
    table = board.means.assign(standard_deviation=spread[board.metric], repeats=board.means.cells)
    columns = [*keys, board.metric, "standard_deviation", "repeats", "chance", *board.other_metrics]
    caption = (
        f"{board.title}: means over repeats. Chance, and the standard deviation if there are "
        f"several repeats, are those of average precision. {SECONDS}"
    )
    caption += UNTIMED * bool(table.seconds.isna().any())
    if table[board.metric].isna().any():
        caption += " Measures are undefined where the candidates hold no true edge."
    if (table.repeats == 1).all():
        columns.remove("standard_deviation")
    name, shown = f"leaderboard-{board.name}-details", table[[*columns, "seconds"]]
    title = "Every measure on each data set"
    return Table(name, caption, shown, spread=spread[board.other_metrics], title=title)


def _means(board: Board, comparison: Comparison) -> Table:
    scores = complete(board.scores(board.metric))[0]
    means = scores.mean().round(DECIMALS).dropna().sort_values(ascending=False, kind="stable")
    others = board.means[board.means.block.isin(scores.index)].groupby("method")
    table = means.to_frame(board.metric).join(others[["auroc", "seconds"]].mean())
    table.insert(2, "mean_rank", comparison.ranks)
    metrics, cells = [board.metric, "auroc"], board.cells[board.cells.block.isin(scores.index)]
    chance = f", where chance is {number(board.chance[scores.index].mean())}" if len(scores) else ""
    caption = f"Means over {counted(len(scores), 'block')}{chance}. {SECONDS}"
    return Table(
        f"leaderboard-{board.name}",
        caption + UNTIMED * bool(table.seconds.isna().any()) + board.scope,
        labelled(table, "method"),
        best_down=metrics,
        spread=repeat_spread(cells, ["method"], metrics).reindex(table.index),
        title=f"{board.title}: mean scores",
    )


def _gains(scores: pd.DataFrame, method: str, name: str) -> Table:
    """Pairs keep the blocks that the ranks leave out for a third method's gaps."""
    others = scores.drop(columns=method)
    tests = paired_tests({other: (scores[method], others[other]) for other in others})
    tests = tests.drop(columns="better").sort_values("gain", kind="stable")
    caption = (
        f"The gain of {method} in average precision over each other method, on the blocks that "
        "both have, with two-sided Wilcoxon tests corrected for false discovery. No p is "
        "given if all blocks tie."
    )
    table = tests.rename(columns={"first": method, "second": "other"})
    return Table(
        name,
        caption,
        labelled(table, "method"),
        {"gain": "+.3f"},
        title=f"{method} against each other method",
    )
