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

_GENES = 1000
_MEDIAN_CHI_SQUARE = 0.455
_MODEL_ERROR = 1 / 300
"""Regulation is not linear, so no number of samples makes a linear model certain."""
_MAX_DISCOUNT = 0.02


@dataclass(frozen=True)
class Background:
    """The variance of unrelated genes' correlations, beyond what sampling gives."""

    samples: int
    plain: float
    residual: float
    """The same with each gene's best regulator regressed out."""

    @classmethod
    def of(cls, data: Adjusted, correlation: Floats, regulators: Indices, seed: int) -> Self:
        order = np.random.default_rng(seed).permutation(data.levels.gene_count)
        genes = np.sort(order[:_GENES]).astype(np.int32)
        plain = data.only(genes).correlations(np.arange(len(genes), dtype=np.int32))
        with_regulators = correlation[:, genes]
        others = np.where(regulators[:, None] == genes, 0, with_regulators)
        best = abs(others).argmax(axis=0)
        slopes = others[best, np.arange(len(genes))]
        shared = slopes[:, None] * with_regulators[best]
        among_best = np.outer(slopes, slopes) * correlation[np.ix_(best, regulators[best])]
        residual = plain - shared - shared.T + among_best
        samples = data.levels.sample_count
        return cls(samples, _excess(plain, samples), _excess(residual, samples - 1))

    @property
    def effective_samples(self) -> float:
        """How many independent samples would give correlations as noisy as these."""
        return 1 / (1 / self.samples + min(self.plain, _MAX_DISCOUNT) + _MODEL_ERROR)

    @property
    def hidden(self) -> float:
        """How strongly unmeasured factors move the genes."""
        return float((self.plain * self.residual) ** 0.5)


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
