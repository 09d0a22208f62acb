"""The single-cell simulator beside SERGIO, on the network of its DS4, and alone on larger ones."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import cell_models
from benchmarks.measure import Row, Timing, measure, run_peer
from grnbench.data.network import Network
from grnbench.simulation.simulate import simulate

SCRIPT = Path(__file__).with_name("peer_scripts") / "sergio_cells.py"
PEERS = {"python": "SERGIO (sergio-scsim 1.9.3)", "rust": "sergio-rs 0.2.3"}
CELLS = 900


def timed(genes: int, cells: int, topology: str | Network = "hubs", branches: int = 2) -> Timing:
    work = partial(simulate, genes=genes, noise=0.3, topology=topology, simulator="cells")
    simulate(genes=10, samples=10, noise=0.3, simulator="cells")
    return measure(partial(work, samples=cells, branches=branches), keep=lambda _: None)


def rows() -> Iterator[Row]:
    network, python = cell_models.sergio()[0], cell_models.sergio_python()
    genes, types = len(network.genes), cell_models.SERGIO_TYPES
    ours = timed(genes, CELLS, network, branches=0)  # the packages have resting cells only
    arguments = [cell_models.fetched(cell_models.INTERACTIONS), str(types), str(CELLS // types)]
    for program, name in PEERS.items():
        peer = python and run_peer([python, SCRIPT, program, *arguments])
        yield Row("simulate cells", f"{genes} genes, {CELLS} resting cells", ours, name, peer)
    for genes, cells in [(2_000, 5_000), (20_000, 2_000)]:
        yield Row(
            "simulate cells", f"{genes:,} genes, {cells:,} cells", timed(genes, cells), goal=None
        )
