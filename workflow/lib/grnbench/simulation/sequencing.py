"""From the mRNA in each cell to raw counts."""

import numpy as np
from scipy import sparse

from grnbench.numerics.arrays import Offsets, Vectors
from grnbench.numerics.parallel import blocks, parallel_map
from grnbench.numerics.seeds import derive_seed

# Standard deviations of natural logarithms.
GENE_SPREAD = 1.0
DEPTH_SPREAD = 0.5
BATCH_DEPTH_SPREAD = 0.3
BATCH_GENE_SPREAD = 0.2
_BLOCK_VALUES = 1_000_000


def sequence(
    levels: Vectors, batches: Offsets, *, depth: float, seed: int, threads: int = 1
) -> sparse.csr_array:
    """Poisson counts, `depth` to a cell on average. `batches` numbers each cell's from 0."""
    rng = np.random.default_rng(derive_seed(seed, "capture"))
    (cells, genes), batch_count = levels.shape, batches.max() + 1
    of_gene, of_cell = rng.lognormal(0, GENE_SPREAD, genes), rng.lognormal(0, DEPTH_SPREAD, cells)
    of_cell *= rng.lognormal(0, BATCH_DEPTH_SPREAD, batch_count)[batches]
    in_batch = of_gene * rng.lognormal(0, BATCH_GENE_SPREAD, (batch_count, genes))

    def captured(rows: slice) -> np.ndarray:
        return levels[rows] * in_batch[batches[rows]] * of_cell[rows, None]

    parts = blocks(cells, _BLOCK_VALUES // genes + 1)
    scale = depth * cells / (sum(captured(rows).sum() for rows in parts) or 1.0)

    def counts(rows: slice) -> sparse.csr_array:
        rng = np.random.default_rng(derive_seed(seed, "counts", rows.start))
        return sparse.csr_array(rng.poisson(scale * captured(rows)), dtype=np.float64)

    return sparse.vstack(parallel_map(counts, parts, threads), format="csr")


def drop_out(counts: sparse.csr_array, share: float, seed: int) -> None:
    """Set a share of the counts above 0 to 0. One twice as large has half the odds of that.

    With one seed, what is lost at a smaller share is also lost at a larger.
    """
    if lost := int(share * counts.nnz):
        rng = np.random.default_rng(derive_seed(seed, "dropout"))
        resilience = np.log(counts.data) + rng.logistic(size=counts.nnz)
        counts.data[np.argpartition(resilience, lost)[:lost]] = 0
        counts.eliminate_zeros()
