"""Accuracy against each option that was swept."""

from functools import partial

import numpy as np
import pandas as pd

from grnbench.evaluation.statistics import complete
from grnbench.report.document import Figure, Item, Section, Table, labelled, slug
from grnbench.report.formats import heading
from grnbench.report.plots import Panel, band_note, columns_for, line_panels
from grnbench.studies.boards import Board, all_boards
from grnbench.studies.findings import Contest
from grnbench.studies.run import Run

LOG_RANGE = 20  # values that span more than this factor get a logarithmic axis


def sweep_sections(run: Run) -> list[Section]:
    if run.sweeps.empty:
        return []
    items: list[Item] = []
    for board in all_boards(run):
        sweeps = run.sweeps[run.sweeps.kind == board.kind]
        for family, rows in sweeps.groupby("family", sort=False):
            if rows.method.isin(board.at_largest_size.methods).any():
                values = rows.pivot(index="method", columns="option", values="value")
                values = values.loc[rows.method.unique(), rows.option.unique()]
                items += _items(board.at_largest_size, str(family), values)
    return [Section("Swept options", items)] if items else []


def _items(board: Board, family: str, values: pd.DataFrame) -> list[Item]:
    """`values` has a row per variant and a column per option."""
    scores = board.scores(board.metric).reindex(columns=values.index).dropna(how="all")
    if scores.empty:
        return []
    spread, label = board.spread.reindex_like(scores), heading(board.metric)
    name = f"sweep-{board.name}-{slug(family)}"
    items: list[Item] = [
        f"{board.title}. In every other table and test, "
        f"{board.run.variant_note(board.kind, family)} {_best_variant(scores, board.metric)}"
    ]
    for option in values:
        lines = [_line_name(family, row.drop(option)) for _, row in values.iterrows()]
        numbers = pd.to_numeric(values[option], errors="coerce")
        places = numbers if np.isfinite(numbers).all() else values[option]
        points = pd.MultiIndex.from_arrays([places, lines])
        panels = [
            Panel(
                block, label, _curves(scores.loc[block], points), _curves(spread.loc[block], points)
            )
            for block in scores.index
        ]
        is_wide = places is numbers and 0 < LOG_RANGE * numbers.min() < numbers.max()
        title = f"{family} at each {option}"
        caption = f"{board.title}: {label} of {title}, as a mean over repeats.{board.note}"
        draw = partial(
            line_panels, title, panels, option, columns_for(panels), log_x=is_wide, from_zero=True
        )
        items.append(
            Figure(f"{name}-{slug(option)}", caption + band_note(panels), draw, title=title)
        )
    caption = f"{board.title}: {label} of each variant of {family}, as a mean over repeats."
    frame, title = labelled(scores.T, "method"), f"The variants of {family}"
    return [*items, Table(name, caption + board.note, frame, spread=spread.T, title=title)]


def _line_name(family: str, other_options: pd.Series) -> str:
    return ", ".join(f"{option}={value}" for option, value in other_options.items()) or family


def _curves(by_variant: pd.Series, points: pd.MultiIndex) -> pd.DataFrame:
    """The option's values by lines, both in the configuration's order."""
    table = by_variant.set_axis(points).groupby(level=[0, 1]).mean().unstack()
    return table.reindex(index=points.unique(0), columns=points.unique(1))


def _best_variant(scores: pd.DataFrame, metric: str) -> str:
    contest, missing = Contest(scores, metric, "variant"), complete(scores)[1]
    if len(contest.methods) < 2:
        return missing
    return (
        f"{contest.finding} A variant that is chosen by these test scores will "
        f"look better here than on new data. {missing}"
    ).strip()
