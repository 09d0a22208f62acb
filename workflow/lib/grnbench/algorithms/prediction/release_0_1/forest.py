"""LightGBM's small trees as arrays, which score many pairs faster than it does.

No pair walks down a tree. Each test that a pair fails strikes out the leaves to the test's left,
and the first leaf that remains is the pair's (Lucchese et al. 2015). That vectorises over pairs.
"""

from dataclasses import dataclass

import numpy as np

from grnbench.data.storable import storable
from grnbench.numerics.arrays import Floats, Offsets
from grnbench.numerics.bits import lowest_bit
from grnbench.numerics.kernels import kernel

_TILE = 256


@storable("forest")
@dataclass(frozen=True, eq=False)
class Forest:
    """A row per tree. A tree with fewer leaves is padded with tests that strike nothing out."""

    features: Offsets
    thresholds: Floats
    left_leaves: Offsets
    """For each test, as bits."""
    values: Floats
    """For each leaf, from left to right."""

    def log_odds(self, table: Floats) -> Floats:
        """The trees' sum for each column of a table that has a row per feature."""
        sums = np.zeros(table.shape[1])
        _add_leaves(self.features, self.thresholds, self.left_leaves, self.values, table, sums)
        return sums


@kernel
def _add_leaves(
    features: Offsets,
    thresholds: Floats,
    left_leaves: Offsets,
    values: Floats,
    table: Floats,
    sums: Floats,
) -> None:
    struck = np.empty(_TILE, np.int64)
    for start in range(0, len(sums), _TILE):
        first, count = np.uint64(start), np.uint64(min(_TILE, len(sums) - start))
        for tree in range(len(values)):
            struck.fill(0)
            for test in range(features.shape[1] - 1):
                feature, threshold = np.uint64(features[tree, test]), thresholds[tree, test]
                left = left_leaves[tree, test]
                for pair in range(count):
                    struck[pair] |= left if table[feature, first + pair] > threshold else 0
            for pair in range(count):
                sums[first + pair] += values[tree, np.uint64(lowest_bit(~struck[pair]))]
