"""Sparse evidence: the probability that a regulator is among the few that a gene needs.

Every gene is a spike-and-slab regression on the regulators, sampled by Gibbs sweeps over the
correlations alone. The regressions share each regulator's prior, so a regulator that explains many
genes is believed sooner. That is what tells a hub from the targets that resemble it.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from grnbench.data.genes import ABSENT
from grnbench.numerics.arrays import Floats, Indices, Vectors
from grnbench.numerics.kernels import inline, kernel
from grnbench.numerics.parallel import blocks, parallel_map, track
from grnbench.numerics.seeds import derive_seed

EXPECTED_REGULATORS = 2.0
"""Of one gene, before seeing the data."""
SLAB_VARIANCE = 0.3
"""Of a true edge's standardised coefficient."""
NOISE = 0.1
"""Added to every gene's variance, so that near copies of a regulator share its credit."""
EVEN_SHARE = 0.2
"""The part of the prior that all regulators get alike, whatever they explain."""
LOW_CUTOFF, HIGH_CUTOFF = 0.003, 0.05
"""Where the log-odds level off, below and above."""

_VARIANCE = np.float32(1 + NOISE)
_TAYLOR = tuple(np.float32(1 / math.factorial(power)) for power in range(6, -1, -1))
_BLOCK, _WINDOW = 256, 64
_UNIT = np.float32(2**22)
_SWEEPS, _VISITS = (60, 500), 2e7
"""Sweeps to make about this many visits to pairs: few genes tell less about hubs in each."""
_VISITS_PER_THREAD = 80_000
"""In one sweep. With fewer, starting a thread takes longer than its share of the work."""


def selection_scores(
    correlation: Floats,
    regulators: Indices,
    samples: float,
    *,
    hubs: bool,
    seed: int,
    threads: int = 1,
) -> Vectors:
    """The log-odds of each edge, with its sign.

    A target explains its regulator as well as the other way round. With `hubs`, the credit for
    such a pair is divided by how many genes each explains.
    """
    probabilities = inclusion_probabilities(
        correlation, regulators, samples, hubs=hubs, seed=seed, threads=threads
    )
    if hubs:
        explained = probabilities.sum(axis=1, keepdims=True) + np.float32(1e-9)
        probabilities[:, regulators] *= explained / (explained + explained.T)
    odds = (1 + probabilities / LOW_CUTOFF) / (1 - probabilities / (1 + HIGH_CUTOFF))
    return np.where(correlation < -1e-10, -np.log(odds), np.log(odds))


def inclusion_probabilities(
    correlation: Floats,
    regulators: Indices,
    samples: float,
    *,
    hubs: bool,
    seed: int,
    threads: int = 1,
) -> Vectors:
    """The posterior probability of each edge, as if there were that many independent `samples`."""
    among = np.array(
        correlation[:, regulators] + NOISE * np.eye(len(regulators)), np.float32, order="C"
    )
    row_of = np.full(correlation.shape[1], ABSENT, dtype=np.int32)
    row_of[regulators] = np.arange(len(regulators))
    parts = blocks(len(row_of), _BLOCK)
    threads = min(threads, 1 + correlation.size // _VISITS_PER_THREAD)

    def start(genes: slice) -> _Chains:
        return _Chains.start(correlation[:, genes], row_of[genes], derive_seed(seed, genes.start))

    chains = parallel_map(start, parts, threads)
    sweeps = int(np.clip(_VISITS / correlation.size, *_SWEEPS))
    burn_in = sweeps // 5
    targets = np.ones(len(regulators))
    for sweep in track(range(sweeps), "Selecting regulators", sweeps):
        weight = 0.0 if sweep < burn_in else 1 / (sweeps - burn_in)
        step = partial(
            _Chains.sweep, among=among, odds=_prior_odds(targets), samples=samples, weight=weight
        )
        found = parallel_map(step, chains, threads)
        if hubs and sweep >= burn_in // 2:
            targets = np.sum(found, axis=0, dtype=np.float64)

    posterior = np.empty(correlation.shape, dtype=np.float32)
    parallel_map(
        lambda part: np.copyto(posterior[:, parts[part]], chains[part].posterior.T),
        range(len(parts)),
        threads,
    )
    return posterior


def _prior_odds(targets: Floats) -> Vectors:
    """Share a gene's expected regulators out by the number of targets that each seems to have."""
    shares = EVEN_SHARE / len(targets) + (1 - EVEN_SHARE) * targets / targets.sum()
    prior = np.minimum(EXPECTED_REGULATORS * shares, 0.5)
    return (prior / (1 - prior)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class _Chains:
    """The state of a block of genes' regressions, with a row for each gene."""

    unexplained: Vectors
    """The covariance of the gene's residual with each regulator."""
    variances: Floats
    coefficients: Vectors
    posterior: Vectors
    own_rows: Indices
    rng: np.random.Generator

    @classmethod
    def start(cls, correlation: Floats, own_rows: Indices, seed: int) -> "_Chains":
        unexplained = correlation.T.astype(np.float32, order="C")
        variances = np.full(len(own_rows), 1 + NOISE)
        coefficients, posterior = np.zeros_like(unexplained), np.zeros_like(unexplained)
        rng = np.random.default_rng(seed)
        return cls(unexplained, variances, coefficients, posterior, own_rows, rng)

    def sweep(self, among: Vectors, odds: Vectors, samples: float, weight: float) -> Vectors:
        state = self.unexplained, self.variances, self.coefficients, self.posterior
        return _sweep(*state, self.own_rows, self.rng, among, odds, samples, np.float32(weight))


@kernel
def _sweep(
    unexplained: Vectors,
    variances: Floats,
    coefficients: Vectors,
    posterior: Vectors,
    own_rows: Indices,
    rng: np.random.Generator,
    among: Vectors,
    odds: Vectors,
    samples: float,
    weight: np.float32,
) -> Vectors:
    """Redraw every coefficient in turn. Returns each regulator's expected number of targets.

    Most coefficients are 0 and stay so. So a window of probabilities is computed at once, as if
    none changed, and one random number decides how many in a row stay 0. Often their sum, which
    vectorises in whole `_UNIT`s, already shows that all do.
    """
    count = len(odds)
    targets, probabilities = np.zeros(count, np.float32), np.empty(count, np.float32)
    for gene in range(len(variances)):
        covariances, slopes, start = unexplained[gene], coefficients[gene], 0
        shrinkage, spread, occam, gain = _slab(variances[gene] / samples)
        while start < count:
            stop, bound = min(start + _WINDOW, count), np.int32(0)
            for row in range(np.uint64(start), np.uint64(stop)):
                alone = covariances[row] + _VARIANCE * slopes[row]
                support = odds[row] * occam * exponential(gain * alone * alone)
                probabilities[row] = support / (np.float32(1) + support)
                units = _UNIT if slopes[row] != 0 else probabilities[row] * _UNIT
                bound = np.int32(bound + np.int32(units) + 1)
            if own_rows[gene] != ABSENT:
                probabilities[own_rows[gene]] = 0
            draw, none_drawn = rng.random(), 1.0
            for row in range(np.uint64(start), np.uint64(stop if draw * _UNIT < bound else start)):
                none_drawn *= 1.0 - probabilities[row]
                if 1 - none_drawn > draw or slopes[row] != 0:
                    break
            else:
                start = stop
                continue

            old, new = slopes[row], 0.0
            if 1 - none_drawn > draw:
                new = shrinkage * (covariances[row] + _VARIANCE * old)
                new += spread * rng.standard_normal()
            slopes[row] = new
            change = slopes[row] - old
            variances[gene] += change * (_VARIANCE * change - 2 * covariances[row])
            for other in range(count):
                covariances[other] -= change * among[row, other]
            shrinkage, spread, occam, gain = _slab(variances[gene] / samples)
            start = int(np.int64(row)) + 1
        for other in range(count):
            targets[other] += probabilities[other]
            posterior[gene, other] += weight * probabilities[other]
    return targets


@inline
def _slab(error: float) -> tuple[float, float, np.float32, np.float32]:
    """Given a covariance `c` with this error variance, an edge's coefficient is normal with mean
    `shrinkage·c` and deviation `spread`, and its Bayes factor is `occam·exp(gain·c²)`."""
    shrinkage = 1 / (1 + NOISE + error / SLAB_VARIANCE)
    spread = np.sqrt(error * shrinkage)
    occam, gain = spread / np.sqrt(SLAB_VARIANCE), shrinkage / (2 * error)
    return shrinkage, spread, np.float32(occam), np.float32(gain)


@inline
def exponential(power: np.float32) -> np.float32:
    """exp(min(power, 50)) for a power of 0 or more. Unlike the C library's, it vectorises."""
    doublings = min(power, np.float32(50)) * np.float32(1 / math.log(2))
    whole = np.int32(doublings + np.float32(0.5))
    rest, series = (doublings - np.float32(whole)) * np.float32(math.log(2)), np.float32(0)
    for term in _TAYLOR:
        series = series * rest + term
    return series * np.int32((whole + 127) << 23).view(np.float32)
