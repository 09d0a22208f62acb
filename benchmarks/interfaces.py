"""What a user waits for: each task as a command and from Python, beside the last release."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import chdir
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import yaml

from benchmarks.measure import PROGRAMS, Row, Timing, run_command, run_program
from benchmarks.peers import RELEASE_NAME, release

GENES = {"tiny": 60, "usual": 400, "tenfold": 4_000}
REGULATORS, SAMPLES, CELLS = 40, 150, 1_000
GENES_PER_VARIABLE = 8
"""Structure learning and the slow rivals take a table with so many times fewer genes."""


class Task(NamedTuple):
    command: str
    call: str = ""
    is_new: bool = False
    """The release cannot do it, or would take many minutes."""


BULK = "expression.tsv --regulators regulators.txt"
_BULK = "'expression.tsv', regulators='regulators.txt'"
COUNTS = "cells/expression --regulators cells/regulators.txt --samples cells/samples.tsv"
_COUNTS = "'cells/expression', regulators='cells/regulators.txt', samples='cells/samples.tsv'"
KNOWN, _KNOWN = f"{BULK} --known reference.tsv", f"{_BULK}, known='reference.tsv'"
TABLE, _TABLE = "few/expression.tsv", "'few/expression.tsv'"
TASKS = {
    "check": Task(f"check {BULK}", f"check({_BULK})"),
    "infer": Task(f"infer {BULK} -o edges.tsv", f"infer({_BULK})"),
    "reduce": Task(
        "reduce edges.tsv --method inlocanda-wavg -o reduced.tsv",
        "reduce('edges.tsv', 'inlocanda-wavg')",
    ),
    "embed": Task(
        "embed reduced.tsv --method netmf -o out.tsv", "embed('reduced.tsv', method='netmf')"
    ),
    "predict": Task(f"predict {KNOWN} -o out.tsv", f"predict({_KNOWN})"),
    "learn": Task(f"learn {TABLE} -o out.tsv", f"learn({_TABLE})"),
    "score": Task("score edges.tsv --truth reference.tsv", "score('edges.tsv', 'reference.tsv')"),
    "run, one chain": Task("run --config chain.yaml"),
    "infer on raw counts": Task(f"infer {COUNTS} -o out.tsv", f"infer({_COUNTS})", True),
    "infer --group-by": Task(
        f"infer {COUNTS} --group-by cell_type -o out.tsv",
        f"infer({_COUNTS}, group_by='cell_type')",
        True,
    ),
    "infer --confidence": Task(
        f"infer {BULK} --confidence --signs -o out.tsv",
        f"infer({_BULK}, confidence=True, signs=True)",
        True,
    ),
    **{
        f"infer with {name}": Task(
            f"infer {TABLE} --method {name} -o out.tsv", f"infer({_TABLE}, method='{name}')", True
        )
        for name in ("grnboost2", "pidc")
    },
    "predict --new-only --explain": Task(
        f"predict {KNOWN} --new-only --explain -o out.tsv",
        f"predict({_KNOWN}, new_only=True, explain=True)",
        True,
    ),
    "learn --confidence": Task(
        f"learn {TABLE} --method mmhc --confidence -o out.tsv",
        f"learn({_TABLE}, method='mmhc', confidence=True)",
        True,
    ),
    "export": Task(
        "export edges.tsv --format decoupler -o out.tsv",
        "export('edges.tsv', format='decoupler')",
        True,
    ),
    "run, on raw counts": Task("run --config cells.yaml", is_new=True),
}
CHAIN = {
    "out": "chain",
    "datasets": {
        "bulk": {
            "expression": "expression.tsv",
            "regulators": "regulators.txt",
            "reference": "reference.tsv",
        }
    },
    "inference": ["blend"],
    "thresholds": [0.5],
    "reducers": ["inlocanda-wavg"],
    "embeddings": ["netmf"],
    "ablation": [],
    "classifiers": ["clus"],
    "controls": False,
    "source_orders": 0,
}
ON_CELLS = {
    "out": "on-cells",
    "datasets": {
        "cells": {
            "expression": "cells/expression",
            "samples": "cells/samples.tsv",
            "regulators": "cells/regulators.txt",
            "reference": "cells/reference.tsv",
        }
    },
    "inference": ["blend"],
    "hub_correction": ["blend"],
    "stability": True,
    "reducers": [],
}
SESSION = """
import json, os, sys, time, grnbench
calls, seconds = json.loads(sys.argv[1]), {}
for size in sys.argv[2:]:
    os.chdir(f"../{size}")
    for name, call in calls.items():
        start = time.perf_counter()
        eval(f"grnbench.{call}")
        seconds.setdefault(name, {})[size] = time.perf_counter() - start
print(json.dumps(seconds))
"""


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        versions = [ours := Version(PROGRAMS, TASKS, Path(folder, "ours"))]
        if programs := release():
            shared = {name: task for name, task in TASKS.items() if not task.is_new}
            versions.append(Version(programs, shared, Path(folder, "release")))
        # The first round compiles, and each task adds what those before have not.
        for size, genes in {"first": GENES["tiny"], **GENES}.items():
            with TemporaryDirectory() as inputs, chdir(inputs):
                write_inputs(genes)
                for version in versions:
                    shutil.copytree(inputs, version.folder / size)
            for name, version in product(TASKS, versions):  # in turns, as the machine drifts
                if name in version.tasks:
                    version.time_command(name, size)
        for version in versions:
            version.time_calls()
    for name, task in TASKS.items():
        theirs = versions[-1].timings[name] if programs else {}
        for way, timing in ours.timings[name].items():
            yield Row(name, way, timing, RELEASE_NAME * (not task.is_new), theirs.get(way), None)
    yield every_method()


class Version:
    """An installation, with inputs and a cache of kernels to itself."""

    def __init__(self, programs: Path, tasks: dict[str, Task], folder: Path) -> None:
        self.programs, self.tasks, self.folder = programs, tasks, folder
        self.timings: defaultdict[str, dict[str, Timing]] = defaultdict(dict)
        self._cache = {"NUMBA_CACHE_DIR": str(folder / "kernels")}

    def time_command(self, name: str, size: str) -> None:
        with chdir(self.folder / size):
            timing = run_command(self.tasks[name].command, self.programs, **self._cache)
        self.timings[name][f"command, {size}"] = timing

    def time_calls(self) -> None:
        calls = json.dumps({name: task.call for name, task in self.tasks.items() if task.call})
        command = [self.programs / "python", "-c", SESSION, calls, "first", *GENES]
        session = run_program(command, self._cache, cwd=self.folder / "first")
        for name, seconds in json.loads(session.result).items():
            for size in GENES:
                self.timings[name][f"Python, {size}"] = Timing(seconds[size], session.peak_mb)


def every_method() -> Row:
    """A study in which each built-in method has a job, once its kernels are compiled."""
    # Not before now: a command's peak memory starts at that of the process that launches it.
    from benchmarks.inputs import methods

    def names(kind: str, *without: str) -> list[str]:
        return [method.name for method in methods(kind) if method.name not in without]

    table = {"table": "expression.tsv", "reference": "reference.tsv"}
    study = CHAIN | {
        "rankings": names("inference"),
        "reducers": names("reducer"),
        "ablation": names("embedding", "netmf"),
        "classifiers": names("classifier"),
        "predictors": names("predictor"),
        "folds": 2,
        "structure": {"networks": {"table": table}, "learners": names("learner")},
    }
    with TemporaryDirectory() as folder, chdir(folder):
        write_inputs(GENES["tiny"])
        Path("study.yaml").write_text(yaml.safe_dump(study))
        *_, timing = (run_command(f"run --config study.yaml --out {out}") for out in "ab")
        jobs = len(list(Path("b").rglob("record.json")))
    return Row("run, every method", "command, tiny", timing, goal=None, note=f"{jobs} jobs")


def write_inputs(genes: int) -> None:
    shape = f"--genes {genes} --regulators {REGULATORS} --seed {genes}"
    run_command(f"simulate {shape} --samples {SAMPLES} -o .")
    run_command(f"simulate {shape} --samples {CELLS} --simulator cells -o cells")
    run_command(f"simulate --genes {genes // GENES_PER_VARIABLE} --samples {SAMPLES} -o few")
    for name, study in {"chain": CHAIN, "cells": ON_CELLS}.items():
        Path(f"{name}.yaml").write_text(yaml.safe_dump(study))
