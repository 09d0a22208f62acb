"""Every kind of evidence that a data set offers.

Each is computed when it is asked for, but for the overlap, on which the weights depend.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from grnbench.algorithms.inference.evidence import trajectories
from grnbench.algorithms.inference.evidence.background import Background
from grnbench.algorithms.inference.evidence.overlap import Overlap
from grnbench.algorithms.inference.evidence.perturbations import response_scores
from grnbench.algorithms.inference.evidence.scaled import Scaled
from grnbench.algorithms.inference.evidence.selection import selection_scores
from grnbench.algorithms.inference.evidence.shrinkage import ridge_scores, standardised_coefficients
from grnbench.algorithms.inference.evidence.time_lags import lagged_ridge_scores, steps
from grnbench.algorithms.inference.evidence.weights import Weights
from grnbench.numerics.arrays import Indices, Vectors
from grnbench.numerics.seeds import derive_seed

_MIN_STEPS = 5
_UNTESTED_RESPONSE = 1.0
"""Stands in for a regulator that was never perturbed: a weaker response counts against an edge."""


class Evidence(NamedTuple):
    signed: Any
    """How strong each edge is, on the scale of a z-score, with its sign."""
    unsigned: Any = 0.0
    """What they have beside that, which may be a column with a value for each regulator."""

    def of_regulators(self, rows: slice) -> "Evidence":
        return Evidence(self.signed[rows], np.broadcast_to(self.unsigned, self.signed.shape)[rows])


Kinds: TypeAlias = dict[str, Callable[[], Evidence | None]]


def evidence_in(data: Scaled, hubs: bool, seed: int) -> tuple[Kinds, Weights]:
    regulators, threads, design = data.regulators, data.threads, data.expression.design
    damped, correlation = data.adjusted(damp_extremes=True)
    overlap = Overlap.of(damped, correlation, regulators, data.cells, threads)
    # An extreme cell is mostly noise, but an extreme culture may be a knock-out that tells much.
    plain, whole = (damped, correlation) if data.cells > 0.5 else data.adjusted(damp_extremes=False)
    background = Background.of(plain, whole, regulators, derive_seed(seed, "background"))
    settings: Any = {"hubs": hubs, "seed": seed, "threads": threads}

    def by_target(matrix: Any) -> Evidence:
        return Evidence(standardised_coefficients(matrix.copy(), regulators))

    kinds: Kinds = {
        "selection": lambda: Evidence(
            selection_scores(whole, regulators, background.effective_samples, **settings)
        ),
        "shrinkage": lambda: Evidence(ridge_scores(correlation, regulators, threads)),
        "overlap by target": partial(by_target, overlap.summed),
        "overlap cosine by target": partial(by_target, overlap.cosine),
        "overlap": partial(_overall, overlap.summed),
        "overlap cosine": partial(_overall, overlap.cosine),
    }
    if design:
        kinds["perturbations"] = partial(_responses, data)
    pairs: Indices = np.empty((0, 2), np.int32)
    if design and not trajectories.is_population(data.expression):
        pairs = steps(design)
    if len(pairs) >= _MIN_STEPS:
        kinds["time_lags"] = lambda: Evidence(
            lagged_ridge_scores(data.levels.matrix, regulators, pairs, threads)
        )
    if branches := trajectories.branches_of(data.expression):
        kinds["pseudotime"] = lambda: Evidence(
            trajectories.future_scores(data.levels, regulators, branches, threads)
        )
    steps_per_start = len(pairs) / (data.levels.sample_count - len(pairs))
    size = len(data.columns), len(regulators), data.levels.sample_count
    return kinds, Weights(
        *size, data.cells, overlap.negative_share, background.hidden, steps_per_start
    )


def _overall(matrix: Vectors) -> Evidence:
    spread = float(np.sqrt(np.mean(np.square(matrix), dtype=np.float64)))
    return Evidence(matrix / max(spread, 1e-9))


def _responses(data: Scaled) -> Evidence | None:
    assert data.expression.design is not None
    genes = tuple(data.expression.genes[column] for column in data.columns)
    tested, scores = response_scores(data.levels, genes, data.regulators, data.expression.design)
    return Evidence(scores, _UNTESTED_RESPONSE * ~tested[:, None]) if tested.any() else None
