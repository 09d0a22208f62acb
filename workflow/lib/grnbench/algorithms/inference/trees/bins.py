"""The regulators' levels as ranks of one byte, made once and shared by every target."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from grnbench.algorithms.inference.trees.lanes import borrowing
from grnbench.numerics.arrays import Floats, Indices, Offsets

MAX_BINS = 256
_HALF = 0.5 + 1e-9
"""A level just halfway between two others goes left, however its unit rounds."""


class Bins(NamedTuple):
    """Cut `c` of a regulator sends the samples of its bins up to `c` left, and the others right.

    Each regulator lists only the samples outside its commonest bin, which in single cells holds
    the zeros. Those below it come in rising order from `offsets[2 * regulator]`, and then those
    above it in falling order from `offsets[2 * regulator + 1]`. A running sum along either list
    therefore passes one side of each cut.
    """

    by_regulator: NDArray[np.uint8]
    by_sample: NDArray[np.uint8]
    """The transpose, in which a small node's samples stay in the processor's cache."""
    cut_counts: Indices
    centres: Floats
    """The level in the middle of each bin."""
    offsets: Offsets
    samples: NDArray[np.uint32]
    cuts: NDArray[np.uint8]
    """The cut next to each listed sample, towards the commonest bin."""

    @classmethod
    def of(cls, regulators: Iterable[Floats]) -> Self:
        rows, centres, samples, cuts = [], [], [], []
        for levels in regulators:
            row, middles = _binned(levels)
            commonest = np.bincount(row).argmax()
            listed = np.flatnonzero(row != commonest).astype(np.uint32)
            listed = listed[np.argsort(row[listed], kind="stable")]
            below, above = listed[row[listed] < commonest], listed[row[listed] > commonest][::-1]
            rows.append(row)
            centres.append(middles)
            samples += [below, above]
            cuts += [row[below], row[above] - 1]
        by_regulator = np.array(rows)
        return cls(
            by_regulator,
            np.ascontiguousarray(by_regulator.T),
            by_regulator.max(axis=1).astype(np.int32),
            np.array(centres),
            np.cumsum([0, *map(len, samples)]),
            np.concatenate(samples),
            np.concatenate(cuts),
        )


def _binned(levels: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """A bin for each distinct level if they fit. Otherwise bins narrow towards both ends.

    There a split sets a few samples apart, so its gain changes most from one sample to the next.
    """
    distinct = np.unique(levels)
    firsts = np.arange(min(len(distinct), MAX_BINS))
    angles = np.pi * (firsts - 1).clip(min=0) / (MAX_BINS - 2)
    firsts += np.rint((len(distinct) - len(firsts)) * (1 - np.cos(angles)) / 2).astype(int)
    lasts = np.append(firsts[1:], len(distinct)) - 1
    centres = np.zeros(MAX_BINS)
    centres[: len(firsts)] = distinct[(firsts + lasts) // 2]
    return np.searchsorted(distinct[lasts], levels).astype(np.uint8), centres


@borrowing
def halfway_cut(centres: Floats, left: int, right: int) -> int:
    """The cut midway between two bins, which decides for samples that a tree was not grown on."""
    cut, reach = left, _HALF * (centres[right] - centres[left])
    while cut + 1 < right and centres[cut + 1] - centres[left] <= reach:
        cut += 1
    return cut
