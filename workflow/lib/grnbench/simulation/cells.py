"""Single cells that differentiate, as raw counts with a table about the cells."""

import numpy as np

from grnbench.data.expression import Expression, SampleTable
from grnbench.data.genes import Genes
from grnbench.data.network import Network
from grnbench.io.design import DESIGN_ROLES, design_of
from grnbench.io.headings import role_of
from grnbench.io.reader import Reader
from grnbench.io.samples import NAME_COLUMN
from grnbench.io.sbml import KineticModel
from grnbench.numerics.arrays import Floats, Indices, Offsets
from grnbench.numerics.seeds import derive_seed
from grnbench.simulation.gnw import Circuit, flatten, steady_state
from grnbench.simulation.population import Population
from grnbench.simulation.sequencing import drop_out, sequence
from grnbench.simulation.simulated import Simulated
from grnbench.simulation.topology import TOP_SHARE
from grnbench.simulation.trajectories import NO_GENE, Cells, Lineage, mrna_levels

STAGE = 30
"""The steps from one cell type to the next: time for a change to pass about four genes in a row."""


def simulate_cells(
    model: KineticModel,
    population: Population,
    *,
    samples: int,
    noise: float,
    regulators: Indices,
    seed: int,
    threads: int = 1,
) -> Simulated:
    """`regulators` are the genes that the data names as such, and that may be knocked out."""
    circuit = flatten(model)
    lineage, cells, times = develop(model.network, circuit, population, samples, regulators, seed)
    levels = mrna_levels(circuit, lineage, cells, noise=noise, seed=seed, threads=threads)
    batches = _evenly(population.batches, samples, _rng(seed, "batches"))
    counts = sequence(levels, batches, depth=population.depth, seed=seed, threads=threads)
    drop_out(counts, population.dropout, seed)

    table = _sample_table(model.genes, population, cells, times, batches)
    roles = {name: role for name in table if (role := role_of(name, (*DESIGN_ROLES, "pseudotime")))}
    design = design_of(table, roles, model.genes, Reader())
    expression = Expression(model.genes, counts, regulators, design, table)
    return Simulated(expression, model.network.thresholded())


def develop(
    network: Network,
    circuit: Circuit,
    population: Population,
    samples: int,
    regulators: Indices,
    seed: int,
) -> tuple[Lineage, Cells, Floats]:
    """The cell types, the cells, and each cell's time in stages since the lineage began."""
    lines = [_line(kind, population.branches) for kind in range(population.cell_types)]
    programmes = _programmes(network, circuit, len(lines) + 1, _rng(seed, "programmes"))
    # Each cell first spends a stage at its origin, so that it has noise of its own from the start.
    origins = [len(lines) if population.branches else line[0] for line in lines]
    halfway = np.full_like(circuit.gain, 0.5)
    steady = {origin: steady_state(circuit, programmes[origin], halfway) for origin in {*origins}}
    stages = [
        [origin, *line] + line[-1:] * (len(lines[-1]) - len(line))
        for origin, line in zip(origins, lines, strict=True)
    ]
    starts = np.array([steady[origin] for origin in origins])
    lineage = Lineage(programmes, np.repeat(stages, STAGE, axis=1), starts)

    rng = _rng(seed, "cells")
    types = _evenly(len(lines), samples, rng)
    times = np.array([len(line) for line in lines])[types] - rng.random(samples)
    ages = STAGE + np.ceil(STAGE * times * bool(population.branches)).astype(np.int64)
    deleted = np.full(samples, NO_GENE)
    if population.knockouts:
        mutants = rng.permutation(samples)[: samples // 2]
        deleted[mutants] = np.resize(
            rng.permutation(regulators)[: population.knockouts], len(mutants)
        )
    return lineage, Cells(types, ages, deleted), times


def _line(cell_type: int, branches: int) -> list[int]:
    """The types that lead to one, and itself. After the first, the branches take turns."""
    if not (cell_type and branches):
        return [cell_type]
    return [0, *range((cell_type - 1) % branches + 1, cell_type + 1, branches)]


def _programmes(network: Network, circuit: Circuit, count: int, rng: np.random.Generator) -> Floats:
    """Each gives the driver genes a new basal activation, mostly near 0 or near 1."""
    links = network.thresholded()
    is_driver = np.bincount(links.targets, minlength=len(network.genes)) == 0
    # Where feedback leaves few regulators unregulated, the cell types would all be alike.
    regulators = np.unique(links.sources)
    wanted = max(1, round(TOP_SHARE * len(regulators)))
    missing = max(0, wanted - np.count_nonzero(is_driver[regulators]))
    is_driver[rng.permutation(regulators[~is_driver[regulators]])[:missing]] = True
    basal = circuit.activations[circuit.state_offsets[:-1]]
    return (rng.beta(0.5, 0.5, (count, len(basal))) - basal) * is_driver


def _sample_table(
    genes: Genes, population: Population, cells: Cells, times: Floats, batches: Offsets
) -> SampleTable:
    table = {
        NAME_COLUMN: _numbered("cell", np.arange(len(times))),
        "cell_type": _numbered("type", cells.types),
        "batch": _numbered("batch", batches),
    }
    for branch in range(population.branches):
        is_on = (cells.types == 0) | ((cells.types - 1) % population.branches == branch)
        table[f"pseudotime{branch + 1}"] = np.where(is_on, times.round(4), np.nan)
    if population.knockouts:
        table["deleted"] = np.where(cells.deleted == NO_GENE, "", np.array(genes)[cells.deleted])
    return table


def _numbered(word: str, numbers: Offsets) -> np.ndarray:
    digits = len(str(numbers.max() + 1))
    return np.array([f"{word}{number + 1:0{digits}}" for number in numbers.tolist()])


def _evenly(groups: int, samples: int, rng: np.random.Generator) -> Offsets:
    return rng.permutation(samples) % groups


def _rng(seed: int, part: str) -> np.random.Generator:
    return np.random.default_rng(derive_seed(seed, part))
