"""`blend` as it scored in 0.1.0, with all its options on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from grnbench.algorithms.inference.evidence.adjusted import Adjusted
from grnbench.algorithms.inference.evidence.background import Background
from grnbench.algorithms.inference.evidence.perturbations import responses
from grnbench.algorithms.inference.evidence.selection import inclusion_probabilities
from grnbench.algorithms.inference.evidence.shrinkage import (
    ridge_on_others,
    ridge_precision,
    standardised_coefficients,
)
from grnbench.algorithms.inference.evidence.time_lags import lagged_ridge_scores, steps
from grnbench.data.expression import Expression
from grnbench.numerics.arrays import Floats, Indices
from grnbench.numerics.parallel import blocks, one_blas_thread, parallel_map
from grnbench.numerics.seeds import derive_seed
from grnbench.numerics.standardised import Standardised, correlations

_RIDGE_PENALTY = 0.3
_LOW_CUTOFF, _HIGH_CUTOFF = 0.003, 0.05
"""Where the log-odds of selection level off, below and above."""
_RESPONSE_WEIGHT, _MAX_RESPONSE = 0.6, 8.0
_UNTESTED_RESPONSE = 1.0
"""Stands in for a regulator that was never perturbed: a weaker response counts against an edge."""
_LAG_WEIGHT, _MIN_STEPS = 0.5, 5
_HALF_SCORE = 5.0
_PAIRS_PER_BLOCK = 50_000


def blend_scores(expression: Expression, seed: int, threads: int) -> Floats:
    """A row for each regulator."""
    scores = np.zeros((len(expression.regulators), len(expression.genes)))
    data = Standardised.of(expression.matrix, threads)
    rows, columns = np.flatnonzero(data.varies[expression.regulators]), np.flatnonzero(data.varies)
    if len(rows) and len(columns) > 1:
        data = data if data.varies.all() else data.only(columns.astype(np.int32))
        regulators = np.searchsorted(columns, expression.regulators[rows]).astype(np.int32)
        with one_blas_thread():
            evidence = _from_levels(data, regulators, seed, threads)
            design = expression.design
            if design:
                genes = tuple(expression.genes[column] for column in columns)
                evidence += _from_responses(regulators, *responses(data, genes, design))
            if design and len(pairs := steps(design)) >= _MIN_STEPS:
                # Samples that follow another say little that is new about levels.
                weight = _LAG_WEIGHT * len(pairs) / (data.sample_count - len(pairs))
                lagged = lagged_ridge_scores(data.matrix, regulators, pairs, threads)
                evidence.append(_Evidence(weight, lambda block: lagged[block]))

        def fill(block: slice) -> None:
            cells = np.ix_(rows[block], columns) if len(columns) < scores.shape[1] else rows[block]
            scores[cells] = _scores(evidence, block)

        parallel_map(fill, blocks(len(rows), _PAIRS_PER_BLOCK // len(columns) + 1), threads)
        evidence.clear()  # its matrices are as large as the result
    scores[np.arange(len(scores)), expression.regulators] = 0
    return scores


class _Evidence(NamedTuple):
    """One kind. Given a block of regulators, it tells how strong each edge is."""

    weight: float
    signed: Callable[[slice], Floats]
    unsigned: Callable[[slice], Floats | float] = lambda _: 0.0


def _scores(evidence: list[_Evidence], block: slice) -> Floats:
    """Squeezed into [0, 1), and rounded so that rounding error breaks no tie."""
    total = sum(kind.weight for kind in evidence)
    parts = [kind.weight / total * kind.signed(block) for kind in evidence]
    unsigned = sum(kind.weight / total * kind.unsigned(block) for kind in evidence)
    squares = np.square(sum(map(np.abs, parts), unsigned))
    squares /= squares + _HALF_SCORE**2
    return squares.round(10)


def _from_levels(
    data: Standardised, regulators: Indices, seed: int, threads: int
) -> list[_Evidence]:
    correlation = correlations(data.only(regulators), data, threads)
    background = Background.of(
        Adjusted.of(data), correlation, regulators, derive_seed(seed, "background")
    )
    posterior = inclusion_probabilities(
        correlation, regulators, background.effective_samples, hubs=True, seed=seed, threads=threads
    )

    def log_odds(block: slice) -> Floats:
        probabilities = posterior[block].astype(np.float64)
        return np.log((1 + probabilities / _LOW_CUTOFF) / (1 - probabilities / (1 + _HIGH_CUTOFF)))

    precision = ridge_precision(correlation[:, regulators], _RIDGE_PENALTY)
    coefficients = ridge_on_others(correlation, regulators, precision, threads)
    standardised = standardised_coefficients(coefficients, regulators)
    return [
        _Evidence(_sparse_share(background), log_odds),
        _Evidence(1 - _sparse_share(background), lambda block: standardised[block]),
    ]


def _from_responses(regulators: Indices, perturbed: Indices, z_scores: Floats) -> list[_Evidence]:
    tested = np.isin(regulators, perturbed)[:, None]
    if not tested.any():
        return []
    defaults = np.where(tested, 0.0, _UNTESTED_RESPONSE)
    rows = np.searchsorted(perturbed, regulators).clip(max=len(perturbed) - 1)

    def signed(block: slice) -> Floats:
        return tested[block] * z_scores[rows[block]].clip(-_MAX_RESPONSE, _MAX_RESPONSE)

    return [_Evidence(_RESPONSE_WEIGHT, signed, lambda block: defaults[block])]


def _sparse_share(background: Background) -> float:
    return 0.8 / (1 + (background.hidden / 0.013) ** 4)
