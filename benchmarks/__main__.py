"""Run the named stages, or all, and write their tables and one plot into results/bench/."""

import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.summary import as_record, write_summary
from grnbench.io.atomic import write_text
from grnbench.numerics.startup import THREAD_VARIABLES

FOLDER = Path(__file__).parents[1] / "results" / "bench"
STAGES = [
    path.stem
    for path in sorted(Path(__file__).parent.glob("*.py"))
    if "\ndef rows(" in path.read_text()
]


def run_stage(stage: str) -> None:
    records = []
    for row in import_module(f"benchmarks.{stage}").rows():
        records.append(as_record(row))
        print(*(value for value in records[-1].values() if value), sep="\t", flush=True)
    write_text(FOLDER / f"{stage}.json", json.dumps(records, indent=1))


def main(stages: list[str]) -> None:
    if unknown := set(stages) - set(STAGES):
        sys.exit(f"There is no stage {unknown.pop()!r}. Choose from: {', '.join(STAGES)}.")
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    if len(stages) == 1:
        run_stage(stages[0])
        write_summary([FOLDER / f"{stage}.json" for stage in STAGES], FOLDER)
        return
    # A process for each stage, so that none inherits another's memory.
    commands = {stage: [sys.executable, "-m", "benchmarks", stage] for stage in stages or STAGES}
    failed = [stage for stage, command in commands.items() if subprocess.run(command).returncode]
    print((FOLDER / "benchmarks.md").read_text())
    if failed:
        sys.exit(f"These stages failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
