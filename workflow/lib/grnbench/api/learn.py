"""A Bayesian network from observations."""

from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np

from grnbench.algorithms.registry import LEARNERS
from grnbench.algorithms.structure.dag import KNOWLEDGE
from grnbench.algorithms.structure.directions import are_reversible
from grnbench.algorithms.structure.discretise import LEVELS
from grnbench.algorithms.structure.fitting import fitted_network
from grnbench.algorithms.structure.resampling import arc_confidence
from grnbench.api.confidence import check_fdr
from grnbench.api.defaults import DEFAULT_METHODS, DEFAULT_RESAMPLES
from grnbench.api.observed import read_observed
from grnbench.api.outputs import check_output, method_file
from grnbench.api.remarks import edited_remarks
from grnbench.api.returned import Edges, public
from grnbench.api.runner import MethodName, Options, Runner, check_count
from grnbench.data.errors import UserError, counted, examples, remarks
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.io.bif import is_bif, write_bif
from grnbench.io.knowledge import with_arcs
from grnbench.io.observations import Variable
from grnbench.io.options import Reading
from grnbench.io.sources import Source
from grnbench.numerics.arrays import Mask
from grnbench.numerics.ranking import best_first
from grnbench.numerics.seeds import DEFAULT_SEED


class Learned(NamedTuple):
    edges: Edges
    table: DiscreteTable
    columns: list[Variable]

    def to_python(self) -> Any:
        return self.edges.to_python()

    def write(self, path: Path) -> None:
        if not is_bif(path):
            self.edges.write(path)
            return
        network = self.edges.network
        best = np.isin(np.arange(network.edge_count), best_first(network.scores, self.edges.top))
        write_bif(fitted_network(network.keep(best), self.table, self.columns), path)


@public
def learn(
    table: Source,
    *,
    method: MethodName = DEFAULT_METHODS["learner"],
    options: Options = None,
    regulators: Source | None = None,
    samples: Source | None = None,
    levels: int = LEVELS,
    forbid: Source | None = None,
    require: Source | None = None,
    interventions: str | None = None,
    mark_reversible: bool = False,
    confidence: bool = False,
    fdr: float | None = None,
    resamples: int | None = None,
    save_model: Path | str | None = None,
    top: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> Learned:
    """Learn the edges of a Bayesian network, which form no cycle.

    Args:
        table: A column for each variable, of states or of measurements, and a row for each sample.
        method: A structure learner's name, or your own function.
        options: The method's options.
        regulators: The variables that may be a parent. By default all may.
        samples: For expression data, a table about the samples.
        levels: Into how many levels a measurement is cut.
        forbid: Arcs that the network must not have, as any edge list. Their reverses stay possible.
        require: Arcs that it must have.
        interventions: The column that names the variables that were set in each sample, and is
            empty where none was. It stands in `table` or in the sample table.
        mark_reversible: Add the column `reversible`: the data cannot tell this arc's direction.
        confidence: Add that, and `stability`, `direction_stability` and `fdr`. The rate counts
            chance association, and not indirect regulation.
        fdr: As `confidence`, and keep only the arcs up to this rate.
        resamples: On how many halves of the samples `confidence` rests; by default 100.
        save_model: A `.bif` file for the returned arcs with their fitted probabilities.
        top: How many of the best edges to return. By default all.
        seed: The source of every random choice.
        threads: By default all available cores. It changes no number.
        **reading: How the files are read, as for `check`. A table of numbers with named rows is
            expression data. In any other, `missing` is `drop-samples`, or `state` to make a gap
            one more state.

    Returns:
        (pandas.DataFrame): The columns `regulator`, `target` and `score`, best first, and those
            that were asked for.
    """
    check_count("top", top)
    check_count("resamples", resamples)
    check_fdr(fdr)
    confidence = confidence or fdr is not None
    if resamples and not confidence:
        raise UserError("`resamples` takes effect only with `--confidence` or `--fdr`. Add one.")
    runner = Runner(LEARNERS, method, options, seed, threads, reading)
    is_told = any(each is not None for each in (forbid, require, interventions))
    if is_told and KNOWLEDGE not in runner.method.traits:
        raise UserError(
            f"{runner.method.name} cannot heed `--forbid`, `--require` or `--interventions`. "
            f"Choose a built-in learner, such as {DEFAULT_METHODS['learner']} or hc."
        )
    if save_model:
        if not is_bif(save_model := Path(save_model).expanduser()):
            raise UserError(f"Cannot write the model {save_model}: end it in .bif or .bif.gz.")
        check_output(save_model, [table, regulators, samples, forbid, require, method_file(method)])

    with runner.reader as reader:
        observed = read_observed(table, runner, regulators, samples, interventions, levels)
        states = with_arcs(observed.table, forbid, require, reader)
    network = runner(states)
    if not network.edge_count:
        remarks.warning(f"{runner.method.name} finds no edge that the data supports.")
    reversible = are_reversible(states, network)
    columns: dict[str, Any] = {"reversible": reversible} if mark_reversible or confidence else {}
    if not columns and reversible.any():
        _remark_on(network, reversible)
    if confidence:
        with edited_remarks(lambda _: None):  # the learner has made them once already
            columns |= arc_confidence(
                network,
                runner.method,
                states,
                observed.strata,
                resamples or DEFAULT_RESAMPLES,
                seed,
                runner.threads,
            )
    if fdr is not None:
        kept = columns["fdr"] <= fdr
        remarks.info(f"Kept {kept.sum():,} of {counted(len(kept), 'arc')} at a rate of {fdr}.")
        network, columns = network.keep(kept), {name: row[kept] for name, row in columns.items()}
    learned = Learned(Edges(network, top, columns=columns), states, observed.columns)
    if save_model:
        learned.write(Path(save_model))
    return learned


def _remark_on(network: Network, reversible: Mask) -> None:
    pairs = (" – ".join(arc) for arc in network.keep(reversible).named_edges())
    remarks.info(
        f"The data cannot tell the direction of {reversible.sum():,} of "
        f"{counted(network.edge_count, 'arc')}: {examples(pairs, 3)}. `--mark-reversible` adds a "
        "column that shows which."
    )
