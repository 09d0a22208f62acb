"""Start each job as a copy of a Python that has the common libraries loaded.

Importing them takes longer than most jobs of a small study. A job still has a process of its own,
and imports the library's methods itself, so what it depends on stays its own.
"""

import atexit
import gc
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO

from grnbench.running.watch.sitecustomize import JOURNAL_VARIABLE

LOADED = time.time()
"""In a job, when its template began to read the library."""
ALWAYS = ["snakemake.io", "snakemake.iocontainers", "grnbench.running.task", "scipy.sparse"]
SAFE_TO_COPY = {"numpy", "scipy", "numba", "gensim", "networkx"}
"""Libraries that start no thread and open no device on import."""
_START = f"from {__name__} import serve; serve()"


class Templates:
    """The idle templates of a run. Each runs one job at a time, so there are as many as cores."""

    def __init__(self) -> None:
        self._idle: defaultdict[object, list[Connection]] = defaultdict(list)
        self._imports: dict[str, list[str]] = {}

    def prepare(self, count: int, environment: Mapping[str, str]) -> None:
        """Have so many load their libraries, ahead of the first jobs."""
        idle = self._idle_in(environment)
        idle += [_start(environment) for _ in range(count - len(idle))]

    def run(self, script: str, rule: str, environment: Mapping[str, str]) -> int:
        """The exit status of a script. Its template first loads what the rule's last job did."""
        idle = self._idle_in(environment)
        try:
            template = idle.pop()
        except IndexError:
            template = _start(environment)
        try:
            template.send((script, self._imports.get(rule, [])))
            status, self._imports[rule] = template.recv()
        except (EOFError, ConnectionError):
            return -signal.SIGKILL
        idle.append(template)
        return int(status)

    def _idle_in(self, environment: Mapping[str, str]) -> list[Connection]:
        return self._idle[Path.cwd(), frozenset(environment.items())]


def _start(environment: Mapping[str, str]) -> Connection:
    ours, theirs = socket.socketpair()
    with theirs:
        command = [sys.executable, "-P", "-c", _START]
        process = subprocess.Popen(command, stdin=theirs.fileno(), env=environment)
    atexit.register(process.wait)
    atexit.register(process.kill)  # runs first, as the template may still be loading
    return Connection(ours.detach())


def serve() -> None:
    """A template's life. It returns in each copy once that has run its script."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    requests = Connection(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _load(ALWAYS)
    import_module("grnbench.algorithms.plugins.spec").MethodSpec.model_rebuild()
    import_module("grnbench.numerics.kernels").start_runtime()
    # Every job digests these modules. The digests are kept until a file changes.
    import_module("grnbench.running.dependencies").Dependencies(Path(), LOADED).digests()
    try:
        while True:
            script, modules = requests.recv()
            _load(modules)
            imports = tempfile.TemporaryFile("w+")  # noqa: SIM115
            if not (copy := os.fork()):
                break
            status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
            with imports:
                imports.seek(0)
                requests.send((status, imports.read().split()))
    except (EOFError, ConnectionError):
        os._exit(0)
    requests.close()
    _run(script, imports)


def _load(modules: list[str]) -> None:
    for module in modules:
        if module not in sys.modules:
            with suppress(ImportError):  # some entries of sys.modules are no files
                import_module(module)
    gc.freeze()


def _run(script: str, imports: IO[str]) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.enable()
    import_module("numpy.random").seed()  # or every copy would draw the same unseeded numbers
    sys.argv = [script]
    runpy.run_path(script, run_name="__main__")
    if JOURNAL_VARIABLE in os.environ:
        return  # a user's method ran, which may count on Python's usual exit
    loaded = [name for name in [*sys.modules] if name.partition(".")[0] in SAFE_TO_COPY]
    print(*loaded, file=imports, flush=True)
    sys.stdout.flush()
    os._exit(0)  # freeing the template's objects would take longer than many a job
