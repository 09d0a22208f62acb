"""Random orders and halves of the samples that keep batches and sequencing depth."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from grnbench.data.expression import Expression
from grnbench.data.genes import Genes, in_name_order
from grnbench.numerics.arrays import Floats, Indices, Mask

_DROPOUT = 0.1
"""From this share of zeros on, the number of genes that a sample shows stands for its depth."""
_FEWEST_OF_ONE_DEPTH = 10


def sample_strata(expression: Expression) -> Indices:
    """Equal for the samples of one batch that have about the same depth.

    A batch of n samples has √n strata. So with more samples, a stratum is both narrower in depth
    and larger, which leaves less of a true association after shuffling within it.
    """
    batches, depths = _batches(expression), _depths(expression)
    levels = np.zeros(len(batches))
    for batch in np.unique(batches):
        own = depths[batches == batch]
        size = max(math.sqrt(len(own)), _FEWEST_OF_ONE_DEPTH)
        below = np.searchsorted(np.sort(own), own)  # equal depths stay together
        levels[batches == batch] = below * (len(own) // size) // len(own)
    _, strata = np.unique(np.column_stack([batches, levels]), axis=0, return_inverse=True)
    return strata.ravel().astype(np.int32)


def permutation_within(strata: Indices, rng: np.random.Generator) -> Indices:
    """For each sample, the one of its stratum that takes its place."""
    order = np.empty(len(strata), np.int32)
    order[np.argsort(strata, kind="stable")] = _shuffled_by_stratum(strata, rng)
    return order


def halves(strata: Indices, rng: np.random.Generator) -> tuple[Indices, Indices]:
    """Two random halves of the samples, which share each stratum evenly."""
    order = _shuffled_by_stratum(rng.permutation(strata.max() + 1)[strata], rng)
    return np.sort(order[::2]), np.sort(order[1::2])


def with_shuffled_genes(expression: Expression, shuffled: Mask, order: Indices) -> Expression:
    """The marked genes take their levels, and their knock-outs, from the samples in `order`."""
    matrix, design = expression.matrix, expression.design
    if isinstance(matrix, np.ndarray):
        matrix = np.where(shuffled, matrix[order], matrix)
    else:
        matrix = _only(matrix, ~shuffled) + _only(matrix, shuffled)[order]
    if design:
        moved = {expression.genes[gene] for gene in np.flatnonzero(shuffled)}
        deleted, overexpressed = (
            _moved(lists, moved, order) for lists in (design.deleted, design.overexpressed)
        )
        design = replace(design, deleted=deleted, overexpressed=overexpressed)
    return replace(expression, matrix=matrix, design=design)


def _batches(expression: Expression) -> Indices:
    design = expression.design
    return design.experiment if design else np.zeros(expression.sample_count, np.int32)


def _depths(expression: Expression) -> Floats:
    if expression.depths is not None:
        return expression.depths
    seen = (expression.matrix != 0).sum(axis=1)
    return seen if seen.mean() < (1 - _DROPOUT) * len(expression.genes) else np.zeros(len(seen))


def _shuffled_by_stratum(strata: Indices, rng: np.random.Generator) -> Indices:
    return np.lexsort((rng.random(len(strata)), strata)).astype(np.int32)


def _only(matrix: Any, genes: Mask) -> Any:
    """A sparse matrix with zeros for all other genes."""
    part = matrix.copy()
    part.data *= genes[part.indices]
    part.eliminate_zeros()
    return part


def _moved(lists: tuple[Genes, ...], moved: set[str], order: Indices) -> tuple[Genes, ...]:
    return tuple(
        in_name_order({*own} - moved | {*lists[other]} & moved)
        for own, other in zip(lists, order, strict=True)
    )
