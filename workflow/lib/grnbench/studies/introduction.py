"""The paragraph that says what a run's data are."""

from collections.abc import Iterable

import pandas as pd

from grnbench.data.errors import counted
from grnbench.studies.run import Run

MOST_NAMES = 8


def data_paragraph(run: Run) -> str:
    datasets, structures = run.all_rows("datasets"), run.read("structures")
    parts = []
    if not datasets.empty:
        groups = datasets.groupby(datasets.simulated.astype(bool), sort=False)
        parts += [_expression(run, rows, bool(simulated)) for simulated, rows in groups]
    if not structures.empty:
        names = structures.dataset.unique()
        parts.append(
            f"{counted(len(names), 'known network')} for structure learning{_named(names)}, with "
            f"{_span(structures.samples)} samples{_repeats(structures)}"
        )
    return f"The data: {'; '.join(parts)}." if parts else ""


def _expression(run: Run, rows: pd.DataFrame, simulated: bool) -> str:
    names = rows.dataset.unique()
    kinds = run.kinds[names].value_counts(sort=False)
    which = _named(names)
    if not which and kinds.sum() == len(names):
        which = f" ({', '.join(f'{count} {kind}' for kind, count in kinds.items())})"
    levels = "".join(
        f", at {axis} {', '.join(f'{level:g}' for level in sorted(rows[axis].unique()))}"
        for axis in ("noise", "dropout")
        if rows[axis].any()
    )
    return (
        f"{counted(len(names), 'expression data set')} "
        f"{'simulated for this run' if simulated else 'read from files'}{which}, with "
        f"{_span(rows.genes)} genes and {_span(rows.samples)} samples{levels}{_repeats(rows)}"
    )


def _named(names: Iterable[str]) -> str:
    names = list(names)
    return f" ({', '.join(names)})" if len(names) <= MOST_NAMES else ""


def _span(values: pd.Series) -> str:
    return " to ".join(dict.fromkeys(f"{value:,.0f}" for value in (values.min(), values.max())))


def _repeats(rows: pd.DataFrame) -> str:
    counts = rows.groupby("dataset").repeat.nunique()
    return f", in {_span(counts)} repeats" if counts.max() > 1 else ""
