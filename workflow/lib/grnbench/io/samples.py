"""The sample table: any columns about the samples, matched with them by name."""

import re
from typing import Any

import numpy as np

from grnbench.data.errors import UserError, counted, examples
from grnbench.data.expression import Design, SampleTable
from grnbench.data.genes import positions, repeated_names
from grnbench.io.cells import Factor, count_up, is_gap, is_number
from grnbench.io.design import DESIGN_ROLES, as_texts, design_of, time_series
from grnbench.io.expression import Levels
from grnbench.io.headings import NAMES, role_of
from grnbench.io.reader import Reader
from grnbench.io.sources import Source, factor_of, open_table
from grnbench.io.table import Table

NAME_COLUMN = "sample"
_ROLES = (*DESIGN_ROLES, "pseudotime", "previous sample", "time step")
_NUMERIC = ("time", "pseudotime", "time step")
_PLAIN_NUMBER = re.compile(r"(?!0\d|\d{16})[^,−]*")
"""Other numbers are identifiers, such as 007, or lists."""


def read_samples(
    source: Source | None, levels: Levels, reader: Reader
) -> tuple[SampleTable, Design | None]:
    """All that is known of the samples that are kept, and what the built-in methods use of it.

    A file's columns stand beside those of AnnData's `obs`, and replace any of the same name.
    """
    columns = {NAME_COLUMN: np.array(levels.samples)} if levels.samples else {}
    if levels.described is not None:
        columns |= {str(key): _of_series(cells) for key, cells in levels.described.items()}
    # Whatever `obs` holds, it stops nothing: a column that does not fit its role has none.
    roles = {name: role for name in columns if (role := _fitting_role(name, columns[name], levels))}
    if source is not None:
        table = open_table(source, "samples", reader)
        read = _read_table(table, levels)
        columns |= read
        roles = {name: role for name in read if (role := role_of(name, _ROLES))} or roles
    roles = _with_given_roles(roles, columns, reader)
    columns = {name: cells[levels.kept] for name, cells in columns.items()}
    if others := [name for name in columns if name != NAME_COLUMN]:
        found = (f"{name!r} ({roles[name]})" if name in roles else repr(name) for name in others)
        reader.note("sample table", ", ".join(found))
    return columns, design_of(columns, roles, tuple(levels.genes), reader)


def _with_given_roles(
    roles: dict[str, str], columns: dict[str, np.ndarray], reader: Reader
) -> dict[str, str]:
    """`columns` overrules the headings. Methods know a pseudotime by its name, so it gets one."""
    names, roles = list(columns), dict(roles)
    for at, role in reader.given_roles("samples", names).items():
        name = names[at]
        if role in _NUMERIC and columns[name].dtype.kind != "f":
            raise UserError(f"The sample table's {name!r} holds words, so it is no {role}.")
        if role == "ignore":
            roles.pop(name, None)
            del columns[name]
        elif role == "pseudotime" and not role_of(name, (role,)):
            roles.pop(name, None)
            columns[f"pseudotime of {name}"] = columns[name]
        elif role != "sample":
            roles.pop(name, None)  # and first, since only the first time counts
            roles = {name: "experiment" if role == "batch" else role} | roles
    return roles


def _typed(column: Factor) -> np.ndarray:
    """Numbers, with NaN for a gap; or text, with "" for one."""
    cells = ["" if is_gap(name) else name for name in column.names]
    if all(is_number(cell) and _PLAIN_NUMBER.fullmatch(cell) for cell in cells if cell):
        numbers = np.array([float(cell or "nan") for cell in cells])
        fractions = numbers[np.isfinite(numbers) & (numbers != np.rint(numbers))]
        if len(np.unique(fractions)) == len(fractions):  # clusters 1.1 and 1.10 are two
            return numbers[column.codes]
    return np.array(cells)[column.codes]


def _of_series(cells: Any) -> np.ndarray:
    is_numeric = cells.dtype.kind in "fiu"
    return cells.to_numpy(np.float64, na_value=np.nan) if is_numeric else _typed(factor_of(cells))


def _fitting_role(name: str, cells: np.ndarray, levels: Levels) -> str | None:
    role = role_of(name, _ROLES)
    if role in ("deleted", "overexpressed"):
        return None if {*as_texts(cells)}.isdisjoint(levels.genes) else role
    return role if role not in _NUMERIC or cells.dtype.kind == "f" else None


def _read_table(table: Table, levels: Levels) -> dict[str, np.ndarray]:
    """Each column by its heading, with a row for every sample of the expression's source."""
    is_headed = any(role_of(cell, (*_ROLES, *NAMES)) for cell in table.head[0])
    table.set_header(table.head[0] if is_headed or not table.comment else table.comment)
    roles, names = table.roles((*_ROLES, *NAMES)), [name or NAME_COLUMN for name in table.headings]
    if repeated := repeated_names(
        n for n, role in zip(names, roles, strict=True) if role != "ignore"
    ):
        raise table.error(f"several columns are called {examples(repeated)}. Rename them.")
    numeric = [at for at, role in enumerate(roles) if role in _NUMERIC]
    others = [at for at, role in enumerate(roles) if role not in (*_NUMERIC, "ignore")]
    factors, numbers = table.read(others, numeric)
    texts = dict(zip(others, factors, strict=True))
    typed = dict(zip(others + numeric, [*map(_typed, factors), *numbers.T], strict=True))
    columns = {names[at]: typed[at] for at in sorted(typed)}

    # The Inferelator repeats the whole row of a sample at which two series start.
    distinct = len(
        {*zip(*(each.codes for each in factors), *np.nan_to_num(numbers).T, strict=True)}
    )
    samples = levels.samples or []
    naming = _naming_column(table, texts, roles, samples, distinct) if samples else None
    if naming is None:
        _check_length(table, len(numbers), levels)
        return columns
    labels = texts[naming].cells()
    columns[names[naming]] = np.array(labels)
    if "previous sample" in roles and "time step" in roles:
        previous, steps = texts[roles.index("previous sample")], typed[roles.index("time step")]
        columns = time_series(labels, previous.cells(), steps) | columns
    rows = slice(None) if labels == samples else positions(samples, tuple(labels))
    return {name: cells[rows] for name, cells in columns.items()}


def _naming_column(
    table: Table, texts: dict[int, Factor], roles: list[str | None], samples: list[str], rows: int
) -> int | None:
    """The column that has all the samples' names. One that has other names stops the reading."""
    headed = [at for at in texts if roles[at] in NAMES or not table.headings[at]]
    free = [at for at in texts if not roles[at] and at not in headed]
    worded = [at for at in free if not all(map(is_number, texts[at].names))]
    # Where samples go by 1, 2, 3, a dose or a rank may hold those numbers by chance.
    are_counted = count_up(sorted(samples, key=lambda sample: (len(sample), sample)))
    shared = {
        at: len({*samples} & {*texts[at].names})
        for at in headed + (worded if are_counted else free)
    }
    for column in shared:
        is_complete = shared[column] == len({*samples}) and len(texts[column].names) == rows
        if is_complete or texts[column].cells() == samples:
            table.reader.note("sample table", f"{table.name}: matched by {table.title(column)}")
            return column
    for column in sorted(shared, key=shared.__getitem__, reverse=True):
        names = texts[column].names
        all_differ = column in worded and len(names) == rows > 3
        if (column in headed or all_differ or 2 * shared[column] > len(samples)) and not count_up(
            names
        ):
            absent = sorted({*samples} - {*names})
            problem = f"has no row for {examples(absent)}" if absent else "repeats a name"
            raise table.error(
                f"{table.title(column)} names the samples {examples(names)}, and {problem}. Give "
                f"it one row for each sample. If its rows are in the samples' order "
                f"whatever it calls them, choose {table.advice(ignore=column)}."
            )
    return None


def _check_length(table: Table, count: int, levels: Levels) -> None:
    """Without names on one side, rows can only go in order."""
    if count != len(levels.kept):
        raise table.error(
            f"it has {counted(count, 'row')} for the {len(levels.kept):,} samples of "
            f"{levels.name}. Give it one row for each, in the same order."
        )
    reason = f"as {'it' if levels.samples else 'the expression'} names no samples"
    table.reader.note("sample table", f"{table.name}: matched in order, {reason}")
