"""Boosted trees in which all nodes of a level ask one question.

They overfit little, and a pair's leaf is simply its answers read as a binary number.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy
from numpy.typing import NDArray

from grnbench.data.storable import storable
from grnbench.numerics.arrays import Floats, Mask, Offsets, Vectors
from grnbench.numerics.kernels import inline, kernel

_DEPTH, _BINS = 5, 32
_LEARNING_RATE, _PENALTY = 0.15, 50.0
_FEATURE_SHARE = 0.12
_TILE = 512


@storable("symmetric-trees")
@dataclass(frozen=True, eq=False)
class SymmetricTrees:
    """Each array is by tree and level. A table has a row per feature and a column per pair."""

    features: Offsets
    thresholds: Vectors
    steps: Floats
    """For each leaf, what the answer at this level adds to its log-odds."""

    @classmethod
    def fit(
        cls, table: Vectors, is_edge: Mask, weights: Floats, log_odds: Floats, count: int, seed: int
    ) -> Self:
        """Correct the given log-odds. Each level chooses among a random share of the features."""
        rng, shape = np.random.default_rng(seed), (count, _DEPTH)
        # Quantiles of the edges, since those of all pairs would lump the edges together.
        shares = (np.arange(_BINS - 1) + 0.5) / (_BINS - 1)
        cuts = np.quantile(table[:, is_edge], shares, axis=1, method="lower").T
        bins = np.array(list(map(np.searchsorted, cuts, table)), dtype=np.uint8)
        offered = rng.random((*shape, len(table))).argsort()
        offered = offered[:, :, : int(_FEATURE_SHARE * len(table)) + 1].copy()
        splits, steps = np.zeros((*shape, 2), np.int64), np.zeros((*shape, 1 << _DEPTH))
        log_odds = log_odds.copy()
        for tree in range(count):
            fitted = scipy.special.expit(log_odds)
            slopes, curvatures = weights * (is_edge - fitted), weights * fitted * (1 - fitted)
            _grow(bins, slopes, curvatures, offered[tree], splits[tree], steps[tree], log_odds)
        features = splits[:, :, 0].copy()
        return cls(features, cuts[features, splits[:, :, 1]], steps)

    def log_odds(self, table: Vectors, counted: Mask) -> Floats:
        """The sum of the steps that are due to the marked features."""
        leaves = (self.steps * counted[self.features][:, :, None]).sum(axis=1)
        sums = np.zeros(table.shape[1])
        _add_leaves(self.features, self.thresholds, leaves, table, sums)
        return sums


@kernel
def _grow(
    bins: NDArray[np.uint8],
    slopes: Floats,
    curvatures: Floats,
    offered: Offsets,
    splits: Offsets,
    steps: Floats,
    log_odds: Floats,
) -> None:
    """One tree, by a Newton step in each node that is drawn towards the step of its parent."""
    nodes = np.zeros(len(slopes), np.uint8)
    values = np.zeros((_DEPTH + 1, 1 << _DEPTH))
    sums = np.empty((1 << _DEPTH, _BINS, 2))
    for level in range(_DEPTH):
        best = -1.0
        for feature in offered[level]:
            sums[: 1 << level].fill(0.0)
            for pair in range(len(nodes)):
                node, place = nodes[pair], bins[feature, pair]
                sums[node, place, 0] += slopes[pair]
                sums[node, place, 1] += curvatures[pair]
            for node in range(1 << level):
                for cut in range(1, _BINS):
                    sums[node, cut, 0] += sums[node, cut - 1, 0]
                    sums[node, cut, 1] += sums[node, cut - 1, 1]
            for cut in range(_BINS - 1):
                gain = 0.0
                for child in range(2 << level):
                    slope, curvature = _side(sums, child, cut)
                    gain += slope**2 / (curvature + _PENALTY)
                if gain > best + 1e-9:  # so that rounding error breaks no tie
                    best, splits[level, 0], splits[level, 1] = gain, feature, cut
                    for child in range(2 << level):
                        slope, curvature = _side(sums, child, cut)
                        pull = _LEARNING_RATE * slope + _PENALTY * values[level, child >> 1]
                        values[level + 1, child] = pull / (curvature + _PENALTY)
        answers, cut = bins[splits[level, 0]], splits[level, 1]
        for pair in range(len(nodes)):
            nodes[pair] = 2 * nodes[pair] + (answers[pair] > cut)
        for leaf in range(1 << _DEPTH):
            child = leaf >> (_DEPTH - 1 - level)
            steps[level, leaf] = values[level + 1, child] - values[level, child >> 1]
    for pair in range(len(nodes)):
        log_odds[pair] += values[_DEPTH, nodes[pair]]


@inline
def _side(sums: Floats, child: int, cut: int) -> tuple[float, float]:
    """The slope and curvature of one child, from its parent's running sums over the bins."""
    node = child >> 1
    if child & 1:
        return sums[node, -1, 0] - sums[node, cut, 0], sums[node, -1, 1] - sums[node, cut, 1]
    return sums[node, cut, 0], sums[node, cut, 1]


@kernel
def _add_leaves(
    features: Offsets, thresholds: Vectors, leaves: Floats, table: Vectors, sums: Floats
) -> None:
    nodes = np.empty(_TILE, np.uint32)
    for start in range(0, len(sums), _TILE):
        first, count = np.uint64(start), np.uint64(min(_TILE, len(sums) - start))
        for tree in range(len(leaves)):
            nodes.fill(0)
            for level in range(features.shape[1]):
                feature, threshold = np.uint64(features[tree, level]), thresholds[tree, level]
                for pair in range(count):
                    nodes[pair] = 2 * nodes[pair] + (table[feature, first + pair] > threshold)
            for pair in range(count):
                sums[first + pair] += leaves[tree, nodes[pair]]
