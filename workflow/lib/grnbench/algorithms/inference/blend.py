"""The recommended inference method: several kinds of evidence, weighed by what the data show."""

from typing import Any, NamedTuple

import numpy as np

from grnbench.algorithms.inference.evidence import trajectories
from grnbench.algorithms.inference.evidence.background import Background
from grnbench.algorithms.inference.evidence.character import Character
from grnbench.algorithms.inference.evidence.overlap import Overlap
from grnbench.algorithms.inference.evidence.perturbations import response_scores
from grnbench.algorithms.inference.evidence.scaled import Scaled
from grnbench.algorithms.inference.evidence.selection import selection_scores
from grnbench.algorithms.inference.evidence.shrinkage import ridge_scores, standardised_coefficients
from grnbench.algorithms.inference.evidence.time_lags import lagged_ridge_scores, steps
from grnbench.algorithms.registry import INFERENCE
from grnbench.data.errors import UserError
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.numerics.arrays import Floats
from grnbench.numerics.parallel import blocks, one_blas_thread, parallel_map
from grnbench.numerics.seeds import DEFAULT_SEED, derive_seed
from grnbench.numerics.standardised import Standardised

MAX_PAIRS = 100_000_000
_BYTES_PER_PAIR = 60

RESPONSE_WEIGHT = 0.6
LAG_WEIGHT, _MIN_STEPS = 0.3, 5
BETWEEN_REGULATORS = 0.15
"""The discount on an edge between two regulators, which could as well run the other way."""
STEADY_BONUS = 0.3
"""From the regulator nearest to its floor, which varies mostly by noise, to the furthest."""
_NEGLIGIBLE = 0.02
_HALF_SCORE = 5.0
_PAIRS_PER_BLOCK = 50_000


@INFERENCE.register("blend", citation="grnbench")
def blend(
    expression: Expression,
    *,
    shrinkage: bool = True,
    selection: bool = True,
    overlap: bool = True,
    hubs: bool = True,
    perturbations: bool = True,
    time_lags: bool = True,
    pseudotime: bool = True,
    seed: int = DEFAULT_SEED,
    threads: int = 1,
) -> Network:
    """Recommended: regression and shared neighbours, with knock-outs and time if given.

    Args:
        expression: Levels in any unit, dense or sparse.
        shrinkage: Use ridge regression on all regulators.
        selection: Use spike-and-slab selection of a few regulators.
        overlap: Use the neighbours that two genes share.
        hubs: Let selection favour regulators that explain many genes.
        perturbations: Use the responses to knock-outs and over-expression.
        time_lags: Use the order of the samples in time series.
        pseudotime: Use the order of cells along branches.
        seed: For the sampler.
        threads: Changes no number.
    """
    if not (shrinkage or selection or overlap):
        raise UserError("blend needs `shrinkage`, `selection` or `overlap`. Switch one of them on.")
    _check_size(expression)
    scores = np.zeros((len(expression.regulators), len(expression.genes)))
    signs = np.zeros(scores.shape, dtype=np.int8)
    levels = Standardised.of(expression.matrix, threads)
    rows = np.flatnonzero(levels.varies[expression.regulators])
    columns = np.flatnonzero(levels.varies)
    if len(rows) and len(columns) > 1:
        with one_blas_thread():
            data = Scaled.of(expression, levels, threads)
            character, evidence = _from_levels(data, shrinkage, selection, overlap, hubs, seed)
            evidence += _from_samples(data, character, perturbations, time_lags, pseudotime)
        by_regulator, by_target = _priors(data, character)

        def fill(block: slice) -> None:
            cells = np.ix_(rows[block], columns) if len(columns) < scores.shape[1] else rows[block]
            priors = by_regulator[block, None] * by_target
            scores[cells], signs[cells] = _combined(evidence, block, priors, character.repression)

        parallel_map(fill, blocks(len(rows), _PAIRS_PER_BLOCK // len(columns) + 1), threads)
        evidence.clear()  # its matrices are as large as the result
    return Network.from_matrix(expression.genes, scores, expression.regulators, signs)


class _Evidence(NamedTuple):
    name: str
    weight: float
    signed: Any
    """How strong each edge is, on the scale of a z-score, with its sign."""
    unsigned: Any = None
    """For each regulator, what its edges have beside that."""


def _from_levels(
    data: Scaled, shrinkage: bool, selection: bool, overlap: bool, hubs: bool, seed: int
) -> tuple[Character, list[_Evidence]]:
    regulators, threads = data.regulators, data.threads
    damped, correlation = data.adjusted(damp_extremes=True)
    shared = Overlap.of(damped, correlation, regulators, data.cells, threads)
    # An extreme cell is mostly noise, but an extreme culture may be a knock-out that tells much.
    plain, whole = (damped, correlation) if data.cells > 0.5 else data.adjusted(damp_extremes=False)
    background = Background.of_adjusted(plain, whole, regulators, derive_seed(seed, "background"))
    character = Character(
        len(data.columns), len(regulators), data.cells, shared.negative_share, background
    )

    def by_target(matrix: Floats) -> Floats:
        return standardised_coefficients(matrix.copy(), regulators)

    def overall(matrix: Floats) -> Floats:
        return matrix / max(float(np.sqrt(np.mean(np.square(matrix), dtype=np.float64))), 1e-9)

    def selected() -> Floats:
        samples = background.effective_samples
        return selection_scores(whole, regulators, samples, hubs=hubs, seed=seed, threads=threads)

    modules, sparse = character.noisy_modules, character.selection
    dense = 1 - modules - sparse
    kinds = [
        (selection, "selection", sparse, selected),
        (shrinkage, "ridge", dense / 3, lambda: ridge_scores(correlation, regulators, threads)),
        (overlap, "summed by target", dense / 3, lambda: by_target(shared.summed)),
        (overlap, "cosine by target", dense / 3, lambda: by_target(shared.cosine)),
        (overlap, "summed", modules / 2, lambda: overall(shared.summed)),
        (overlap, "cosine", modules / 2, lambda: overall(shared.cosine)),
    ]
    chosen = [(name, weight + 1e-12, compute) for is_on, name, weight, compute in kinds if is_on]
    total = sum(weight for _, weight, _ in chosen)
    return character, [
        _Evidence(name, weight / total, compute())
        for name, weight, compute in chosen
        if weight >= _NEGLIGIBLE * total
    ]


def _from_samples(
    data: Scaled, character: Character, perturbations: bool, time_lags: bool, pseudotime: bool
) -> list[_Evidence]:
    expression, levels, regulators = data.expression, data.levels, data.regulators
    design, evidence = expression.design, []
    if design and perturbations:
        genes = tuple(expression.genes[column] for column in data.columns)
        if responses := response_scores(levels, genes, regulators, design):
            evidence.append(_Evidence("responses", RESPONSE_WEIGHT, *responses))
    is_cultures = design and not trajectories.is_population(expression)
    if design and is_cultures and time_lags and len(pairs := steps(design)) >= _MIN_STEPS:
        # Samples that follow another say little that is new about levels.
        weight = LAG_WEIGHT * len(pairs) / (levels.sample_count - len(pairs))
        lagged = lagged_ridge_scores(levels.matrix, regulators, pairs, data.threads)
        evidence.append(_Evidence("lags", weight, lagged))
    branches = trajectories.branches_of(expression) if pseudotime else []
    if branches and character.pseudotime >= _NEGLIGIBLE:
        future = trajectories.future_scores(levels, regulators, branches, data.threads)
        evidence.append(_Evidence("pseudotime", character.pseudotime, future))
    return evidence


def _priors(data: Scaled, character: Character) -> tuple[Floats, Floats]:
    """A factor for each regulator, and one for each target."""
    by_target = np.ones(len(data.columns))
    by_target[data.regulators] -= (1 - character.noisy_modules) * BETWEEN_REGULATORS
    return 1 + character.selection * STEADY_BONUS * data.steadiness, by_target


def _combined(
    evidence: list[_Evidence], block: slice, priors: Floats, repression: float
) -> tuple[Floats, Floats]:
    """Scores squeezed into [0, 1), and rounded so that rounding error breaks no tie; and signs."""
    total = sum(kind.weight for kind in evidence)
    parts = [kind.weight / total * kind.signed[block].astype(np.float64) for kind in evidence]
    partial = [kind for kind in evidence if kind.unsigned is not None]
    unsigned = [kind.weight / total * kind.unsigned[block] for kind in partial]
    signs = np.sign(np.round(sum(parts), 10))
    strengths = sum(map(np.abs, parts), sum(unsigned)) * np.where(signs < 0, repression, 1)
    squares = np.square(strengths * priors)
    squares /= squares + _HALF_SCORE**2
    return squares.round(10), signs


def _check_size(expression: Expression) -> None:
    pairs = len(expression.regulators) * len(expression.genes)
    if pairs > MAX_PAIRS:
        raise UserError(
            f"blend would need about {pairs * _BYTES_PER_PAIR / 1e9:,.0f} GB for {pairs:,} "
            f"candidate pairs, and its limit is {MAX_PAIRS:,} pairs. Name the regulators, or keep "
            "fewer genes."
        )
