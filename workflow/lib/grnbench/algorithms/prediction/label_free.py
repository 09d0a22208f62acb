"""What `stacked` reads from the expression alone, once for all folds."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from grnbench.algorithms.inference.blend import blend
from grnbench.algorithms.prediction.similarity import (
    Neighbours,
    coordinates,
    nearest,
    rounded,
    unit_length,
    whitened,
)
from grnbench.data.expression import Expression
from grnbench.data.genes import ABSENT, Genes
from grnbench.evaluation.groups import linked_groups
from grnbench.numerics.arrays import Floats, Indices, Pairs, Vectors
from grnbench.numerics.parallel import blocks, one_blas_thread, parallel_map
from grnbench.numerics.seeds import derive_seed
from grnbench.numerics.standardised import Standardised, correlations

Features: TypeAlias = dict[str, np.ndarray]
"""Arrays that broadcast to a row for each regulator and a column for each target."""

FOLDS = 10
RELATED = 0.5
"""Genes more similar than this, as those of an operon are, count as one piece of evidence."""
_POOLED_NEIGHBOURS, _POOLING = 16, 3.0
_LARGEST_GROUP = 0.05
_ROW_BLOCK = 128


@dataclass(frozen=True, eq=False)
class LabelFree:
    """Matrices have regulators in rows."""

    regulators: Indices
    row_of: Indices
    scores: Vectors
    """`blend`'s, as the logarithm of how rare so high a score is."""
    row_scores: Vectors
    """The same within each regulator's row."""
    correlation: Vectors
    similarity: Vectors
    """Of the regulator's whitened profile and the target's pooled one."""
    spreads: Vectors
    """The root mean square of each row of `similarity`."""
    peaks: Vectors
    """The largest size in each row of it."""
    profiles: dict[str, Floats]
    """Each gene as a vector of length 1: `plain`, `whitened`, and `pooled` with its neighbours."""
    weights: Floats
    """For each gene, one over the number of its near copies, itself included."""
    folds: NDArray[np.uint8]
    """For each gene, from 1. Related genes share one."""

    def features(self, rows: Indices, targets: Indices) -> Features:
        cells, reverse_rows = np.ix_(rows, targets), self.row_of[targets]
        reverse = self.scores[np.ix_(reverse_rows, self.regulators[rows])].T
        correlation, similarity = self.correlation[cells], self.similarity[cells]
        return {
            "score": self.scores[cells],
            "row_score": self.row_scores[cells],
            "reverse_score": reverse * (reverse_rows != ABSENT),
            "correlation": correlation,
            "absolute_correlation": abs(correlation),
            "similarity": similarity,
            "relative_similarity": abs(similarity) / self.spreads[rows, None],
            "similarity_deficit": abs(self.similarity[:, targets]).max(axis=0) - abs(similarity),
            "best_similarity": self.peaks[rows, None],
            "near_copies": -np.log(self.weights[targets]),
        }


@lru_cache(maxsize=1)  # every fold of a cross-validation asks for the same one
def label_free_features(expression: Expression, seed: int, threads: int) -> LabelFree:
    regulators, genes = expression.regulators, np.arange(len(expression.genes), dtype=np.int32)
    row_of = np.full(len(genes), ABSENT, dtype=np.int32)
    row_of[regulators] = np.arange(len(regulators))
    is_pair = regulators[:, None] != genes
    scores = np.zeros(is_pair.shape, dtype=np.float32)
    scores[is_pair] = _rarity(blend(expression, seed=seed, threads=threads).scores, len(regulators))
    row_scores = np.array([_rarity(row, 0) for row in scores], dtype=np.float32)

    data = Standardised.of(expression.matrix, threads)
    with one_blas_thread():
        plain, white = coordinates(data, 1.0, seed, threads)
        near = nearest(white, genes, threads)
        pooled, copies = _pooled(white, near)
        pooled = unit_length(pooled)
        profiles = {"plain": plain, "whitened": white, "pooled": whitened(pooled)}
        correlation = rounded(correlations(data.only(regulators), data, threads))
        parts = [regulators[rows] for rows in blocks(len(regulators), _ROW_BLOCK)]
        similarity = np.vstack(
            parallel_map(lambda part: rounded(white[part] @ pooled.T), parts, threads)
        )
    similarity *= is_pair
    spreads = np.sqrt(np.square(similarity).mean(axis=1)) + 1e-6
    peaks, folds = abs(similarity).max(axis=1), _folds(expression.genes, near, seed)
    matrices = scores, row_scores, correlation, similarity
    return LabelFree(regulators, row_of, *matrices, spreads, peaks, profiles, 1 / copies, folds)


def _folds(genes: Genes, near: Neighbours, seed: int) -> NDArray[np.uint8]:
    """Dealt by name, so that further genes in the table move few others to another fold."""
    related = np.flatnonzero(near.similarities[:, 0] > RELATED).astype(np.int32)
    links, strength = Pairs(related, near.genes[related, 0]), near.similarities[related, 0]
    groups = linked_groups(len(genes), links, strength, _LARGEST_GROUP * len(genes))
    return np.array([derive_seed(seed, genes[first]) % FOLDS + 1 for first in groups], np.uint8)


def _rarity(scores: np.ndarray, damping: int) -> Floats:
    """Minus the logarithm of the share of scores that are as high, which has no unit."""
    _, places, counts = np.unique(scores, return_inverse=True, return_counts=True)
    as_high = np.cumsum(counts[::-1])[::-1]
    return np.log((len(scores) + damping) / (as_high + damping))[places]


def _pooled(vectors: Floats, near: Neighbours) -> tuple[Floats, Floats]:
    """Each vector plus its neighbours', weighted steeply by similarity; and the total weight."""
    weights = _POOLING * near.similarities[:, :_POOLED_NEIGHBOURS].clip(min=0) ** 4
    starts = np.arange(len(vectors) + 1) * weights.shape[1]
    entries = weights.ravel(), near.genes[:, :_POOLED_NEIGHBOURS].ravel(), starts
    pooling = sparse.csr_array(entries, (len(vectors), len(vectors)))
    return vectors + pooling @ vectors, 1 + weights.sum(axis=1)
