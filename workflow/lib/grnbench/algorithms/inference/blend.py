"""The recommended inference method: several kinds of evidence, weighed by what the data show."""

from collections.abc import Collection, Mapping

import numpy as np

from grnbench.algorithms.inference.evidence.kinds import Evidence, evidence_in
from grnbench.algorithms.inference.evidence.scaled import Scaled
from grnbench.algorithms.inference.evidence.weights import Ends, Weights
from grnbench.algorithms.registry import INFERENCE
from grnbench.data.errors import UserError
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.numerics.arrays import Floats
from grnbench.numerics.parallel import blocks, one_blas_thread, parallel_map
from grnbench.numerics.seeds import DEFAULT_SEED
from grnbench.numerics.standardised import Standardised

MAX_PAIRS = 100_000_000
_BYTES_PER_PAIR = 60
_NEGLIGIBLE = 0.02
"""Evidence with less weight is not worth its time."""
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
        switches = {"shrinkage": shrinkage, "selection": selection, "overlap": overlap}
        switches |= {"perturbations": perturbations, "time_lags": time_lags}
        switches |= {"pseudotime": pseudotime}
        with one_blas_thread():
            data = Scaled.of(expression, levels, threads)
            kinds, weights = evidence_in(data, hubs, seed)
            shares = shares_of([name for name in kinds if switches[name.split()[0]]], weights)
            evidence = {name: found for name in shares if (found := kinds[name]())}
        kinds.clear()  # its matrices are as large as the result

        def fill(block: slice) -> None:
            cells = np.ix_(rows[block], columns) if len(columns) < scores.shape[1] else rows[block]
            part = {name: kind.of_regulators(block) for name, kind in evidence.items()}
            ends = data.ends((block, None), slice(None))
            scores[cells], signs[cells] = combined(part, shares, weights, ends)

        parallel_map(fill, blocks(len(rows), _PAIRS_PER_BLOCK // len(columns) + 1), threads)
        evidence.clear()
    return Network.from_matrix(expression.genes, scores, expression.regulators, signs)


def shares_of(kinds: Collection[str], weights: Weights) -> dict[str, float]:
    """The weight of each kind. Those from the levels add up to 1, whichever are switched on."""
    of_levels, of_samples = weights.of_levels(), weights.of_samples()
    chosen = {name: of_levels[name] + 1e-12 for name in kinds if name in of_levels}
    shares = {name: weight / sum(chosen.values()) for name, weight in chosen.items()}
    shares |= {name: of_samples[name] for name in kinds if name in of_samples}
    return {name: share for name, share in shares.items() if share >= _NEGLIGIBLE}


def combined(
    evidence: Mapping[str, Evidence], shares: Mapping[str, float], weights: Weights, ends: Ends
) -> tuple[Floats, Floats]:
    """Scores squeezed into [0, 1), and rounded so that rounding error breaks no tie; and signs."""
    total = sum(shares[name] for name in evidence)
    signed, strengths = 0.0, 0.0
    for name, kind in evidence.items():
        part = shares[name] / total * kind.signed.astype(np.float64)
        signed += part
        strengths += abs(part) + shares[name] / total * kind.unsigned
    signs = np.sign(np.round(signed, 10))
    squares = np.square(strengths * weights.priors(signs < 0, ends))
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
