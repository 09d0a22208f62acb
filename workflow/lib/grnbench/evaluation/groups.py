"""The groups of targets that `splits: [groups]` holds out together. No label has a say in them."""

from collections.abc import Mapping

import numpy as np

from grnbench.data.expression import Expression
from grnbench.data.genes import Genes
from grnbench.data.reference import UNKNOWN, Reference
from grnbench.numerics.arrays import Floats, Indices, Pairs
from grnbench.numerics.parallel import blocks, one_blas_thread
from grnbench.numerics.standardised import Standardised, correlations

_PAIRS_PER_BLOCK = 20_000_000
_LARGEST_SHARE = 0.05
"""Of the targets. In single cells, a few genes are the nearest of nearly all others."""


def named_groups(genes: Genes, labels: Mapping[str, str], prefix: int | None = None) -> Indices:
    """Equal numbers for genes whose labels, or their starts, are equal. Other genes stand alone.

    >>> named_groups(("a", "b", "c"), {"a": "lacZ", "c": "lacY"}, prefix=3).tolist()
    [0, 1, 0]
    """
    numbers: dict[str | int, int] = {}
    keys = (labels[gene][:prefix] if gene in labels else at for at, gene in enumerate(genes))
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int32)


def coexpression_groups(expression: Expression, reference: Reference) -> Indices:
    """Join each candidate target with the one most correlated to it, the closest pairs first."""
    data = Standardised.of(expression.matrix)
    is_target = data.varies & (reference.labels != UNKNOWN).any(axis=0)
    targets = np.flatnonzero(is_target).astype(np.int32)
    nearest, strength = _nearest(data.only(targets))
    links = Pairs(targets, targets[nearest])
    return linked_groups(len(expression.genes), links, strength, _LARGEST_SHARE * len(targets))


def linked_groups(gene_count: int, links: Pairs, strength: Floats, largest: float) -> Indices:
    """Join the ends of each link, the strongest first, unless their group would grow too large."""
    groups, members = list(range(gene_count)), [[gene] for gene in range(gene_count)]
    order = np.argsort(-strength, kind="stable")
    for ends in zip(links.sources[order].tolist(), links.targets[order].tolist(), strict=True):
        kept, joined = sorted((groups[end] for end in ends), key=lambda at: (-len(members[at]), at))
        if kept != joined and len(members[kept]) + len(members[joined]) <= max(2, largest):
            members[kept] += members[joined]
            for gene in members[joined]:
                groups[gene] = kept
    return np.array(groups, dtype=np.int32)


def _nearest(data: Standardised) -> tuple[Indices, Floats]:
    """Each gene's most correlated other gene, and the size of that correlation."""
    count = data.gene_count
    nearest, strength = np.empty(count, np.int32), np.empty(count)
    with one_blas_thread():
        for block in blocks(count, _PAIRS_PER_BLOCK // (count + 1) + 1):
            # Rounded, so that a tie goes by name and not by rounding error.
            sizes = abs(correlations(data.only(block), data)).round(10)
            np.fill_diagonal(sizes[:, block], -1)
            nearest[block], strength[block] = sizes.argmax(axis=1), sizes.max(axis=1)
    return nearest, strength
