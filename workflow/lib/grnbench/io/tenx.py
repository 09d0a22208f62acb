"""Counts as the three files of a 10x folder, which scanpy and Seurat also read."""

from pathlib import Path

import numpy as np

from grnbench.data.expression import Expression
from grnbench.io.cells import Factor
from grnbench.io.samples import NAME_COLUMN
from grnbench.io.single_cell import GENE_EXPRESSION
from grnbench.io.writing import lines, output

FILES = "matrix.mtx.gz", "features.tsv.gz", "barcodes.tsv.gz"


def write_tenx(expression: Expression, matrix: Path, features: Path, barcodes: Path) -> None:
    from scipy.io import mmwrite

    with output(matrix) as file:
        mmwrite(file, expression.matrix.T.astype(np.int64), symmetry="general")
    genes = Factor.of(expression.genes)
    kinds = Factor.of([GENE_EXPRESSION] * len(expression.genes))
    cells = Factor.of(expression.samples[NAME_COLUMN].tolist())
    for path, columns in [(features, [genes, genes, kinds]), (barcodes, [cells])]:
        with output(path) as file:
            file.writelines(lines(columns, np.arange(len(columns[0].codes)), "\t"))
