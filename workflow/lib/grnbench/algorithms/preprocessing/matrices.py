"""The steps of preparation on a dense or a CSR matrix. A sparse one stays sparse."""

from typing import Any

import numpy as np

from grnbench.numerics.arrays import Floats, Mask, dense
from grnbench.numerics.parallel import blocks

_VALUES_PER_BLOCK = 1 << 18


def stored(matrix: Any) -> Floats:
    """All values, but for a sparse matrix's zeros."""
    return matrix.ravel() if isinstance(matrix, np.ndarray) else matrix.data


def are_whole(values: Floats) -> bool:
    parts = (values[block] for block in blocks(len(values), _VALUES_PER_BLOCK))
    return all(np.array_equal(part, np.rint(part)) for part in parts)


def non_zeros(matrix: Any) -> np.ndarray:
    """For each gene."""
    if isinstance(matrix, np.ndarray):
        return np.count_nonzero(matrix, axis=0)
    counts = np.zeros(matrix.shape[1], np.int64)
    for block in blocks(matrix.nnz, _VALUES_PER_BLOCK):
        counts += np.bincount(matrix.indices[block][matrix.data[block] != 0], minlength=len(counts))
    return counts


def detections(matrix: Any) -> np.ndarray:
    """In how many samples each gene lies above its zero, which centring may have moved down."""
    if stored(matrix).min(initial=0) == 0:
        return non_zeros(matrix)
    floors = dense(matrix.min(axis=0)).clip(max=0)
    parts = blocks(matrix.shape[0], _VALUES_PER_BLOCK // matrix.shape[1] + 1)
    return np.sum([(dense(matrix[part]) > floors).sum(axis=0) for part in parts], axis=0)


def scaled_logarithms(matrix: Any, factors: Floats) -> Any:
    """log(1 + x), with each sample multiplied by its factor first."""
    if isinstance(matrix, np.ndarray):
        values = matrix * factors[:, None]
        return np.log1p(values, out=values)
    values = np.repeat(factors, np.diff(matrix.indptr))
    values *= matrix.data
    return type(matrix)((np.log1p(values, out=values), matrix.indices, matrix.indptr), matrix.shape)


def roots(matrix: Any) -> Any:
    if isinstance(matrix, np.ndarray):
        return np.sqrt(matrix)
    return type(matrix)((np.sqrt(matrix.data), matrix.indices, matrix.indptr), matrix.shape)


def without_genes(matrix: Any, silenced: Mask) -> Any:
    """The same shape, with these genes all zero."""
    if isinstance(matrix, np.ndarray):
        return np.where(silenced, 0.0, matrix)
    dropped = np.flatnonzero(silenced[matrix.indices])
    starts = matrix.indptr - np.searchsorted(dropped, matrix.indptr).astype(matrix.indptr.dtype)
    kept = np.delete(matrix.data, dropped), np.delete(matrix.indices, dropped)
    return type(matrix)((*kept, starts), matrix.shape)
