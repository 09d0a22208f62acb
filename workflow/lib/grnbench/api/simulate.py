"""Expression data with a known answer."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grnbench.api.returned import public
from grnbench.api.runner import check_count
from grnbench.data.errors import UserError
from grnbench.data.limits import check_size
from grnbench.io.bif import is_bif, read_bif
from grnbench.io.files import ending
from grnbench.io.frames import edge_frame, expression_frame, sample_frame
from grnbench.io.networks import read_reference
from grnbench.io.sbml import read_sbml
from grnbench.io.sources import Source, as_path
from grnbench.numerics.parallel import available_threads
from grnbench.numerics.seeds import DEFAULT_SEED
from grnbench.simulation import simulate as simulation
from grnbench.simulation.bayesian import simulate_states
from grnbench.simulation.simulated import Simulated

if TYPE_CHECKING:
    import pandas as pd


class Simulation(NamedTuple):
    """A simulated data set, ready for the other functions."""

    expression: "pd.DataFrame"
    """Samples in rows and genes in columns."""
    reference: "pd.DataFrame"
    """The true edges: `regulator`, `target`, `label` and `sign`."""
    regulators: list[str]
    """The genes that may be the source of an edge."""


class CellSimulation(NamedTuple):
    """Simulated single cells, ready for the other functions."""

    expression: "pd.DataFrame"
    """Raw counts in sparse columns, with cells in rows and genes in columns."""
    reference: "pd.DataFrame"
    """The true edges: `regulator`, `target`, `label` and `sign`."""
    regulators: list[str]
    """The genes that may be the source of an edge."""
    samples: "pd.DataFrame"
    """Each cell's name, `cell_type`, `batch`, `pseudotime1`, `pseudotime2`… and `deleted` gene."""


class Result(NamedTuple):
    simulated: Simulated

    def to_python(self) -> Simulation | CellSimulation:
        import pandas as pd

        expression, truth = self.simulated.expression, self.simulated.truth
        reference = edge_frame(truth).rename(columns={"score": "label"}).assign(label=1)
        names = [expression.genes[gene] for gene in expression.regulators]
        if self.simulated.states:
            columns = self.simulated.state_columns()
            states = (pd.Categorical.from_codes(codes, words) for words, codes in columns)
            table = pd.DataFrame(dict(zip(expression.genes, states, strict=True)))
            return Simulation(table, reference, names)
        if not expression.samples:
            return Simulation(expression_frame(expression), reference, names)
        counts = pd.DataFrame.sparse.from_spmatrix(
            expression.matrix.astype("int64"), columns=list(expression.genes)
        )
        return CellSimulation(counts, reference, names, sample_frame(expression))


@public
def simulate(
    genes: int | None = None,
    samples: int | None = None,
    *,
    noise: float | None = None,
    topology: Source = "hubs",
    edges: int | None = None,
    regulators: int | None = None,
    replicates: int = 1,
    simulator: simulation.Simulator | None = None,
    cell_types: int | None = None,
    branches: int | None = None,
    batches: int | None = None,
    knockouts: int | None = None,
    depth: float | None = None,
    dropout: float | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
) -> Result:
    """Simulate a regulatory network: its steady states under random conditions, or single cells.

    Args:
        genes: The size of the network. A Bayesian network needs none.
        samples: The number of conditions, or of cells.
        noise: For `syntren`, the standard deviation of log-normal noise, by default 0.1. For
            `gnw`, a multiple of the noise in the DREAM challenges, by default 1. For `cells`,
            the coefficient of variation of a gene that is fully on, by default 0.16.
        topology: `hubs` or `random`; a network from which a connected part is drawn; a
            GeneNetWeaver model (`.xml`), which is simulated whole with its own kinetics; or a
            Bayesian network (`.bif`), whose states are drawn unless a `simulator` is named.
        edges: The number of edges: exact if generated, and close if drawn from a network.
        regulators: How many genes of a generated network may have targets. If given, these are
            the data set's regulators; otherwise every gene is one.
        replicates: How many measurements of each condition are averaged.
        simulator: `syntren`, the default, or `gnw` for bulk samples; `cells` for single cells,
            which alone takes the next six options.
        cell_types: How many there are, with equal numbers of cells; by default 3.
        branches: Into how many lines the first type develops, each with a pseudotime; by default
            2, if there are three types or more. With 0, each type rests in its steady state.
        batches: How many batches the cells are sequenced in; by default 1.
        knockouts: How many of the regulators are knocked out. Half of the cells lack one each.
        depth: The mean number of counts in a cell before dropout; by default 5 for each gene.
        dropout: The share of the counts above 0 that are set to 0, small ones more often.
        seed: Fixes the network, the kinetics and the conditions at any noise.
        threads: For `cells`; by default all available cores. It changes no number.

    Returns:
        (Simulation): The expression, the true edges and the regulators. For `cells`, a
            `CellSimulation`, which also has the sample table.
    """
    check_count("threads", threads)
    path = as_path(topology)
    if path and is_bif(path) and samples is not None and not simulator:
        network = read_bif(path)
        others = noise, edges, regulators, cell_types, branches, batches, knockouts, depth, dropout
        if genes not in (None, len(network.variables)) or replicates != 1 or {*others} != {None}:
            raise UserError(
                f"{path} is a whole model of {len(network.variables):,} variables. Give only "
                "`samples` and `seed`, or name a `simulator` to use nothing but its arcs."
            )
        return Result(simulate_states(network, samples, seed))
    if genes is None or samples is None:
        raise UserError("Give `--samples`, and `--genes` unless the topology is a .bif file.")
    check_size("The simulation", genes=genes)
    is_model = path is not None and ending(path) == ".xml"
    simulator = simulator or ("gnw" if is_model else "syntren")
    noise = simulation.USUAL_NOISE.get(simulator, 0.0) if noise is None else noise
    if path and is_model:
        topology = read_sbml(path)
        if (genes, edges, regulators) != (
            len(topology.genes),
            None,
            None,
        ) or simulator == "syntren":
            raise UserError(
                f"{path} is a whole model for the simulator gnw or cells. Ask for its "
                f"{len(topology.genes):,} genes, and leave out `edges` and `regulators`."
            )
    elif not _is_name(topology):
        topology = read_reference(topology)
    simulated = simulation.simulate(
        genes=genes,
        samples=samples,
        noise=noise,
        topology=topology,
        edges=edges,
        regulators=regulators,
        replicates=replicates,
        simulator=simulator,
        seed=seed,
        threads=threads or available_threads(),
        cell_types=cell_types,
        branches=branches,
        batches=batches,
        knockouts=knockouts,
        depth=depth,
        dropout=dropout,
    )
    return Result(simulated)


def _is_name(topology: Source) -> bool:
    """A plain word that is no file is taken for a name, so that a misspelling lists the names."""
    if not isinstance(topology, str):
        return False
    return topology in simulation.TOPOLOGIES or (topology.isalpha() and not Path(topology).exists())
