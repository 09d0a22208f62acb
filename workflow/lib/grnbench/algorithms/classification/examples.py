"""Training pairs in a form that counts a set of sources × a set of targets quickly."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from grnbench.data.reference import EDGE, NON_EDGE, Reference
from grnbench.numerics.arrays import Indices, Offsets
from grnbench.numerics.bits import Bits, empty_sets, has_bit, pack, popcount
from grnbench.numerics.kernels import inline, kernel, subroutine
from grnbench.numerics.parallel import blocks

Tallies: TypeAlias = NDArray[np.int64]
"""Two counts in one number, so that one addition serves both: positives × 2³⁶ + pairs."""
SHIFT = 36
PAIRS = (1 << SHIFT) - 1
ONE_POSITIVE = (1 << SHIFT) + 1
LOW_BITS = np.uint64(0x0101010101010101)


class Examples(NamedTuple):
    """The common class as a bit matrix and the rare one in compressed rows; a row per source."""

    negatives: Bits
    offsets: Offsets
    targets: Indices


def examples_of(training: Reference, positive: int = EDGE) -> Examples:
    """The known pairs, with the label `positive` as the class to look for."""
    rows, genes = training.labels.shape
    negative = NON_EDGE if positive == EDGE else EDGE
    negatives = empty_sets(rows, genes)
    found = [np.empty(0, np.int64)]
    for block in blocks(rows, 128):
        negatives[block] = pack(training.labels[block] == negative)
        found.append(np.flatnonzero(training.labels[block] == positive) + block.start * genes)
    cells = np.concatenate(found)
    offsets = np.searchsorted(cells, np.arange(rows + 1) * genes)
    return Examples(negatives, offsets, (cells % genes).astype(np.int32))


def counts(tally: int) -> tuple[int, int]:
    """The positives and the pairs in a tally."""
    return int(tally) >> SHIFT, int(tally) & PAIRS


@inline
def tally_row(examples: Examples, row: int, targets: Bits) -> int:
    """One source's pairs with a set of targets."""
    tally = 0
    for word in range(len(targets)):
        tally += popcount(examples.negatives[row, word] & targets[word])
    for entry in range(examples.offsets[row], examples.offsets[row + 1]):
        tally += ONE_POSITIVE * has_bit(targets, examples.targets[entry])
    return tally


@kernel
def tally_genes(examples: Examples, sources: Tallies, targets: Tallies) -> tuple[Tallies, Tallies]:
    """Tally each source and each target over the pairs whose two ends are not marked 0."""
    words = examples.negatives.shape[1]
    by_source, by_target = np.zeros(len(sources), np.int64), np.zeros(64 * words, np.int64)
    wanted = np.zeros(words, np.uint64)
    for word in range(words):
        marks, bits = targets[64 * word : 64 * word + 64], np.uint64(0)
        for bit in range(len(marks)):
            bits |= np.uint64(marks[bit] != 0) << np.uint64(bit)
        wanted[word] = bits

    # Columns are summed in one byte each, eight to a word, and emptied before a byte overflows.
    sums, summed = np.zeros((8, words), np.uint64), 0
    for row in range(len(sources)):
        if sources[row] != 0:
            by_source[row] = tally_row(examples, row, wanted)
            for entry in range(examples.offsets[row], examples.offsets[row + 1]):
                by_target[examples.targets[entry]] += ONE_POSITIVE
            for bit in range(8):
                for word in range(words):
                    sums[bit, word] += (examples.negatives[row, word] >> np.uint64(bit)) & LOW_BITS
            summed += 1
            if summed % 255 == 0:
                _empty_sums(sums, by_target)
    _empty_sums(sums, by_target)
    for gene in range(len(targets)):
        by_target[gene] *= targets[gene] != 0
    return by_source, by_target[: len(targets)]


@subroutine
def _empty_sums(sums: Bits, columns: Tallies) -> None:
    for word in range(sums.shape[1]):
        part = columns[64 * word : 64 * word + 64]
        for byte in range(8):
            for bit in range(8):
                part[8 * byte + bit] += (np.int64(sums[bit, word]) >> (8 * byte)) & 255
        for bit in range(8):
            sums[bit, word] = 0
