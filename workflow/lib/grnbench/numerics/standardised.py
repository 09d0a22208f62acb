"""Expression without its units. A sparse matrix is made dense only a tile at a time."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from grnbench.numerics.arrays import Floats, Indices, Mask, dense
from grnbench.numerics.parallel import blocks, parallel_map, track

EVERYTHING = slice(None)
SAMPLE_BLOCK, GENE_BLOCK = 1024, 512
_SUMMARY_BLOCK = 128
_ROUNDING = 1e-12
"""A gene whose range is below this share of its magnitude is constant."""


@dataclass(frozen=True, eq=False)
class Standardised:
    """Each gene centred and scaled to length 1, so that dot products are correlations.

    A constant gene is all zeros.
    """

    matrix: Any
    means: Floats
    factors: Floats

    @classmethod
    def of(cls, matrix: Any, threads: int = 1) -> Self:
        def summary(chunk: slice) -> tuple[Floats, ...]:
            tile = dense(matrix[chunk]).astype(np.float64, copy=False)
            return tile.min(axis=0), tile.max(axis=0), tile.sum(axis=0)

        def summed_squares(chunk: slice) -> Floats:
            tile = rough.tile(chunk)
            return np.einsum("sg,sg->g", tile, tile)

        chunks = blocks(matrix.shape[0], _SUMMARY_BLOCK)
        lows, highs, sums = np.stack(parallel_map(summary, chunks, threads), axis=1)
        low, high = lows.min(axis=0), highs.max(axis=0)
        varies = high - low > _ROUNDING * np.maximum(abs(low), abs(high))
        # Dividing by the range first keeps the squares finite in any unit.
        rough = cls(matrix, sums.sum(axis=0) / matrix.shape[0], _inverse(high - low, varies))
        squares = np.sum(parallel_map(summed_squares, chunks, threads), axis=0)
        return cls(matrix, rough.means, rough.factors * _inverse(np.sqrt(squares), varies))

    @property
    def sample_count(self) -> int:
        return int(self.matrix.shape[0])

    @property
    def gene_count(self) -> int:
        return len(self.means)

    @property
    def varies(self) -> Mask:
        return self.factors > 0

    @property
    def chunks(self) -> list[slice]:
        return blocks(self.sample_count, SAMPLE_BLOCK)

    def only(self, genes: Indices | slice) -> Self:
        return type(self)(self.matrix[:, genes], self.means[genes], self.factors[genes])

    def tile(self, samples: slice = EVERYTHING) -> Floats:
        values = dense(self.matrix[samples]) - self.means
        values *= self.factors
        return values


def correlations(rows: Standardised, columns: Standardised, threads: int = 1) -> Floats:
    """Pearson's correlation of each gene of `rows` with each of `columns`."""
    result = np.zeros((rows.gene_count, columns.gene_count))
    chunks = rows.chunks
    for chunk in track(chunks, "Correlating genes" if len(chunks) > 1 else None, len(chunks)):
        add_products(result, rows.tile(chunk), columns.tile(chunk), threads)
    return result


def add_products(products: Floats, left: Floats, right: Floats, threads: int) -> None:
    """Add the dot product of each column of `left` with each of `right`."""

    def add(genes: slice) -> None:
        products[:, genes] += left.T @ right[:, genes]

    parallel_map(add, blocks(right.shape[1], GENE_BLOCK), threads)


def _inverse(values: Floats, where: Mask) -> Floats:
    return np.divide(1.0, values, out=np.zeros_like(values), where=where)
