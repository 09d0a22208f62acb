"""Contingency tables: the samples are split once, and many variables are counted in the cells."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

from grnbench.data.table import DiscreteTable
from grnbench.numerics.arrays import Floats, Indices, Offsets
from grnbench.numerics.bits import Bits, empty_sets, has, pack, popcount, state_bits
from grnbench.numerics.information import information_of_bits
from grnbench.numerics.kernels import inline, subroutine

ZERO: Any = np.int64(0)
"""For a kernel's arguments: a literal 0 would make numba compile the callee a second time."""
NO_VARIABLE = -1
"""Stands for a variable with one state, where no further variable is wanted."""
TESTS, SCORES = range(2)
_work: ContextVar[Offsets] = ContextVar("work")


class Samples(NamedTuple):
    """A table in the two forms that are counted on."""

    codes: Indices
    bits: Bits
    first: Offsets
    intervened: Bits
    """For each variable, the samples in which it was set."""
    work: Offsets
    """How many `TESTS` were made on it and `SCORES` of families computed. Exact on one thread."""


class Cells(NamedTuple):
    """Room for a split of the samples into its non-empty cells. Each thread needs its own.

    A few cells are kept as bit sets. Many are quicker to count through a label on each sample.
    """

    bits: Bits
    labels: Indices
    sizes: Indices
    strata: Indices
    """Ascending, and equal for the cells that differ only in the last variable of the split."""
    counts: Indices
    """The latest table: a row per cell and a column per state, flattened."""


def prepare(table: DiscreteTable) -> Samples:
    codes = np.require(table.codes, np.int32, ["C", "W"])
    intervened = empty_sets(*codes.shape) if table.intervened is None else pack(table.intervened)
    return Samples(codes, *state_bits(codes), intervened, _work.get(np.zeros(2, np.int64)))


@contextmanager
def counted_work() -> Iterator[Offsets]:
    """Sum `Samples.work` over the tables that are prepared in the block."""
    token = _work.set(work := np.zeros(2, np.int64))
    try:
        yield work
    finally:
        _work.reset(token)


def regulator_information(samples: Samples, regulators: Indices, threads: int = 1) -> Floats:
    """The mutual information of each regulator with each variable. A pair counts as one test."""
    count, sample_count = samples.codes.shape
    samples.work[TESTS] += len(regulators) * (2 * count - len(regulators) - 1) // 2
    rows = None if len(regulators) == count else regulators
    return information_of_bits(samples.bits, samples.first, sample_count, rows, threads)


def allocate_cells(samples: Samples) -> Cells:
    sample_count, words = samples.codes.shape[1], samples.bits.shape[1]
    break_even = 1 + int(0.6 * sample_count / (words / 4 + 10))
    return Cells(
        np.empty((2, break_even, words), dtype=np.uint64),
        np.empty(sample_count, dtype=np.int32),
        np.empty(sample_count + 1, dtype=np.int32),
        np.empty(sample_count + 1, dtype=np.int32),
        np.empty(sample_count * np.diff(samples.first).max(initial=1), dtype=np.int32),
    )


@inline
def state_count(first: Offsets, variable: int) -> int:
    return 1 if variable == NO_VARIABLE else first[variable + 1] - first[variable]


@subroutine
def split(samples: Samples, cells: Cells, given: Offsets, last: int) -> tuple[int, bool]:
    """Split by `given` and then by `last`. Returns the number of cells, and if they have labels.

    The samples in which `last` was set are left out.
    """
    bits, first, sizes, strata = samples.bits, samples.first, cells.sizes, cells.strata
    before, after = cells.bits[len(given) & 1 ^ 1], cells.bits[len(given) & 1]
    for word in range(bits.shape[1]):
        before[0, word] = ~samples.intervened[last, word]
    count = 1
    for step in range(len(given) + 1):
        variable, made = given[step] if step < len(given) else last, 0
        for cell in range(count):
            for state in range(first[variable], first[variable + 1]):
                if made == len(after):
                    return _split_by_labels(samples, cells, given, last), True
                size = 0
                for word in range(bits.shape[1]):
                    both = before[cell, word] & bits[state, word]
                    after[made, word] = both
                    size += popcount(both)
                sizes[made], strata[made] = size, cell
                made += size > 0
        before, after, count = after, before, made
    return count, False


@subroutine
def _split_by_labels(samples: Samples, cells: Cells, given: Offsets, last: int) -> int:
    labels, counts = cells.labels, cells.counts
    left_out = 0
    for word in range(samples.intervened.shape[1]):
        left_out += popcount(samples.intervened[last, word])
    for sample in range(len(labels)):
        labels[sample] = left_out > 0 and has(samples.intervened, last, sample)
    count = 2 if left_out else 1
    for step in range(len(given) + 1):
        variable = given[step] if step < len(given) else last
        codes, width = samples.codes[variable], state_count(samples.first, variable)
        for sample in range(len(labels)):
            labels[sample] = labels[sample] * width + codes[sample]
        count *= width
        if step + 1 < len(given) and count * 8 < len(labels):
            continue  # closing the gaps between labels can wait
        for label in range(count):
            counts[label] = 0
        for sample in range(len(labels)):
            counts[np.uint32(labels[sample])] += 1
        made = 0
        for label in range(count):
            cells.sizes[made], cells.strata[made] = counts[label], label // width
            counts[label], made = made, made + (counts[label] > 0)
        for sample in range(len(labels)):
            labels[sample] = counts[np.uint32(labels[sample])]
        count = made
    while left_out:  # their cells come last
        count -= 1
        left_out -= cells.sizes[count]
    return count


@inline
def tabulate(samples: Samples, cells: Cells, count: int, labelled: bool, variable: int) -> int:
    """Count a variable's states in each cell of the latest split. Returns the number of states."""
    width, counts = state_count(samples.first, variable), cells.counts
    if labelled and width > 1:
        codes, labels = samples.codes, cells.labels
        for entry in range(count * width):
            counts[entry] = 0
        for sample in range(len(labels)):
            counts[np.uint32(labels[sample] * width + codes[variable, sample])] += 1
        return width
    bits, cell_bits, first = samples.bits, cells.bits, samples.first[variable]
    for cell in range(count):
        rest = np.int64(cells.sizes[cell])
        for state in range(width - 1):
            size = 0
            for word in range(bits.shape[1]):
                size += popcount(cell_bits[0, cell, word] & bits[np.uint64(first + state), word])
            counts[cell * width + state] = size
            rest -= size
        counts[cell * width + width - 1] = rest
    return width
