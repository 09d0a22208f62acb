"""Tables as text for people, for spreadsheets and for LaTeX. In each, a name stays a name."""

import csv
import html
import io
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from tabulate import simple_separated_format, tabulate

from grnbench.evaluation.metrics import METRICS
from grnbench.report.document import Table

MISSING = "n/a"
_PLAIN = (
    "mean_rank critical_difference chi_square candidate_rule threshold_kind cells_without_edges "
    "standard_deviation total_seconds edges_kept true_edges_kept effect_size"
)
HEADINGS = {
    "dataset": "data set",
    "block": "data set",
    "p_value": "p",
    "p_adjusted": "p (FDR)",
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
    "noise": "g",
    "dropout": "g",
    "threshold": "g",
    "p_value": ".2g",
    "p_adjusted": ".2g",
} | {
    **dict.fromkeys(["mean_rank", "critical_difference", "chi_square"], ".2f"),
    **dict.fromkeys(["peak_mb", "signed_edges"], ",.0f"),
}
LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: "{" + sign + "}" for sign in "[]*"}  # after \\ they would be read as its arguments
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "±": r"$\pm$",
        "−": "$-$",
        "†": r"\dag{}",
        "‡": r"\ddag{}",
        "α": r"$\alpha$",
        "θ": r"$\theta$",
    }
)
PROSE = 60  # characters; a column with longer cells wraps


@dataclass(frozen=True)
class Cell:
    text: str
    number: float | None
    bold: bool


@dataclass(frozen=True)
class Column:
    heading: str
    numeric: bool
    cells: list[Cell]

    @property
    def width(self) -> int:
        return max([len(self.heading), *(len(cell.text) for cell in self.cells)])

    @property
    def prose(self) -> bool:
        return self.width > PROSE


def heading(name: str) -> str:
    return HEADINGS.get(name, name)


def columns(table: Table) -> list[Column]:
    """The table as a reader sees it, in whichever format."""
    frame, shown = table.frame, []
    numbers = frame.select_dtypes("number")
    row_best = numbers.loc[:, numbers.columns.isin(table.best_across)].max(axis=1)
    for name, values in frame.items():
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
        shown.append(Column(heading(str(name)), numeric, cells))
    return shown


def _marked(cell: Cell, mark: str) -> Cell:
    return cell if cell.number is None else replace(cell, text=cell.text + mark)


def _is_best(name: str, values: pd.Series) -> pd.Series:
    if name in METRICS and METRICS[name].best == "lowest":
        return values == values.min()
    return (values == values.max()) & (values > 0)


def rows(shown: list[Column]) -> list[tuple[Cell, ...]]:
    return list(zip(*(column.cells for column in shown), strict=True))


def _cell(value: Any, spread: float, bold: bool, spec: str | None) -> Cell:
    if isinstance(value, str):
        return Cell(" ".join(value.splitlines()), None, False)
    if pd.isna(value):
        return Cell(MISSING, None, False)
    if isinstance(value, bool | np.bool_):
        return Cell("yes" if value else "no", None, False)
    default = ",d" if isinstance(value, int | np.integer) else ".2g" if 0 < value < 5e-4 else ",.3f"
    after = "" if pd.isna(spread) else f" ± {spread:{spec or ',.3f'}}"
    return Cell(format(value, spec or default) + after, float(value), bool(bold))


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


def _laid_out(shown: list[Column], style: Any, escape: Callable[[str], str], bold: str) -> str:
    """Cells are escaped here, since tabulate leaves Markdown and some of LaTeX's signs active."""
    return tabulate(
        [[bold % escape(c.text) if c.bold else escape(c.text) for c in row] for row in rows(shown)],
        [escape(column.heading) for column in shown],
        style,
        disable_numparse=True,
        colalign=["right" if column.numeric else "left" for column in shown],
    )


def as_markdown(table: Table) -> str:
    body = _laid_out(columns(table), "pipe", _markdown, "**%s**")
    return f"{_markdown(table.caption)}\n\n{body}\n"


def _markdown(text: str) -> str:
    return html.escape(re.sub(r"[\\`*_\[\]|$~]", r"\\\g<0>", text), quote=False)


def as_latex(table: Table) -> str:
    """A float, shrunk to the line if need be, or a `longtable` for prose and for many rows."""
    shown = columns(table)
    cells = _laid_out(shown, simple_separated_format(" & "), _latex, r"\textbf{%s}")
    head, *body = (line + r" \\" for line in cells.split("\n"))
    caption = rf"\caption{{{_latex(table.caption)}}}\label{{tab:{table.name}}}"
    top = [r"\toprule", head, r"\midrule"]
    wrapped = any(column.prose for column in shown)
    if wrapped or len(body) > 60:
        layout = _wrapped_layout(shown) if wrapped else _plain_layout(shown)
        lines = [
            r"% Needs \usepackage{array,booktabs,longtable}",
            rf"{{\footnotesize\begin{{longtable}}{{{layout}}}",
            *[caption + r" \\", *top, r"\endfirsthead", *top, r"\endhead", *body],
            r"\bottomrule\end{longtable}}",
        ]
    else:
        lines = [
            r"% Needs \usepackage{booktabs,graphicx}",
            rf"\begin{{table}}\centering{caption}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            *[rf"\begin{{tabular}}{{{_plain_layout(shown)}}}", *top, *body],
            r"\bottomrule\end{tabular}}\end{table}",
        ]
    return "\n".join(lines) + "\n"


def _plain_layout(shown: list[Column]) -> str:
    return "".join("r" if column.numeric else "l" for column in shown)


def _wrapped_layout(shown: list[Column]) -> str:
    widths = np.sqrt([column.width for column in shown])
    return "".join(
        rf">{{\raggedright\arraybackslash}}p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep}}"
        for share in 0.99 * widths / widths.sum()
    )


def _latex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", text.translate(LATEX))


WRITERS = {"tsv": as_tsv, "md": as_markdown, "tex": as_latex}
