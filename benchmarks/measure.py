"""Timing of our code and of a peer's, in CPU seconds and peak memory."""

import json
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

PROGRAMS = Path(sys.executable).parent


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float
    """The whole process, with its interpreter and inputs."""
    result: Any = None


@dataclass(frozen=True)
class Row:
    """One line of the benchmark table. Each stage's module yields these from `rows()`."""

    stage: str
    size: str
    ours: Timing
    peer_name: str = ""
    peer: Timing | None = None
    """None if there is no peer, or if the named one could not be installed."""
    goal: float | None = 2.0
    """The ratio to reach."""
    note: str = ""


def measure(
    work: Callable[[], Any],
    repeats: int = 1,
    clock: Literal["cpu", "wall"] = "cpu",
    keep: Callable[[Any], Any] = lambda result: result,
) -> Timing:
    """The best time of `work`, in a forked child so that its peak memory is its own.

    Call the same code on a small input first, so that imports and compilation are left out.
    `keep` turns a large result into what the child sends back.
    """
    now = time.process_time if clock == "cpu" else time.perf_counter
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def timed() -> None:
        best = float("inf")
        for _ in range(repeats):
            start = now()
            result = work()
            best = min(best, now() - start)
        peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        sender.send(Timing(best, peak_mb, keep(result)))

    child = context.Process(target=timed)
    child.start()
    sender.close()
    timing = receiver.recv()
    child.join()
    return timing


def run_peer(command: Sequence[str | Path]) -> Timing:
    """Run a peer whose last line is a JSON object with its own CPU `seconds`, loading left out."""
    timing = run_program(command)
    result = json.loads(timing.result.splitlines()[-1])
    return Timing(result["seconds"], timing.peak_mb, result)


def run_command(line: str, programs: Path = PROGRAMS, **variables: str) -> Timing:
    """The wall time of `grnbench LINE`, from start to exit."""
    command = [programs / "grnbench", *line.split()]
    return run_program(command, variables)


def run_program(
    command: Sequence[str | Path],
    variables: Mapping[str, str] | None = None,
    cwd: str | Path | None = None,
) -> Timing:
    start, environment = time.perf_counter(), {**os.environ, **(variables or {})}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=environment, cwd=cwd
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command, output)
    return Timing(time.perf_counter() - start, usage.ru_maxrss / 1024, output)
