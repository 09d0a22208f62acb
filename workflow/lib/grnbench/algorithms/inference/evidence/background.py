"""How much unconnected genes correlate, which decides how the evidence is weighed.

Most pairs of genes share no edge, so the median pair shows the background. Growth, stress and
batches raise it; so does one large hub, but that rise vanishes once each gene's best regulator is
regressed out.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from grnbench.algorithms.inference.evidence.adjusted import Adjusted
from grnbench.numerics.arrays import Floats, Indices
from grnbench.numerics.standardised import Standardised, correlations

_GENES = 1000
_MEDIAN_CHI_SQUARE = 0.455
_MODEL_ERROR = 1 / 300
"""Regulation is not linear, so no number of samples makes a linear model certain."""
_MAX_DISCOUNT = 0.02
_HALF_SHARE_VARIANCE = 0.013
_MAX_SPARSE_SHARE = 0.8


@dataclass(frozen=True)
class Background:
    """The variance of unrelated genes' correlations, beyond what sampling gives."""

    samples: int
    plain: float
    residual: float
    """The same with each gene's best regulator regressed out."""

    @classmethod
    def of(cls, data: Standardised, correlation: Floats, regulators: Indices, seed: int) -> Self:
        chosen = data.only(genes := _some_genes(data.gene_count, seed))
        plain = correlations(chosen, chosen)
        return cls._among(genes, plain, correlation, regulators, data.sample_count)

    @classmethod
    def of_adjusted(
        cls, data: Adjusted, correlation: Floats, regulators: Indices, seed: int
    ) -> Self:
        genes = _some_genes(data.levels.gene_count, seed)
        plain = data.only(genes).correlations(np.arange(len(genes), dtype=np.int32))
        return cls._among(genes, plain, correlation, regulators, data.levels.sample_count)

    @classmethod
    def _among(
        cls, genes: Indices, plain: Floats, correlation: Floats, regulators: Indices, samples: int
    ) -> Self:
        with_regulators = correlation[:, genes]
        others = np.where(regulators[:, None] == genes, 0, with_regulators)
        best = abs(others).argmax(axis=0)
        slopes = others[best, np.arange(len(genes))]
        shared = slopes[:, None] * with_regulators[best]
        among_best = np.outer(slopes, slopes) * correlation[np.ix_(best, regulators[best])]
        residual = plain - shared - shared.T + among_best
        return cls(samples, _excess(plain, samples), _excess(residual, samples - 1))

    @property
    def effective_samples(self) -> float:
        """How many independent samples would give correlations as noisy as these."""
        return 1 / (1 / self.samples + min(self.plain, _MAX_DISCOUNT) + _MODEL_ERROR)

    @property
    def hidden(self) -> float:
        """How strongly unmeasured factors move the genes."""
        return float((self.plain * self.residual) ** 0.5)

    @property
    def sparse_share(self) -> float:
        """The weight of selection against shrinkage. Selection takes hidden factors for hubs."""
        return float(_MAX_SPARSE_SHARE / (1 + (self.hidden / _HALF_SHARE_VARIANCE) ** 4))


def _some_genes(count: int, seed: int) -> Indices:
    return np.sort(np.random.default_rng(seed).permutation(count)[:_GENES]).astype(np.int32)


def _excess(covariance: Floats, samples: int) -> float:
    varies = covariance.diagonal() > 1e-9
    if varies.sum() < 2 or samples < 4:
        return 0.0
    variances = covariance.diagonal()[varies]
    squares = covariance[np.ix_(varies, varies)] ** 2 / np.outer(variances, variances)
    median = np.median(squares[np.triu_indices(len(variances), 1)])
    under_independence = 1 / (
        samples - 2.3
    )  # matches the median of r² under independence within 1 %
    return max(float(median) / _MEDIAN_CHI_SQUARE - under_independence, 0.0)
