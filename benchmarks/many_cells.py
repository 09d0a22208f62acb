"""The default method on raw counts of 100,000 cells, through the command, on all cores."""

from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse

from benchmarks.measure import Row, measure, run_command

GENES, REGULATORS, CELLS, CELL_TYPES = 20_000, 1_600, 100_000, 50
MEDIAN_DEPTH = 2_500


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, chdir(folder):
        density = measure(write_cells).result
        timing = run_command("infer cells.h5ad --regulators regulators.txt -o edges.tsv")
    size = f"{GENES:,} genes, {REGULATORS:,} regulators, {CELLS:,} cells of raw counts"
    yield Row("grnbench infer", size, timing, goal=None, note=f"{density:.1%} are above 0")


def write_cells() -> float:
    """Each cell draws its molecules from its type's genes, whose abundances differ widely."""
    import anndata

    rng, count = np.random.default_rng(1), CELLS // CELL_TYPES
    abundances, parts = rng.lognormal(0, 1.8, GENES), []
    for _ in range(CELL_TYPES):
        shares = abundances * rng.lognormal(0, 0.5, GENES)
        pool = np.repeat(np.arange(GENES), rng.multinomial(1 << 21, shares / shares.sum()))
        starts = np.cumsum([0, *rng.lognormal(np.log(MEDIAN_DEPTH), 0.4, count).astype(int)])
        genes = pool.astype(np.int32)[rng.integers(len(pool), size=starts[-1])]
        part = sparse.csr_matrix((np.ones(len(genes), np.float32), genes, starts), (count, GENES))
        parts.append(part.tocsc())
        parts[-1].sum_duplicates()
        parts[-1] = parts[-1].tocsr()
    cells = anndata.AnnData(sparse.vstack(parts))
    cells.var_names = [f"g{gene}" for gene in range(GENES)]
    cells.write_h5ad("cells.h5ad")
    Path("regulators.txt").write_text("\n".join(cells.var_names[:REGULATORS]))
    return cells.X.nnz / (GENES * CELLS)
