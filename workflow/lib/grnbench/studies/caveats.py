"""What qualifies a score: data that informed the method, a published list, a run left out."""

from collections.abc import Collection

import pandas as pd

from grnbench.data.axes import HUB_CORRECTED, INFORMED, LEFT_OUT, PUBLISHED
from grnbench.data.errors import counted
from grnbench.evaluation.chance import beats_chance
from grnbench.report.digits import number
from grnbench.report.document import CONTROL, Item, Table
from grnbench.studies.boards import Board
from grnbench.studies.introduction import MOST_NAMES
from grnbench.studies.run import RANKING, Run

MARKS = {INFORMED: "†", PUBLISHED: "‡"}
MEANINGS = {
    INFORMED: "Data that informed the method's design count in this figure, so it is optimistic.",
    PUBLISHED: "Not run here: it scores a published edge list, which may have been cut short.",
}


def noted(board: Board, note: str) -> pd.DataFrame:
    """Blocks by methods: whether the note applies."""
    rows = board.run.noted(note).query("kind == @board.kind")
    networks = board.run.noted(note).query("kind == 'inference'")
    pairs = set(zip(rows.dataset, rows.method, strict=True))
    pairs |= {(row.dataset, f"{RANKING}+{row.method}{CONTROL}") for row in networks.itertuples()}
    datasets = board.cells.groupby("block", sort=False).dataset.first()
    return pd.DataFrame(
        {
            method: [(each, method.removesuffix(HUB_CORRECTED)) in pairs for each in datasets]
            for method in board.methods
        },
        datasets.index,
    )


def marks(board: Board, groups: pd.Series | None = None) -> pd.DataFrame:
    """Blocks, or groups of them, by methods: the signs that follow a score."""
    signs = []
    for note, sign in MARKS.items():
        applies = noted(board, note)
        applies = applies if groups is None else applies.groupby(groups).any()
        signs.append(applies.map({True: sign, False: ""}.get))
    return signs[0] + signs[1]


def legend(shown: pd.DataFrame) -> str:
    """The end of a caption, for the marks that a table has."""
    signs = "".join(shown.fillna("").to_numpy().ravel())
    return "".join(f" {sign} {MEANINGS[note]}" for note, sign in MARKS.items() if sign in signs)


def informed_sentence(run: Run, kind: str, datasets: Collection[str]) -> str:
    rows = run.noted(INFORMED)
    rows = rows[(rows.kind == kind) & rows.dataset.isin(datasets)]
    if rows.empty:
        return ""
    seen = rows.dataset.unique()
    which = ", ".join(seen) if len(seen) <= MOST_NAMES else f"{len(seen)} of the data sets"
    return (
        f"The design of {', '.join(rows.method.unique())} was informed by {which}, "
        "so those scores are optimistic."
    )


def left_out_sentence(run: Run, kind: str) -> str:
    rows = run.noted(LEFT_OUT)
    minutes = (rows.detail.astype(float) / 60)[rows.kind == kind].groupby(rows.method, sort=False)
    parts = [
        f"{method} on {counted(len(costs), 'data set')} ({number(costs.sum(), ',.1f')})"
        for method, costs in minutes
    ]
    return (
        f"Left out for their cost, with the estimated CPU minutes: {', '.join(parts)}."
        if parts
        else ""
    )


def left_out_table(run: Run) -> list[Item]:
    rows = run.noted(LEFT_OUT)
    frame = rows[["method", "dataset"]].assign(seconds=rows.detail.astype(float))
    caption, title = "The estimated CPU seconds of one run.", "What was left out for its cost"
    return (
        [] if rows.empty else [Table("left-out", caption, frame, {"seconds": ",.0f"}, title=title)]
    )


def at_chance(board: Board) -> list[str]:
    """The blocks on which no inference method beats chance."""
    if board.kind != "inference":
        return []
    sizes = board.cells.groupby("block")[["edges", "candidates"]].mean().round().astype(int)
    edges, candidates = sizes.edges, sizes.candidates
    return [
        str(block)
        for block, scores in board.scores("average_precision").dropna(how="all").iterrows()
        if not beats_chance(scores.max(), edges[block], candidates[block], scores.count())
    ]


def at_chance_sentence(blocks: Collection[str]) -> str:
    warning = (
        f"No method clearly beats chance on {', '.join(blocks)}: the order there means little."
    )
    return warning if blocks else ""
