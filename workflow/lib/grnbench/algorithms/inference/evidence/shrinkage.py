"""Dense evidence: ridge regression of every gene on all regulators, with one matrix inverse."""

import numpy as np

from grnbench.numerics.arrays import Floats, Indices
from grnbench.numerics.parallel import blocks, parallel_map
from grnbench.numerics.standardised import GENE_BLOCK

PENALTY = 0.3
_POOLED_REGULATORS = 5
"""The weight, in regulators, that the spread of all coefficients has in each target's own."""


def ridge_scores(correlation: Floats, regulators: Indices, threads: int = 1) -> Floats:
    precision = ridge_precision(correlation[:, regulators], PENALTY)
    coefficients = ridge_on_others(correlation, regulators, precision, threads)
    coefficients *= np.sqrt(precision.diagonal())[:, None]
    return evened(standardised_coefficients(coefficients, regulators))


def evened(scores: Floats) -> Floats:
    """Divided by the root of each regulator's spread, so that no one regulator fills the top."""
    squares = np.einsum("rg,rg->r", scores, scores) / scores.shape[1]
    scores /= squares.clip(min=1e-9)[:, None] ** 0.25
    return scores


def ridge(among: Floats, with_targets: Floats, penalty: float, threads: int = 1) -> Floats:
    """The coefficients, given the regulators' correlations `among` them and `with_targets`."""
    return _multiply(ridge_precision(among, penalty), with_targets, threads)


def ridge_on_others(
    correlation: Floats, regulators: Indices, precision: Floats, threads: int = 1
) -> Floats:
    """The same within one set of samples, where a regulator is regressed on the other ones."""
    coefficients = _multiply(precision, correlation, threads)
    coefficients[:, regulators] = -precision / precision.diagonal()
    return coefficients


def standardised_coefficients(coefficients: Floats, regulators: Indices) -> Floats:
    """Each coefficient in units of the spread of its target's, and 0 for a self-loop."""
    coefficients[np.arange(len(regulators)), regulators] = 0
    squares = np.einsum("rg,rg->g", coefficients, coefficients)
    pooled = _POOLED_REGULATORS * squares.mean() / len(regulators)
    spreads = np.sqrt((squares + pooled) / (len(regulators) + _POOLED_REGULATORS))
    coefficients /= spreads.clip(min=1e-9)
    return coefficients


def ridge_precision(among: Floats, penalty: float) -> Floats:
    return np.asarray(np.linalg.inv(among + penalty * np.eye(len(among))), np.float64)


def _multiply(left: Floats, right: Floats, threads: int) -> Floats:
    product = np.empty_like(right)

    def fill(genes: slice) -> None:
        product[:, genes] = left @ right[:, genes]

    parallel_map(fill, blocks(right.shape[1], GENE_BLOCK), threads)
    return product
