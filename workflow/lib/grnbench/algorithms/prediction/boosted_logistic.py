"""Logistic regression, which is steady with few edges, and boosted trees for what it misses."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
import scipy

from grnbench.algorithms.prediction.symmetric_trees import SymmetricTrees
from grnbench.data.storable import storable
from grnbench.numerics.arrays import Floats, Mask, Vectors

BASELINE = "baseline"
_PENALTY, _INTERCEPT_PENALTY = 100.0, 0.1
_NEWTON_STEPS = 50
_EDGES_PER_TREE = 10
"""More trees than this allows would mostly fit noise."""


class Examples(NamedTuple):
    features: Mapping[str, Vectors]
    is_edge: Mask
    weights: Floats


@storable("logistic-and-trees")
@dataclass(frozen=True, eq=False)
class BoostedLogistic:
    features: tuple[str, ...]
    means: Floats
    weights: Floats
    baseline: float
    """The log-odds of a pair with the mean of every feature."""
    trees: SymmetricTrees | None

    @classmethod
    def fit(cls, examples: Examples, prior: Mapping[str, float], trees: int, seed: int) -> Self:
        """`prior` holds the weights, per standard deviation, to assume without examples."""
        features, is_edge, weights = examples
        table = np.array(list(features.values()), np.float32).reshape(len(features), len(is_edge))
        means = table @ weights / max(weights.sum(), 1e-9)
        centred = table - means[:, None]
        spreads = np.sqrt(np.square(centred).sum(axis=1) / max(len(is_edge), 1))
        spreads[spreads < 1e-9] = 1
        design = np.vstack([centred / spreads[:, None], np.ones(len(is_edge))])
        expected = np.array([*(prior.get(name, 0.0) for name in features), 0])
        fitted = _logistic(design, is_edge, weights, expected)
        boosted = None
        if features and (count := min(trees, int(weights[is_edge].sum() / _EDGES_PER_TREE))):
            boosted = SymmetricTrees.fit(table, is_edge, weights, fitted @ design, count, seed)
        return cls(tuple(features), means, fitted[:-1] / spreads, float(fitted[-1]), boosted)

    def averaged_with(self, simpler: Self) -> Self:
        """The mean of two models without trees, the second on some of the same features."""
        others = dict(zip(simpler.features, simpler.weights, strict=True))
        weights = self.weights + np.array([others.get(name, 0.0) for name in self.features])
        return replace(self, weights=weights / 2, baseline=(self.baseline + simpler.baseline) / 2)

    def contribution(self, table: Vectors, names: Collection[str]) -> Floats:
        """What the named features, and `BASELINE` if named, add to the log-odds of each column."""
        counted = np.array([name in names for name in self.features], dtype=bool)
        weights = self.weights * counted
        total = np.einsum("f,fp->p", weights, table) - weights @ self.means
        total += self.baseline * (BASELINE in names)
        return total + self.trees.log_odds(table, counted) if self.trees and any(counted) else total


def _logistic(design: Floats, is_edge: Mask, weights: Floats, prior: Floats) -> Floats:
    """The posterior mode, by Newton's method. Unlike a library's, it exists for one class too."""
    penalties = np.append(np.full(len(prior) - 1, _PENALTY), _INTERCEPT_PENALTY)

    def loss(fitted: Floats) -> float:
        margins = np.where(is_edge, -1, 1) * (fitted @ design)
        return float(weights @ np.logaddexp(0, margins) + penalties @ (fitted - prior) ** 2 / 2)

    fitted = np.zeros(len(prior))
    fitted[-1] = np.log((weights[is_edge].sum() + 1) / (weights[~is_edge].sum() + 1))
    current = loss(fitted)
    for _ in range(_NEWTON_STEPS):
        probabilities = scipy.special.expit(fitted @ design)
        gradient = design @ (weights * (probabilities - is_edge)) + penalties * (fitted - prior)
        scaled = design * np.sqrt(weights * probabilities * (1 - probabilities))
        step = np.linalg.solve(scaled @ scaled.T + np.diag(penalties), gradient)
        if gradient @ step < 1e-4:
            break
        while (lower := loss(fitted - step)) > current:
            step /= 2
        fitted, current = fitted - step, lower
    return fitted
