"""20,000 genes through the commands, files included, in wall time on all cores."""

from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Row, Timing, measure, run_command
from benchmarks.networks import uniform
from grnbench.algorithms.reduction.apply import reduce_network
from grnbench.algorithms.registry import REDUCERS
from grnbench.io.edges import write_edges
from grnbench.numerics.parallel import available_threads

GENES, REGULATORS, SAMPLES = 20_000, 1_600, 500
SIZE = f"{GENES:,} genes, {REGULATORS:,} regulators"
DATA = "expression.tsv --regulators regulators.txt"
CHAIN = [
    f"infer {DATA} -o edges.tsv",
    "reduce edges.tsv --method inlocanda-wavg -o reduced.tsv",
    "embed reduced.tsv -o vectors.tsv",
    f"predict {DATA} --known reference.tsv -o predicted.tsv",
]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, chdir(folder):
        run_command(f"simulate --genes {GENES} --regulators {REGULATORS} --samples {SAMPLES} -o .")
        timings = []
        for line in CHAIN:
            timings.append(run_command(line))
            size = f"{SIZE}, {SAMPLES} samples"
            yield Row(f"grnbench {line.split()[0]}", size, timings[-1], goal=None)
        chain = Timing(sum(t.seconds for t in timings), max(t.peak_mb for t in timings))
        yield Row("the four in a row", size, chain, goal=None)

        size = f"{GENES:,} genes, complete"
        measure(lambda: write_edges(uniform(GENES), "complete.tsv", threads=available_threads()))
        timing = run_command("reduce complete.tsv --method inlocanda-wavg -o reduced.tsv")
        note = f"inlocanda-wavg, from a file of {Path('complete.tsv').stat().st_size / 1e9:.0f} GB"
        yield Row("grnbench reduce", size, timing, goal=None, note=note)

    network = uniform(GENES)
    for name in ("aracne", "transitive", "fpns-d3"):
        reduce = partial(reduce_network, network, REDUCERS[name], threads=available_threads())
        timing = measure(reduce, clock="wall", keep=lambda reduced: reduced.edge_count)
        yield Row(name, size, timing, goal=None, note=f"from memory; keeps {timing.result:,} edges")
