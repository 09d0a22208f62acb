"""Expression without what depth, batches and extreme samples add to its correlations.

Each gene is a weighted regression on those, and only its residual counts. Residuals are dense, so
they are never stored: their products are those of the levels, less those of the fitted part.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from grnbench.numerics.arrays import Floats, Indices, dense
from grnbench.numerics.kernels import kernel
from grnbench.numerics.parallel import blocks, parallel_map, track
from grnbench.numerics.standardised import Standardised, add_products

BATCH_PENALTY = 10.0
"""A batch of this many samples loses half of its mean. A small batch's mean is mostly biology."""
_POOLED_GENES = 50
"""The weight, in genes, that the usual spread has in a sample's own."""
_HALF_WEIGHT_COUNT = 3.0
"""At this mean count, the noise of counting equals a gene's usual variation between cells."""
_SAMPLES_FOR_DEPTH = 100
_MAX_DENSITY = 0.2
_CHUNK = 2048
_LEFT_OVER = 1e-9


@dataclass(frozen=True, eq=False)
class Adjusted:
    """The residuals of genes that vary, each of length 1."""

    levels: Standardised
    weights: Floats
    """Of each sample's squares."""
    covariates: Any
    coefficients: Floats
    fitted: Floats
    """`coefficients.T @ fitted` is what the regressions take from the genes' products."""
    factors: Floats

    @classmethod
    def of(
        cls,
        levels: Standardised,
        depths: Floats | None = None,
        batches: Indices | None = None,
        damp_extremes: bool = False,
        threads: int = 1,
    ) -> Self:
        from scipy import sparse

        def over_chunks(compute: Callable[[Any, slice], Floats]) -> list[Floats]:
            chunks = blocks(levels.sample_count, _CHUNK // 8)
            return parallel_map(lambda rows: compute(_part(levels, rows), rows), chunks, threads)

        weights = np.ones(levels.sample_count)
        if damp_extremes:
            centres = levels.means * levels.factors * _is_sparse(levels)
            squares = over_chunks(lambda part, _: (part * part).sum(axis=1) - 2 * (part @ centres))
            weights /= (np.concatenate(squares) + centres @ centres) * len(weights) + _POOLED_GENES
        if depths is not None:
            weights *= depths / (depths + _HALF_WEIGHT_COUNT * levels.gene_count)
        weights /= weights.mean()

        covariates, penalties = _covariates(levels.sample_count, depths, batches)
        weighted = sparse.csr_array(covariates * weights[:, None])
        totals = _sums(weighted.T, levels)
        gram = (weighted.T @ covariates).toarray()
        coefficients = np.linalg.pinv(gram + np.diag(penalties), hermitian=True) @ totals
        fitted = (gram + 2 * np.diag(penalties)) @ coefficients
        left = np.sum(over_chunks(lambda part, rows: weights[rows] @ (part * part)), axis=0)
        left -= np.einsum("cg,cg->g", coefficients, fitted)
        factors = (left > _LEFT_OVER) / np.sqrt(left.clip(min=_LEFT_OVER))
        return cls(levels, weights, covariates, coefficients, fitted, factors)

    def residuals(self) -> Floats:
        """All of them, dense."""
        values = dense(_part(self.levels, slice(None))) - self.covariates @ self.coefficients
        values *= np.sqrt(self.weights)[:, None]
        values *= self.factors
        return values

    def only(self, genes: Indices) -> Self:
        regressions = self.coefficients[:, genes], self.fitted[:, genes], self.factors[genes]
        return type(self)(self.levels.only(genes), self.weights, self.covariates, *regressions)

    def sums(self, members: Any) -> Floats:
        """Of the residuals in groups of samples, given a sparse row of shares for each group."""
        members = members * np.sqrt(self.weights)
        fitted = (members @ self.covariates) @ self.coefficients
        return (_sums(members, self.levels) - fitted) * self.factors

    def correlations(self, genes: Indices, threads: int = 1) -> Floats:
        """Of these genes, in rows, with all."""
        products = -self.coefficients[:, genes].T @ self.fitted
        add = _add_sparse if _is_sparse(self.levels) else add_products
        chunks = blocks(self.levels.sample_count, _CHUNK)
        for rows in track(chunks, "Correlating genes" if len(chunks) > 1 else None, len(chunks)):
            part = _part(self.levels, rows)
            add(products, part[:, genes] * self.weights[rows, None], part, threads)
        products *= self.factors
        products *= self.factors[genes, None]
        return products


def _covariates(count: int, depths: Floats | None, batches: Indices | None) -> tuple[Any, Floats]:
    """A sparse column for each, and the ridge penalty on its coefficient."""
    from scipy import sparse

    columns = [np.ones(count)]
    if depths is not None and count >= _SAMPLES_FOR_DEPTH:
        # Even after scaling, a gene's logarithm bends with depth, the more the rarer the gene.
        logarithms = np.log1p(depths) - np.log1p(depths).mean()
        columns += [logarithms, logarithms**2]
    parts, penalties = [sparse.csr_array(np.column_stack(columns))], [0.0] * len(columns)
    if batches is not None and np.ptp(batches):
        codes = np.unique(batches, return_inverse=True)[1]
        parts.append(sparse.csr_array((np.ones(count), (np.arange(count), codes))))
        penalties += [BATCH_PENALTY] * (codes.max() + 1)
    return sparse.hstack(parts, format="csr"), np.array(penalties)


def _is_sparse(levels: Standardised) -> bool:
    size = levels.sample_count * levels.gene_count
    return not isinstance(levels.matrix, np.ndarray) and levels.matrix.nnz < _MAX_DENSITY * size


def _part(levels: Standardised, rows: slice) -> Any:
    """These samples without units. If sparse they stay so, and the regressions centre them."""
    if not _is_sparse(levels):
        return levels.tile(rows)
    part = levels.matrix[rows].astype(np.float64)
    part.data = part.data * levels.factors[part.indices]
    return part


def _sums(members: Any, levels: Standardised) -> Floats:
    members, sums = members.tocsc(), np.zeros((members.shape[0], levels.gene_count))
    for rows in blocks(levels.sample_count, _CHUNK):
        sums += dense(members[:, rows] @ _part(levels, rows))
    return sums


def _add_sparse(products: Floats, left: Any, right: Any, threads: int) -> None:
    left = left.tocsc()
    columns = right.indptr.astype(np.int64), right.indices.astype(np.uint32), right.data
    samples, starts = left.indices.astype(np.uint32), left.indptr.astype(np.int64)

    def add(rows: slice) -> None:
        _add_rows(products[rows], starts[rows.start :], samples, left.data, *columns)

    parallel_map(add, blocks(len(products), 64), threads)


@kernel
def _add_rows(
    products: Floats,
    starts: np.ndarray,
    samples: np.ndarray,
    weights: Floats,
    sample_starts: np.ndarray,
    genes: np.ndarray,
    values: Floats,
) -> None:
    """Add to each row the samples in which its gene was detected, by its level there."""
    for row in range(len(products)):
        sums = products[row]
        for at in range(starts[row], starts[row + 1]):
            sample, weight = samples[at], weights[at]
            first, last = np.uint64(sample_starts[sample]), np.uint64(sample_starts[sample + 1])
            for entry in range(first, last):
                sums[genes[entry]] += weight * values[entry]
