"""From a user's table or an expression matrix to discrete states."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy

from grnbench.data.errors import UserError, examples, remarks
from grnbench.data.expression import Expression
from grnbench.data.table import DiscreteTable
from grnbench.io.observations import FEW_STATES, MAX_STATES, Variable
from grnbench.numerics.arrays import Floats, Indices, Offsets
from grnbench.numerics.kernels import kernel

LEVELS = 3
NEVER_COUNTS = 5
"""So few whole numbers are states, however rare some are."""
RARE = 5
MIN_ENTROPY_SHARE = 0.8
"""Levels by value must have this share of the entropy that levels by rank have."""


def to_table(columns: Sequence[Variable], levels: int = LEVELS) -> DiscreteTable:
    """Words are states, a gap is one more, and measurements are cut.

    Whole numbers are states too, if they are few and unlike counts.
    """
    if not 2 <= levels <= MAX_STATES:
        raise UserError(f"`levels` must be between 2 and {MAX_STATES}, not {levels}.")
    codes, measured = np.zeros((len(columns), len(columns[0].gaps)), dtype=np.int32), []
    for column, coded in zip(columns, codes, strict=True):
        distinct, states = np.unique(column.values[~column.gaps], return_inverse=True)
        if _needs_cutting(distinct, np.bincount(states), levels):
            states[:] = cut(distinct[states], levels)
            measured.append(column.name)
        coded[~column.gaps] = states + 1  # 0 is the state of a missing cell
    table = DiscreteTable.from_columns([column.name for column in columns], codes)
    if measured:
        remarks.info(f"Cut into {levels} levels by k-means: {examples(sorted(measured))}.")
    if constant := sorted(set(table.variables) - set(table.varying().variables)):
        remarks.warning(f"Constant, and so without edges: {examples(constant)}.")
    return table


def is_measurement(column: Variable, levels: int) -> bool:
    return _needs_cutting(*np.unique(column.values[~column.gaps], return_counts=True), levels)


def _needs_cutting(distinct: np.ndarray, sizes: Offsets, levels: int) -> bool:
    """A few whole numbers are codes for states, unless they thin out at the top as counts do."""
    if distinct.dtype.kind != "f" or len(distinct) <= levels:
        return False
    few = len(distinct) <= min(FEW_STATES, sizes.sum() // 2)
    are_counts = len(distinct) > NEVER_COUNTS and sizes[-1] < min(RARE, sizes.mean() / 3)
    return bool(are_counts or not few or (distinct % 1).any())


def expression_table(expression: Expression, levels: int = LEVELS) -> DiscreteTable:
    """Cut every gene into levels."""
    columns = [cut(column, levels) for column in expression.values.T]
    table = DiscreteTable.from_columns(expression.genes, columns)
    return replace(table, regulators=expression.regulators)


def cut(values: Floats, levels: int = LEVELS) -> Indices:
    """Levels numbered upwards, by k-means on the values or else on their ranks.

    The values show where the natural gaps are. But outliers and long tails take levels for
    themselves and leave most samples in one, which cannot happen to ranks. Ranks become normal
    scores, so that a skewed variable is cut about where its well-behaved neighbours are.

    >>> cut(np.array([1, 2, 3, 4, 5, 6, 7, 8, 300, 1000.0])).tolist()
    [0, 0, 0, 1, 1, 1, 1, 2, 2, 2]
    """
    distinct, states, sizes = np.unique(values, return_inverse=True, return_counts=True)
    if len(distinct) <= levels:
        return states.astype(np.int32)
    by_value = k_means(distinct, sizes, levels)
    normal_scores = scipy.special.ndtri((np.cumsum(sizes) - sizes / 2) / len(values))
    by_rank = k_means(normal_scores, sizes, levels)
    keeps_enough = _entropy(by_value, sizes) >= MIN_ENTROPY_SHARE * _entropy(by_rank, sizes)
    return (by_value if keeps_enough else by_rank)[states]


def k_means(points: Floats, sizes: Offsets, levels: int) -> Indices:
    """The optimal clusters of ascending points, each of which counts `sizes` times."""
    scaled = points / np.abs(points).max()
    scaled -= scaled[len(scaled) // 2]
    totals = np.concatenate([[0.0], np.cumsum(scaled * sizes)])
    starts = _cluster_starts(np.concatenate([[0], np.cumsum(sizes)]), totals, levels)
    return np.searchsorted(starts, np.arange(len(points)), side="right").astype(np.int32)


def _entropy(clusters: Indices, sizes: Offsets) -> float:
    shares = np.bincount(clusters, sizes) / sizes.sum()
    return float(-shares @ np.log(shares))


@kernel
def _cluster_starts(sizes: Offsets, totals: Floats, levels: int) -> Offsets:
    """Dynamic programming on running sums. The best last cut rises with the end of the range."""
    count = len(sizes) - 1
    fit, cuts = np.zeros((levels, count + 1)), np.zeros((levels, count + 1), np.int64)
    widest = 1
    for end in range(1, count + 1):
        fit[0, end] = totals[end] ** 2 / sizes[end]
        widest = end if end == 2 * widest else widest
    for level in range(1, levels):
        stride = widest
        while stride:
            for end in range(stride, count + 1, 2 * stride):
                highest = cuts[level, end + stride] if end + stride <= count else count
                best = -np.inf
                for start in range(max(level, cuts[level, end - stride]), min(highest + 1, end)):
                    last = (totals[end] - totals[start]) ** 2 / (sizes[end] - sizes[start])
                    if fit[level - 1, start] + last > best:
                        best, cuts[level, end] = fit[level - 1, start] + last, start
                fit[level, end] = best
            stride //= 2
    starts = np.zeros(levels - 1, np.int64)
    for level in range(levels - 1, 0, -1):
        count = starts[level - 1] = cuts[level, count]
    return starts
