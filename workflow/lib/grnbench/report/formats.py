"""Tables as text for people and for spreadsheets. In each, a name stays a name."""

import csv
import html
import io
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from tabulate import tabulate

from grnbench.data.axes import AXES
from grnbench.evaluation.metrics import METRICS
from grnbench.report.digits import number, p_text, usual_format
from grnbench.report.document import Table

MISSING = "n/a"
P_VALUE = "p"
_PLAIN = (
    "mean_rank critical_difference chi_square candidate_rule threshold_kind cells_without_edges "
    "standard_deviation total_seconds edges_kept true_edges_kept effect_size "
    "interquartile_range true_edges"
)
HEADINGS = {
    "dataset": "data set",
    "block": "data set",
    "p_value": "p",
    "p_adjusted": "corrected p",
    "datasets": "data sets",
    "best_threshold": "F at the best threshold",
    **{f"{name}_ratio": f"{METRICS[name].label} ratio" for name in ("f_score", "shd", "ushd")},
    "seconds_ratio": "time ratio",
    "gain_low": "95% from",
    "gain_high": "95% to",
    "peak_mb": "peak MB",
    "informed": "informed the design of",
    "best_control_f_score": "best control's F",
    "best_control_average_precision": "best control's average precision",
    **{name: metric.label for name, metric in METRICS.items()},
    **{name: name.replace("_", " ") for name in _PLAIN.split()},
}
FORMATS = {
    **dict.fromkeys(["noise", "dropout", "threshold"], "g"),
    **dict.fromkeys(["p_value", "p_adjusted"], P_VALUE),
    **dict.fromkeys(["mean_rank", "critical_difference", "chi_square"], ".2f"),
    **dict.fromkeys(["peak_mb", "signed_edges"], ",.0f"),
}
PROSE = 40  # characters; a column with longer cells wraps


@dataclass(frozen=True)
class Cell:
    text: str
    bold: bool


@dataclass(frozen=True)
class Column:
    heading: str
    numeric: bool
    cells: list[Cell]
    names_rows: bool
    """Whether it is needed to tell which row is which."""

    @cached_property
    def prose(self) -> bool:
        return any(len(cell.text) > PROSE for cell in self.cells)


def heading(name: str) -> str:
    return HEADINGS.get(name, name)


def columns(table: Table) -> list[Column]:
    """The table as a reader sees it, in whichever format."""
    frame, shown = table.frame, []
    numbers = frame.select_dtypes("number")
    row_best = numbers.loc[:, numbers.columns.isin(table.best_across)].max(axis=1)
    row_names = _row_names(frame)
    for place, (name, values) in enumerate(frame.items()):
        numeric = values.dtype.kind in "iuf"
        bold = np.zeros(len(values), dtype=bool)
        if numeric and name in table.best_across:
            bold = (values == row_best) & (values > 0)
        elif numeric and name in table.best_down:
            bold = _is_best(str(name), values)
        spec = table.formats.get(name, FORMATS.get(name))
        spread = np.full(len(values), np.nan)
        if numeric and table.spread is not None and name in table.spread:
            spread = table.spread[name].to_numpy()
        cells = [_cell(*parts, spec) for parts in zip(values, spread, bold, strict=True)]
        if numeric and table.marks is not None and name in table.marks:
            cells = list(map(_marked, cells, table.marks[name].fillna("")))
        shown.append(Column(heading(str(name)), numeric, cells, place in row_names))
    return shown


def _row_names(frame: pd.DataFrame) -> list[int]:
    """Of the labels that the rows start with, the places of those that tell them apart."""
    is_label = [name in AXES or each.dtype.kind not in "iuf" for name, each in frame.items()]
    places = list(range(max(1, [*is_label, False].index(False))))
    labels = frame.iloc[:, places].astype(str).to_numpy()

    def distinct(chosen: list[int]) -> int:
        return len(set(map(tuple, labels[:, chosen])))

    for place in places[::-1]:
        fewer = [each for each in places if each != place]
        if fewer and distinct(fewer) == distinct(places):
            places = fewer
    return places


def _marked(cell: Cell, mark: str) -> Cell:
    return cell if cell.text == MISSING else replace(cell, text=cell.text + mark)


def _is_best(name: str, values: pd.Series) -> pd.Series:
    if name in METRICS and METRICS[name].best == "lowest":
        return values == values.min()
    return (values == values.max()) & (values > 0)


def rows(shown: list[Column]) -> list[tuple[Cell, ...]]:
    return list(zip(*(column.cells for column in shown), strict=True))


def _cell(value: Any, spread: float, bold: bool, spec: str | None) -> Cell:
    if isinstance(value, str):
        return Cell(" ".join(value.splitlines()), False)
    if pd.isna(value):
        return Cell(MISSING, False)
    if isinstance(value, bool | np.bool_):
        return Cell("yes" if value else "no", False)
    if spec == P_VALUE:
        return Cell(p_text(value), False)
    spec = spec or (",d" if isinstance(value, int | np.integer) else usual_format(value))
    after = "" if pd.isna(spread) else f" ± {number(spread, None if spec == ',d' else spec)}"
    return Cell(number(value, spec) + after, bool(bold))


def as_tsv(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in [table.frame.columns, *table.frame.itertuples(index=False, name=None)]:
        writer.writerow(map(_spreadsheet_field, row))
    return text.getvalue()


def _spreadsheet_field(value: Any) -> Any:
    if isinstance(value, str):
        # What a spreadsheet would take for a formula, a number or a date.
        misread = re.match(r"\s*[=+@-]|\d[\d.,/:%eE+-]*$|\d\d?-[A-Za-z]{3}$", value)
        return "'" + value if misread else value
    if pd.isna(value):
        return ""
    return f"{value:.6g}" if isinstance(value, float) else value


def as_markdown(table: Table) -> str:
    """Cells are escaped here, since tabulate leaves Markdown's signs active."""
    shown = columns(table)
    cells = [
        [f"**{_markdown(cell.text)}**" if cell.bold else _markdown(cell.text) for cell in row]
        for row in rows(shown)
    ]
    body = tabulate(
        cells,
        [_markdown(column.heading) for column in shown],
        "pipe",
        disable_numparse=True,
        colalign=["right" if column.numeric else "left" for column in shown],
    )
    return f"{_markdown(f'{table.heading}. {table.caption}')}\n\n{body}\n"


def _markdown(text: str) -> str:
    return html.escape(re.sub(r"[\\`*_\[\]|$~]", r"\\\g<0>", text), quote=False)
