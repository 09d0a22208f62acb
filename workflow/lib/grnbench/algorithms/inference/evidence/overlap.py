"""Evidence from shared neighbours: two genes that go with the same others belong together.

It is a topological overlap (Zhang and Horvath 2005), taken after the strongest trends in the data
have been damped. A pair borrows from all its neighbours, so it sees through noise that drowns the
pair's own correlation.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from grnbench.algorithms.inference.evidence.adjusted import Adjusted
from grnbench.numerics.arrays import Floats, Indices, Vectors
from grnbench.numerics.parallel import blocks, parallel_map
from grnbench.numerics.standardised import GENE_BLOCK

DAMPING, MIN_DAMPING = 5.0, 0.4
"""A principal component loses half of its variance at so many times the median one, which is
noise; but at no less than so many times the mean."""
DAMPING_IN_CELLS = 4.0
"""Both are so many times higher, since there the strongest components are most of the signal."""
DEGREE_POWER = 0.6
"""Links are divided by this power of both genes' degrees, or large modules would fill the top."""
NEIGHBOURS = 2000
"""Beside the regulators, only so many genes can be shared: those nearest to a regulator."""
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Overlap:
    """Both matrices are signed, and on the scale of a correlation."""

    summed: Vectors
    cosine: Vectors
    """The same relative to each gene's own links, so that weakly linked genes count as much."""
    negative_share: float
    """Of the genes' strongest links. Modules of co-expression leave few negative ones."""

    @classmethod
    def of(
        cls, data: Adjusted, correlation: Floats, regulators: Indices, cells: float, threads: int
    ) -> Self:
        """`cells` runs from 0 for bulk data to 1 for single cells."""
        mildness = 1 + (DAMPING_IN_CELLS - 1) * cells
        shared, links = damped_correlations(data, correlation, regulators, mildness, threads)
        rows, parts = np.searchsorted(shared, regulators), blocks(links.shape[1], GENE_BLOCK)
        degrees, own, lengths, strongest = np.empty((4, links.shape[1]), np.float32)

        def sharpen(genes: slice) -> None:
            block = links[:, genes]
            highest, lowest = block.max(axis=0), block.min(axis=0)
            strongest[genes] = np.where(highest + _TINY**0.5 >= -lowest, highest, lowest)
            block *= block * block
            degrees[genes] = (abs(block).sum(axis=0) ** DEGREE_POWER).clip(min=_TINY)

        def scale(genes: slice) -> None:
            block = links[:, genes]
            block /= degrees[shared, None] * degrees[genes]
            own[genes] = abs(block).max(axis=0)  # a gene is its own nearest neighbour
            lengths[genes] = np.sqrt((block * block).sum(axis=0) + own[genes] ** 2).clip(min=_TINY)

        def overlap(genes: slice) -> None:
            direct = links[rows, genes] * (own[genes] + own[regulators, None])
            summed[:, genes] = np.cbrt(of_regulators @ links[:, genes] + direct)
            cosine[:, genes] = summed[:, genes] / np.cbrt(
                lengths[genes] * lengths[regulators, None]
            )

        parallel_map(sharpen, parts, threads)
        parallel_map(scale, parts, threads)
        of_regulators = links[:, regulators].T
        summed, cosine = np.empty((2, *correlation.shape), np.float32)
        parallel_map(overlap, parts, threads)
        for matrix in (summed, cosine):
            matrix[np.arange(len(regulators)), regulators] = 0
        weights = strongest.astype(np.float64) ** 4 + _TINY**2
        return cls(summed, cosine, float(weights[strongest < 0].sum() / weights.sum()))


def damped_correlations(
    data: Adjusted, correlation: Floats, regulators: Indices, mildness: float, threads: int = 1
) -> tuple[Indices, Vectors]:
    """The genes that can be shared, and their correlations with every other gene after damping."""
    nearness = abs(correlation)
    nearness[np.arange(len(regulators)), regulators] = 0
    nearness = nearness.max(axis=0).round(9)
    nearest = np.sort(np.argsort(-nearness, kind="stable")[:NEIGHBOURS])
    others = np.setdiff1d(nearest, regulators).astype(np.int32)
    shared = np.union1d(regulators, others)
    links = np.empty((len(shared), correlation.shape[1]), np.float32)
    links[np.searchsorted(shared, regulators)] = correlation
    links[np.searchsorted(shared, others)] = data.correlations(others, threads)

    # The principal components, from the samples' side or the genes', whichever is shorter.
    by_samples = data.levels.sample_count <= len(nearest)
    source = data.residuals() if by_samples else links[np.searchsorted(shared, nearest)]
    gram = source @ source.T if by_samples else source[:, nearest].astype(np.float64)
    variances, vectors = np.linalg.eigh(gram)
    kept = variances > 1e-6 * max(variances[-1], 1)
    variances, vectors = variances[kept], vectors[:, kept]
    half = max(DAMPING * np.median(variances), MIN_DAMPING * variances.mean()) if kept.any() else 1
    lost = variances / (variances + mildness * half)
    vectors = (vectors * np.sqrt(lost if by_samples else lost / variances)).T.astype(np.float32)

    parts = blocks(links.shape[1], GENE_BLOCK)
    trends = np.hstack(
        parallel_map(lambda genes: vectors @ source[:, genes].astype(np.float32), parts, threads)
    )
    lengths = np.sqrt((1 - np.einsum("cg,cg->g", trends, trends)).clip(min=1e-6))
    of_shared = trends[:, shared].T

    def damp(genes: slice) -> None:
        links[:, genes] -= of_shared @ trends[:, genes]
        links[:, genes] /= lengths[shared, None] * lengths[genes]

    parallel_map(damp, parts, threads)
    links[np.arange(len(shared)), shared] = 0
    return shared, links
