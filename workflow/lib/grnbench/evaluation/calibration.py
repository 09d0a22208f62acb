"""How often a predictor is right at each score, by cross-validation on the known edges."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from grnbench.data.reference import EDGE, NON_EDGE, Reference
from grnbench.data.storable import storable
from grnbench.evaluation.folds import Folds
from grnbench.numerics.arrays import Floats, Labels, Mask, Pairs
from grnbench.numerics.progress import track

FOLDS = 5
_SUREST_SHARE = 0.5
"""The surest pairs are this many times as many as the edges."""
_LEAST_MISSING, _MOST_MISSING = 0.1, 0.25
"""Errors among them below the first share, or beyond the second, are the predictor's own."""
_MOST_CERTAIN = 0.975


@storable("calibration")
@dataclass(frozen=True, eq=False)
class Calibration:
    """The share of edges among held-out pairs, as a rising step function of their scores."""

    starts: Floats
    shares: Floats
    missing: float
    """The share of the true edges that the reference seems to lack (Elkan and Noto 2008)."""

    @classmethod
    def measure(cls, scorer: Callable[[Reference, Pairs], Floats], folds: Folds) -> Self:
        scores, is_edge = [], []
        for fold in track(range(1, FOLDS + 1), "Cross-validating", FOLDS):
            pairs, labels = folds.test(fold)
            scores.append(scorer(folds.training(fold), pairs))
            is_edge.append(labels)
        return cls.of(np.concatenate(scores), np.concatenate(is_edge))

    @classmethod
    def of(cls, scores: Floats, is_edge: Mask) -> Self:
        from scipy.optimize import isotonic_regression

        levels, places, counts = np.unique(scores, return_inverse=True, return_counts=True)
        edges = np.bincount(places, is_edge)
        is_surest = np.cumsum(counts[::-1])[::-1] - counts < _SUREST_SHARE * edges.sum()
        unlisted = 1 - edges[is_surest].sum() / counts[is_surest].sum()
        missing = 0.0 if unlisted < _LEAST_MISSING else min(unlisted, _MOST_MISSING)
        counts[-1] += 1  # or one lucky pair at the top would promise certainty
        fitted = isotonic_regression(edges / counts, weights=counts)
        steps = fitted.blocks[:-1]
        return cls(levels[steps], fitted.x[steps], float(missing))

    def probabilities(self, scores: Floats, labels: Labels) -> Floats:
        """That each pair is a true edge, given its score and its label in the reference.

        A labelled non-edge is true only if the reference has missed it, so Bayes' rule applies.
        """
        listed = self.shares[np.searchsorted(self.starts[1:], scores, side="right")]
        true = (listed / (1 - self.missing)).clip(max=_MOST_CERTAIN)
        missed = true * self.missing / (true * self.missing + 1 - true)
        return np.select([labels == EDGE, labels == NON_EDGE], [1, missed], listed)
