"""Max-min parents and children (MMPC): neighbours by tests of conditional independence."""

import math

import numpy as np

from grnbench.algorithms.structure.counting import (
    TESTS,
    ZERO,
    Cells,
    Samples,
    allocate_cells,
    split,
    state_count,
    tabulate,
)
from grnbench.algorithms.structure.scores import ROUNDING_STEP
from grnbench.numerics.arrays import Floats, Indices, Mask, Offsets
from grnbench.numerics.kernels import kernel, subroutine
from grnbench.numerics.parallel import blocks, parallel_map

SAMPLES_PER_CELL = 5


def parents_and_children(
    samples: Samples, allowed: Mask, alpha: float = 0.05, separators: int = 8, threads: int = 1
) -> Mask:
    """The pairs whose ends select each other, among those that `allowed` marks either way.

    Conditioning sets are drawn from the first `separators` neighbours of a variable.
    """
    # The samples in which a variable was set still show its children.
    samples = samples._replace(intervened=np.zeros_like(samples.intervened))
    count, sizes = len(allowed), np.arange(samples.codes.shape[1] + 1)
    n_log_n = np.rint(sizes * np.log(np.maximum(sizes, 1)) / ROUNDING_STEP) * ROUNDING_STEP
    selected = np.zeros((count, count), dtype=bool)

    def select(targets: slice) -> None:
        cells = allocate_cells(samples)
        for target in range(targets.start, targets.stop):
            others = np.flatnonzero(allowed[target] | allowed[:, target])
            kept = _select(samples, cells, n_log_n, target, others, -math.log(alpha), separators)
            selected[target, others[:kept]] = True

    parallel_map(select, blocks(count, 16), threads, "MMPC" if count > 1000 else None)
    return selected & selected.T


@kernel
def _select(
    samples: Samples,
    cells: Cells,
    n_log_n: Floats,
    target: int,
    others: Offsets,
    needed: float,
    separators: int,
) -> int:
    """Move the target's neighbours to the front of `others`, and return their number.

    An association is −ln p. It is infinite until a test could be made, and only ever falls.
    Subsets of the neighbours are bit masks, so those with the newest one follow all others.
    """
    first, association = samples.first, np.full(len(others), np.inf)
    given, fewest = np.empty(separators, np.int64), np.inf
    for other in others:
        fewest = min(fewest, state_count(first, other))
    admitted, end, subset, forward, tests = ZERO, len(others), 0, True, 0
    while True:
        if subset < 1 << min(admitted, separators):
            size, newest = 0, 0
            max_states = (
                samples.codes.shape[1] / (SAMPLES_PER_CELL * state_count(first, target)) + 1e-9
            )
            for at in range(min(admitted, separators)):
                if subset >> at & 1:
                    given[size], size, newest = others[at], size + 1, at
                    max_states /= (
                        state_count(first, others[at]) if association[at] > needed else np.inf
                    )
            # The way back makes the tests that the way forward left out: of earlier neighbours.
            start, stop = (admitted, end) if forward else (ZERO, newest)
            count, labelled = ZERO, False
            for at in range(start, stop if max_states >= fewest else start):
                is_given = not forward and subset >> at & 1
                if (
                    is_given
                    or association[at] <= needed
                    or state_count(first, others[at]) > max_states
                ):
                    continue
                if not count:
                    count, labelled = split(samples, cells, given[:size], target)
                width = tabulate(samples, cells, count, labelled, others[at])
                test = g_squared(cells.counts, cells.sizes, cells.strata, count, width, n_log_n)
                association[at] = min(association[at], chi_squared_neg_log_p(*test))
                tests += 1
            subset += 1
        elif not forward:
            samples.work[TESTS] += tests
            return _compact(others, association, ZERO, admitted, needed)
        else:
            end = _compact(others, association, admitted, end, needed)
            if admitted < end:
                _admit_best(others, association, admitted, end)
                admitted += 1
            else:
                subset, forward = 0, False


@subroutine
def _admit_best(others: Offsets, association: Floats, start: int, end: int) -> None:
    """Move the strongest association to `start`. Ties go by name."""
    best = start
    for at in range(start, end):
        tied = association[at] == association[best]
        if association[at] > association[best] or (tied and others[at] < others[best]):
            best = at
    others[start], others[best] = others[best], others[start]
    association[start], association[best] = association[best], association[start]


@subroutine
def _compact(others: Offsets, association: Floats, start: int, end: int, needed: float) -> int:
    """Drop the variables that were found independent, and return the new end."""
    kept = start
    for at in range(start, end):
        if association[at] > needed:
            others[kept], association[kept] = others[at], association[at]
            kept += 1
    return kept


@subroutine
def g_squared(
    counts: Indices, sizes: Indices, strata: Indices, count: int, width: int, n_log_n: Floats
) -> tuple[float, int]:
    """The statistic, and its degrees of freedom without each stratum's empty rows and columns."""
    half, freedom, start = 0.0, 0, 0
    for end in range(1, count + 1):
        half -= n_log_n[sizes[end - 1]]
        if end < count and strata[end] == strata[start]:
            continue
        total, columns = 0, 0
        for state in range(width):
            margin = 0
            for cell in range(start, end):
                size = counts[np.uint64(cell * width + state)]
                half += n_log_n[np.uint64(size)]
                margin += size
            half -= n_log_n[margin]
            total += margin
            columns += margin > 0
        half += n_log_n[total]
        freedom += (end - start - 1) * (columns - 1)
        start = end
    return 2 * half, freedom


@kernel
def chi_squared_neg_log_p(statistic: float, freedom: int) -> float:
    """−ln p, which still tells strong associations apart where p itself would underflow."""
    if statistic <= 0 or not freedom:
        return 0.0
    # The tail is a finite sum of x^k e^−x / k!, over k = freedom/2 − 1, freedom/2 − 2, ...
    x, power = statistic / 2, freedom / 2 - 1
    if x < power - 8 * math.sqrt(abs(power)):
        return 0.0
    log_first = power * math.log(x) - x - math.lgamma(power + 1)
    total, term = 0.0, 1.0
    while power >= 0 and term > 1e-16 * total:
        total += term
        term *= power / x
        power -= 1
    if power == -0.5:  # an odd number of degrees ends in the normal tail
        exact = x < 500
        total += term * (
            math.erfc(math.sqrt(x)) * math.exp(x) * math.sqrt(math.pi * x) if exact else 1 - 0.5 / x
        )
    return -log_first - math.log(total)
