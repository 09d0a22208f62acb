"""`infer --confidence`: its wall time. `python -m benchmarks.confidence` checks its rates."""

import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

import numpy as np

import grnbench
from benchmarks.data import public
from benchmarks.measure import Row, run_command
from grnbench.data.errors import remarks
from tests.planted import planted

RATES = (0.05, 0.1)
SEEDS = 20


def rows() -> Iterator[Row]:
    expression, regulators = (
        public(f"dream5/net3/net3_{name}.tsv")
        for name in ("expression_data", "transcription_factors")
    )
    with TemporaryDirectory() as folder:
        line = f"infer {expression} --regulators {regulators} --threads 2 -o {folder}/edges.tsv"
        run_command(line)  # compiles
        timing = run_command(f"{line} --confidence")
    yield Row("infer --confidence", "DREAM5 E. coli", timing, note="wall time on two threads")


def calibration(method: str, counts: bool, seeds: int) -> list[str]:
    """At each rate, the false share and the share found; and the edges in pure noise."""
    outcomes, in_noise = [], []
    for seed in range(seeds):
        data, noise = planted(seed, counts=counts), planted(seed, counts=counts, edges=0)
        edges, spurious = (
            grnbench.infer(
                each.expression,
                regulators=each.regulators,
                method=method,
                fdr=max(RATES),
                threads=1,
            )
            for each in (data, noise)
        )
        outcomes.append([data.outcome(edges[edges.fdr <= rate]) for rate in RATES])
        in_noise.append(len(spurious))
    means = np.mean(outcomes, axis=0)
    return [*(f"{false:.3f} | {found:.0%}" for false, found in means), f"{np.mean(in_noise):.2f}"]


if __name__ == "__main__":
    remarks.disabled = True
    for method in sys.argv[1:] or ["blend", "pearson", "clr", "grnboost2"]:
        for kind in ("bulk", "counts"):
            cells = [f"`{method}`", kind, *calibration(method, kind == "counts", SEEDS)]
            print(f"| {' | '.join(cells)} |", flush=True)
