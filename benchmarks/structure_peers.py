"""Samples of known Bayesian networks, and what bnlearn and pyAgrum learn from them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.measure import Timing, run_peer
from benchmarks.peers import python_with, rscript
from grnbench.data.bayesian import BayesianNetwork
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.io.bif import read_bif
from grnbench.numerics.seeds import derive_seed
from grnbench.running.jobs.structure.trials import shuffled_trial
from grnbench.simulation.bayesian import example_file

SCRIPTS = Path(__file__).with_name("peer_scripts")
TIME_LIMIT = 120  # CPU seconds for one run of a peer


@cache
def _example(name: str) -> BayesianNetwork:
    return read_bif(example_file(name))


def sample(name: str, count: int, repeat: int = 1) -> tuple[DiscreteTable, Network]:
    """A table under shuffled names, and its true network. bnlearn refuses constant columns."""
    seed = derive_seed(0, name, count, repeat)
    network = _example(name)
    trial = shuffled_trial(network.sample(count, seed), network.truth, repeat, seed + 1)
    return trial.table().varying(), trial.truth


def bnlearn(table: DiscreteTable, *learners: str) -> dict[str, Timing]:
    """Each learner that finished, with its network as the result."""
    r = rscript()
    return _run(table, [r, SCRIPTS / "bnlearn.R"], [str(TIME_LIMIT), *learners]) if r else {}


def boot_strength(table: DiscreteTable, learner: str, resamples: int) -> Timing | None:
    """Its result has the mean number of `arcs` in a bootstrap sample's network."""
    if not (r := rscript()):
        return None
    with _as_file(table) as file:
        return run_peer([r, SCRIPTS / "bnlearn_boot.R", file, learner, str(resamples)])


def pyagrum(table: DiscreteTable) -> dict[str, Timing]:
    python = python_with("pyagrum", "pyagrum")
    return _run(table, [python, SCRIPTS / "agrum_hc.py"], []) if python else {}


@contextmanager
def _as_file(table: DiscreteTable) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "table.csv"
        pd.DataFrame(table.codes.T, columns=table.variables).to_csv(file, index=False)
        yield file


def _run(table: DiscreteTable, program: list[Path], options: Sequence[str]) -> dict[str, Timing]:
    with _as_file(table) as file:
        whole = run_peer([*program, file, *options])
    timings = {}
    for name, run in whole.result["learners"].items():
        sources, targets = np.reshape(run["arcs"], (-1, 2)).T
        network = Network.from_edges(table.variables, sources, targets, np.ones(len(sources)))
        timings[name] = Timing(run["seconds"], whole.peak_mb, network)
    return timings
