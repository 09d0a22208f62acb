"""BoolODE's and SERGIO's published cells, and their kinetics put into our integrator."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import public
from benchmarks.peers import HOME, python_with
from grnbench.data.network import Network
from grnbench.io.download import download
from grnbench.io.networks import read_reference
from grnbench.io.sbml import Binding, GeneKinetics, KineticModel, Module
from grnbench.numerics.arrays import Floats
from grnbench.simulation.gnw import STEP, flatten, steady_state
from grnbench.simulation.topology import incoming
from grnbench.simulation.trajectories import NO_GENE, Cells, Lineage, mrna_levels

SYNTHETIC = [f"Synthetic/dyn-{n}/dyn-{n}" for n in ("LI", "LL", "CY", "BF", "BFC", "TF")]
CURATED = [f"Simulated/{n}/{n}" for n in ("mCAD", "VSC", "HSC", "GSD")]
SERGIO_TYPES = 3

_SERGIO = (
    "PayamDiba/SERGIO/a6190b74425112834c8fa9b4b6157d9cb3d1ab88/data_sets/"
    "De-noised_100G_3T_300cPerT_dynamics_9_DS4"
)
_SCANPY = "scverse/scanpy/fabadb9412c0d1cd9df9d9c2e95ac266d564ee18/tests/_data/10x_data/3.0.0"
INTERACTIONS, MASTERS = "sergio/DS4/Interaction_cID_9.txt", "sergio/DS4/Regs_cID_9.txt"
REAL_COUNTS = "tenx-scanpy/3.0.0/filtered_feature_bc_matrix.h5"
_ORIGINS = {
    INTERACTIONS: (_SERGIO, "e8baa9317d58109ad8c79614aecd5d4f9640c60cbcabbd8b2d02a353b4fcf85f"),
    MASTERS: (_SERGIO, "885601c61df99c724f5d72cc181fecf34f6729f646a46aad26a7bed86da0a87f"),
    REAL_COUNTS: (_SCANPY, "d55cc5f32ebb8b70746d546baa300448949f69efd4ee5022bbd9330af3cd4212"),
}


def fetched(name: str) -> Path:
    """A file that the catalogue does not have."""
    path, (folder, sha256) = HOME / "data" / name, _ORIGINS[name]
    if not path.exists():
        url = f"https://raw.githubusercontent.com/{folder}/{path.name}"
        download(path, url=url, sha256=sha256, mirror=name)
    return path


def sergio_python() -> Path | None:
    return python_with("sergio", "sergio-scsim==1.9.3", "sergio-rs==0.2.3")


def boolode(model: str) -> tuple[Network, Floats, Floats]:
    """The network, BoolODE's cells, and ours of the same ages under BoolODE's default kinetics.

    Its rules are not among the files. A gene is taken to need any activator and no repressor.
    """
    folder = f"beeline-sim/{model}_2000_0"
    network = read_reference(public(f"{folder}/refNetwork.csv"))
    table = pd.read_csv(public(f"{folder}/ExpressionData.csv"), index_col=0)
    theirs = table.loc[list(network.genes)].to_numpy().T
    step, highest = 0.01, 2
    times = [float(name.split("_", 1)[1].replace("_", ".")) for name in table]
    ages = np.round(np.array(times) / step).astype(int)

    def gene(inputs: list[tuple[int, float]]) -> GeneKinetics:
        activates = np.array([sign > 0 for _, sign in inputs], dtype=bool)
        states = (np.array(bits[::-1], bool) for bits in product([0, 1], repeat=len(inputs)))
        rule = [(on.any() or not activates.any()) and not on[~activates].any() for on in states]
        modules = tuple(_site(regulator, 0.5, 10) for regulator, _ in inputs)
        mrna, protein = 10 * step / STEP, step / STEP
        return GeneKinetics(mrna, mrna, protein, protein, modules, tuple(map(float, rule)))

    circuit = flatten(KineticModel(network.genes, tuple(map(gene, _inputs(network)))))
    first = theirs[ages == 0].mean(axis=0) / highest
    nothing = np.zeros((1, len(first)))
    lineage = Lineage(nothing, np.zeros((1, ages.max()), int), np.array([[first, first]]))
    cells = Cells(np.zeros_like(ages), ages, np.full_like(ages, NO_GENE))
    # Each of its steps adds a variance of 0.01 times the level, and keeps 0.9 of a deviation.
    noise = np.sqrt(0.01 / (1 - 0.9**2) / highest)
    return network, theirs, highest * mrna_levels(circuit, lineage, cells, noise=noise, seed=1)


def sergio() -> tuple[Network, Floats, Floats]:
    """The network, SERGIO's DS4, and our resting cells under the rates in its input files."""
    table = pd.read_csv(public("sergio/DS4/simulated_noNoise_T_0.csv"), index_col=0)
    theirs, genes = table.to_numpy().T, tuple(f"G{number:02}" for number in table.index)
    rates = np.zeros((SERGIO_TYPES, len(genes)))
    for master, *of_types in np.loadtxt(fetched(MASTERS), delimiter=","):
        rates[:, int(master)] = of_types
    edges = []
    for line in fetched(INTERACTIONS).read_text().split():
        target, count, *rest = map(float, line.split(","))
        regulators, strengths, _ = np.reshape(rest, (3, int(count)))
        edges += [(x, target, k) for x, k in zip(regulators, strengths, strict=True)]
    sources, targets, strengths = np.array(edges).T
    network = Network.from_edges(genes, sources, targets, abs(strengths), np.sign(strengths))

    # Unspliced RNA decays at 0.8, and the file adds four times as much spliced RNA.
    per_rate, decay = 5 / 0.8, 0.01

    def gene(inputs: list[tuple[int, float]], highest: float, means: Floats) -> GeneKinetics:
        states = [sum(-k for _, k in inputs if k < 0)]
        for _, strength in inputs:
            states += [state + strength for state in states]
        modules = tuple(_site(regulator, means[regulator], 2) for regulator, _ in inputs)
        shares = tuple(state / highest for state in states)
        return GeneKinetics(per_rate * highest * decay, decay, 1, 1, modules, shares)

    # A regulator acts half at its mean over the types. Each round settles one more layer.
    highest = rates.max(axis=0) + np.bincount(network.targets, network.scores, len(genes))
    programmes, starts = rates / highest, np.ones((SERGIO_TYPES, 2, len(genes)))
    for _ in range(len(np.unique(sources))):
        means = [starts[:, 0].mean(axis=0)] * len(genes)
        circuit = flatten(KineticModel(genes, tuple(map(gene, _inputs(network), highest, means))))
        starts = np.array([steady_state(circuit, shift, starts[0]) for shift in programmes])

    steps, types = 60, np.arange(len(theirs)) * SERGIO_TYPES // len(theirs)
    lineage = Lineage(programmes, np.arange(SERGIO_TYPES)[:, None].repeat(steps, 1), starts)
    cells = Cells(types, np.full_like(types, steps), np.full_like(types, NO_GENE))
    resting = theirs[types == 0]  # the files do not give the noise, so it is read off these cells
    noise = np.sqrt(np.median(resting.var(axis=0) / resting.mean(axis=0)))
    return network, theirs, mrna_levels(circuit, lineage, cells, noise=noise, seed=1)


def _site(regulator: int, half_saturation: float, hill: float) -> Module:
    return Module((Binding(regulator, True, half_saturation, hill),), is_complex=False)


def _inputs(network: Network) -> list[list[tuple[int, float]]]:
    """Each gene's regulators, with their signed scores."""
    inputs = incoming(network)
    assert inputs.signs is not None
    edges = list(zip(inputs.targets.tolist(), inputs.scores * inputs.signs, strict=True))
    return [edges[a:b] for a, b in zip(inputs.offsets[:-1], inputs.offsets[1:], strict=True)]
