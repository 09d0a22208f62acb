"""Observations for structure learning: a column for each variable, of states or of numbers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from grnbench.data.errors import UserError, examples
from grnbench.data.genes import repeated_names
from grnbench.io.cells import Factor, is_gap, is_number
from grnbench.io.names import damaged_names, lookalikes
from grnbench.io.reader import Reader
from grnbench.io.sources import Source, open_table
from grnbench.io.table import Table
from grnbench.numerics.arrays import Floats, Mask

FEW_STATES, MAX_STATES = 20, 100
ALWAYS_STATES = 3
"""So few values are never taken for labels or for a measurement with a word in it."""


class Variable(NamedTuple):
    name: str
    values: np.ndarray
    """Floats, or an integer for each word."""
    gaps: Mask
    words: Sequence[str] = ()

    def take(self, rows: Mask | slice) -> "Variable":
        return self._replace(values=self.values[rows], gaps=self.gaps[rows])


def read_observations(source: Source, reader: Reader, text: str | None = None) -> list[Variable]:
    """Among words, `NA` and `None` are states and a blank is a gap. Among numbers, all are gaps.

    The column headed `text` comes last, as words that are not checked and have no gaps.
    """
    table = open_table(source, "observations", reader)
    table.check_size()
    table.set_header(_header(table))
    first = int(table.has_labels or not table.headings[0])  # row labels, as R and pandas write them
    damaged = damaged_names(table.headings[first:], table.name, reader)
    if repeated := repeated_names(table.headings[first:]):
        raise table.error(f"several columns are called {examples(repeated)}. Rename them.")
    if text not in (None, *table.headings):
        raise table.error(f"it has no column {text!r}. Its columns are {examples(table.headings)}.")
    used = [
        column
        for column in range(first, table.width)
        if table.given.get(column) != "ignore" and table.headings[column] not in {*damaged, text}
    ]
    if len(used) < 2 or not table.columns[0]:
        raise table.error("it needs a header, at least two columns, and rows below them.")
    variables = _read(table, used)
    rows = slice(int(_starts_with_state_counts(table, variables)), None)
    if text is not None:
        words, codes = table.read([table.headings.index(text)]).texts[0]
        variables.append(Variable(text, codes, np.zeros(len(codes), dtype=bool), words))
    return _complete(table, [variable.take(rows) for variable in variables])


def _header(table: Table) -> list[str]:
    first, *below = table.head
    repeats = all(cell in column for cell, *column in zip(*table.head, strict=True))
    numeric = all(map(is_number, first)) and not all(map(str.isdecimal, first))
    if table.has_header or table.short_header or not (numeric or (below and repeats)):
        return first
    if table.comment:
        return table.comment
    raise table.error(f"its first row ({examples(first)}) looks like data. Add a header of names.")


def _read(table: Table, used: list[int]) -> list[Variable]:
    def is_numeric(column: int, cells: list[str]) -> bool:
        filled = [cell for cell in cells if not is_gap(cell)]
        return bool(filled) and all(map(is_number, filled)) and column not in table.categorical

    numeric, read = [at for at in used if is_numeric(at, table.columns[at])], None
    with suppress(UserError):  # a word further down may make a column one of states
        read = table.read([at for at in used if at not in numeric], numeric)
    if read is None:
        cells = dict(zip(used, table.read(used).texts, strict=True))
        numeric = [at for at in used if is_numeric(at, cells[at].names)]
        read = table.read([at for at in used if at not in numeric], numeric)
    texts, numbers = iter(read.texts), iter(read.numbers.T)
    return [
        _numbers(table, at, next(numbers)) if at in numeric else _words(table, at, next(texts))
        for at in used
    ]


def _numbers(table: Table, column: int, values: Floats) -> Variable:
    if (infinite := np.isinf(values)).any():
        raise table.error(
            f"column {table.title(column)} is infinite in {table.place(int(infinite.argmax()))}. "
            "Give a finite value, or leave the cell empty."
        )
    present = values[~np.isnan(values)]
    counts_rows = len(present) > ALWAYS_STATES and np.ptp(present) == len(present) - 1
    if counts_rows and column not in table.given and (np.diff(np.sort(present)) == 1).all():
        raise table.error(
            f"column {table.title(column)} has a different value in every row, in steps of one, "
            f"so it seems to number the samples. Choose {table.advice(ignore=column)}."
        )
    return Variable(table.headings[column], values, np.isnan(values))


def _words(table: Table, column: int, cells: Factor) -> Variable:
    """Refuse a measurement with a word in it, and text too varied to be a set of states."""
    distinct, states = np.unique([*cells.names, ""], return_inverse=True)
    words, states = distinct[1:].tolist(), states[cells.codes]
    numbers, rows = [word for word in words if is_number(word)], int(np.count_nonzero(states))
    fractions = [number for number in numbers if not number.lstrip("+-").isdecimal()]
    is_measurement = len(numbers) > FEW_STATES or len(fractions) > ALWAYS_STATES
    if is_measurement and (stray := [word for word in words if not is_number(word)]):
        raise table.error(
            f"column {table.title(column)} holds measurements, but also {examples(stray)}. Write "
            "a number there, or leave the cell empty."
        )
    # Genotypes such as Aa and aa differ by nothing else.
    spelt = [word.rstrip(".") for word in words if len({*word.lower()} - {*"./"}) > 1]
    if not (column in table.given or column in table.categorical) and (alike := lookalikes(spelt)):
        found = examples(word for word in words if word.rstrip(".") in alike[0])
        raise table.error(
            f"column {table.title(column)} has {found}, which may be one state. "
            f"Spell them one way if so, or else choose {table.advice(keep=column)}."
        )
    labels = len(words) == rows > ALWAYS_STATES
    if labels or len(words) > min(MAX_STATES, max(FEW_STATES, rows // 2)):
        how_many = "a different value in every row" if labels else f"{len(words):,} values"
        raise table.error(
            f"column {table.title(column)} has {how_many} ({examples(words, 3)}), so it seems to "
            f"label the samples. Choose {table.advice(ignore=column)}, or group its values into "
            "a few states."
        )
    return Variable(table.headings[column], states, states == 0, ["", *words])


def _starts_with_state_counts(table: Table, variables: list[Variable]) -> bool:
    """Some programs put each variable's number of states in the first row, one above its last."""
    firsts = np.array([variable.values[0] for variable in variables])
    if any(variable.values.dtype.kind != "f" for variable in variables) or (firsts % 1).any():
        return False
    rest = [variable.take(slice(1, None)) for variable in variables]
    tops = np.array([each.values.max(initial=-1, where=~each.gaps) for each in rest])
    # A rare last state may be absent from the rows, but not in most columns.
    if len(rest[0].values) < 10 or (firsts <= tops).any() or np.median(firsts - tops) != 1:
        return False
    text = f"{table.name}: left out the first row, which gives each variable's number of states"
    table.reader.warn("left out", text)
    return True


def _complete(table: Table, variables: list[Variable]) -> list[Variable]:
    """Apply the policy for missing cells."""
    missing = table.reader.options.get("missing")
    if missing not in (None, "drop-samples", "state"):
        raise table.error(f"`missing` must be `drop-samples` or `state`, not {missing!r}.")
    gapped = [variable for variable in variables if variable.gaps.any()]
    if not gapped or missing == "state":
        return variables
    names = examples(variable.name for variable in gapped)
    if missing is None:
        raise table.error(
            f"Cells are missing in column {names}, the first in data row "
            f"{gapped[0].gaps.argmax() + 1:,}. Fill them in, or set `missing` (`--missing`) to "
            "`drop-samples`, or to `state` to treat a gap as one more state. If pandas read the "
            "table, `keep_default_na=False` keeps a state called NA or None."
        )
    rows = ~np.any([variable.gaps for variable in gapped], axis=0)
    if not rows.any():
        raise table.error(f"no row is complete. Cells are missing in column {names}.")
    text = f"Left out {np.count_nonzero(~rows):,} rows for missing cells in {names}"
    table.reader.warn("left out", text)
    return [variable.take(rows) for variable in variables]
