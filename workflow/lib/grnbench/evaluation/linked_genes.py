"""Genes that are shuffled together, so that a decoy meets the competition that a real pair does."""

import numpy as np

from grnbench.data.expression import Expression
from grnbench.numerics.arrays import Floats, Indices
from grnbench.numerics.parallel import one_blas_thread
from grnbench.numerics.standardised import Standardised, correlations

_NOTHING_LEFT = 1e-9


def linked_genes(expression: Expression, strata: Indices, largest: int) -> Indices:
    """Equal for a gene and the regulator that it correlates with most, if chance cannot explain it.

    The strongest links are made first, and none that would join more than `largest` genes.
    """
    from scipy.cluster.hierarchy import DisjointSet

    genes, regulators = np.arange(len(expression.genes)), expression.regulators
    sizes = abs(correlations_within(expression, strata))
    sizes[np.arange(len(regulators)), regulators] = 0
    best, strength = regulators[sizes.argmax(axis=0)], sizes.max(axis=0)
    # Among m unrelated pairs, hardly one lies √(2 ln m) standard errors from zero.
    freedom = expression.sample_count - len(np.unique(strata))
    clear = np.flatnonzero(freedom * strength**2 > 2 * np.log(sizes.size))
    sets = DisjointSet(genes)
    for gene in clear[np.argsort(-strength[clear].round(10), kind="stable")]:
        if sets.subset_size(gene) + sets.subset_size(best[gene]) <= largest:
            sets.merge(gene, best[gene])
    return np.unique([sets[gene] for gene in genes], return_inverse=True)[1].astype(np.int32)


def correlations_within(expression: Expression, strata: Indices) -> Floats:
    """Of each regulator with each gene, once every stratum's means are taken out."""
    from scipy.sparse import csr_array

    data, regulators = Standardised.of(expression.matrix), expression.regulators
    counts = np.bincount(strata)
    averaging = csr_array((1 / counts[strata], (strata, np.arange(len(strata)))))
    means = Standardised(averaging @ data.matrix, data.means, data.factors).tile()
    between = means * np.sqrt(counts)[:, None]
    with one_blas_thread():
        within = correlations(data.only(regulators), data) - between[:, regulators].T @ between
    spreads = np.sqrt((1 - np.square(between).sum(axis=0)).clip(min=_NOTHING_LEFT))
    return within / spreads[regulators, None] / spreads
