"""`make` in a fresh clone, beside the last release's: installing and compiling included."""

import resource
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Row, Timing, run_program
from benchmarks.peers import RELEASE, RELEASE_NAME, cloning


def rows() -> Iterator[Row]:
    ours, theirs = map(first_make, ("HEAD", RELEASE))
    note = f"{ours.result}, against {theirs.result}"
    yield Row("make", "a fresh clone", ours, RELEASE_NAME, theirs, note=note)


def first_make(commit: str) -> Timing:
    with TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        for command in cloning(commit, clone):
            subprocess.run(command, check=True)
        before = _cpu_seconds()
        timing = run_program(["make"], {"NUMBA_CACHE_DIR": f"{folder}/kernels"}, clone)
        scores = (clone / "results/quickstart/tables/scores.tsv").read_text().count("\n") - 1
    return replace(timing, result=f"{scores:,} scores in {_cpu_seconds() - before:.0f} CPU seconds")


def _cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
