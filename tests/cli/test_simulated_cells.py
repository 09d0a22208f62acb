import gzip
from pathlib import Path

import numpy as np
import pandas as pd

import grnbench
from grnbench.io.dataset import read_dataset
from grnbench.simulation.simulate import simulate

OPTIONS = {
    "genes": 12,
    "samples": 40,
    "regulators": 4,
    "batches": 2,
    "knockouts": 2,
    "dropout": 0.2,
}
CELLS = "simulate --simulator cells -o . " + " ".join(f"--{k} {v}" for k, v in OPTIONS.items())


def test_the_folder_python_and_a_run_have_the_same_cells(command):
    assert command(CELLS).status == 0
    counts, reference, regulators, table = grnbench.simulate(**OPTIONS, simulator="cells")
    assert all(isinstance(dtype, pd.SparseDtype) for dtype in counts.dtypes)
    assert list(table)[1:] == ["cell_type", "batch", "pseudotime1", "pseudotime2", "deleted"]
    assert Path("regulators.txt").read_text().split() == regulators
    assert len(Path("reference.tsv").read_text().splitlines()) == len(reference) + 1
    header = gzip.decompress(Path("expression/matrix.mtx.gz").read_bytes()).splitlines()[0]
    assert header == b"%%MatrixMarket matrix coordinate integer general"

    made = simulate(**OPTIONS, noise=0.16, simulator="cells").expression
    for source, samples in [("expression", "samples.tsv"), (counts, table)]:
        read = read_dataset(source, samples=samples).expression
        assert np.array_equal(read.values, made.values)
        np.testing.assert_equal(dict(read.samples), dict(made.samples))
        np.testing.assert_equal(vars(read.design), vars(made.design))


def test_another_simulator_removes_only_what_was_simulated(command, write):
    bulk = "simulate --genes 5 --samples 4 -o ."
    command(bulk)
    command(CELLS)
    assert not Path("expression.tsv").exists()
    write("samples.tsv", "my own")
    assert "samples.tsv exists" in command(CELLS).error
    assert command(bulk).status == 0
    assert Path("samples.tsv").read_text() == "my\town\n"
    assert not Path("expression/matrix.mtx.gz").exists()
