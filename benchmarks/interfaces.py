"""What a user waits for: each task as a command and from Python, beside the last release."""

import json
from collections.abc import Iterator
from contextlib import chdir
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
    ours, theirs = timings(PROGRAMS, TASKS), {}
    if programs := release():
        theirs = timings(programs, {name: task for name, task in TASKS.items() if not task.is_new})
    for name, own in ours.items():
        for way, timing in own.items():
            peer = theirs.get(name, {}).get(way)
            yield Row(name, way, timing, RELEASE_NAME * (not TASKS[name].is_new), peer, goal=None)


def timings(programs: Path, tasks: dict[str, Task]) -> dict[str, dict[str, Timing]]:
    """By task and way. The first round compiles, and each task adds what those before have not."""
    found: dict[str, dict[str, Timing]] = {name: {} for name in tasks}
    with TemporaryDirectory() as folder, chdir(folder):
        cache = {"NUMBA_CACHE_DIR": f"{folder}/kernels"}
        for size, genes in {"first": GENES["tiny"], **GENES}.items():
            Path(size).mkdir()
            with chdir(size):
                write_inputs(genes)
                for name, task in tasks.items():
                    found[name][f"command, {size}"] = run_command(task.command, programs, **cache)
        calls = json.dumps({name: task.call for name, task in tasks.items() if task.call})
        command = [programs / "python", "-c", SESSION, calls, "first", *GENES]
        session = run_program(command, cache, cwd="first")
    for name, seconds in json.loads(session.result).items():
        found[name] |= {f"Python, {size}": Timing(seconds[size], session.peak_mb) for size in GENES}
    return found


def write_inputs(genes: int) -> None:
    shape = f"--genes {genes} --regulators {REGULATORS} --seed {genes}"
    run_command(f"simulate {shape} --samples {SAMPLES} -o .")
    run_command(f"simulate {shape} --samples {CELLS} --simulator cells -o cells")
    run_command(f"simulate --genes {genes // GENES_PER_VARIABLE} --samples {SAMPLES} -o few")
    for name, study in {"chain": CHAIN, "cells": ON_CELLS}.items():
        Path(f"{name}.yaml").write_text(yaml.safe_dump(study))
