"""Acyclic graphs as tables of parents, and their way from a table to a `Network`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from grnbench.algorithms.structure.counting import Samples, prepare
from grnbench.algorithms.structure.scores import NO_GAIN, Scorer, parent_losses, scorer_for
from grnbench.data.errors import UserError
from grnbench.data.limits import check_size
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.numerics.arrays import Floats, Mask, Offsets
from grnbench.numerics.kernels import kernel

MAX_PARENTS = 32
KNOWLEDGE = "knowledge"
"""The trait of a learner that heeds forbidden and required arcs, and interventions."""
HALF_SCORE_LOSS = 20.0
"""An arc with this loss scores 0.5. Its odds of e²⁰ would outweigh the pairs of 20,000 genes."""


class Dag(NamedTuple):
    parents: Offsets
    """A row per variable, filled from the left."""
    degrees: Offsets
    required: Offsets
    """How many of each row's first parents must stay."""

    @property
    def filled(self) -> Mask:
        return np.arange(self.parents.shape[1]) < self.degrees[:, None]

    def copy(self) -> "Dag":
        return Dag(self.parents.copy(), self.degrees.copy(), self.required)

    def parents_of(self, child: int) -> Offsets:
        return self.parents[child, : self.degrees[child]]

    def arcs(self) -> tuple[Offsets, Offsets]:
        """Each arc's parent and child."""
        return self.parents[self.filled], np.nonzero(self.filled)[0]


def dag_of(parents: Offsets, children: Offsets, count: int, max_parents: int = MAX_PARENTS) -> Dag:
    """The graph of these arcs, none of which is required."""
    degrees = np.bincount(children, minlength=count)
    dag = Dag(np.zeros((count, max_parents), np.int64), degrees, np.zeros_like(degrees))
    dag.parents[dag.filled] = parents[np.argsort(children, kind="stable")]
    return dag


def required_dag(table: DiscreteTable, max_parents: int = MAX_PARENTS) -> Dag:
    """Where every search starts: the required arcs, and no others."""
    children, parents = np.nonzero([[]] if table.required is None else table.required)
    if (degrees := np.bincount(children)).max(initial=0) > max_parents:
        raise UserError(
            f"{degrees.max()} arcs into {table.variables[degrees.argmax()]!r} are required, and "
            f"the learner allows {max_parents}. Require fewer, or raise its option `max_parents` "
            "or `candidates`."
        )
    dag = dag_of(parents, children, len(table.variables), max_parents)
    return dag._replace(required=dag.degrees.copy())


def possible_parents(table: DiscreteTable) -> Mask:
    """A row per child, marking every other regulator that is not forbidden."""
    allowed = np.zeros((len(table.variables),) * 2, dtype=bool)
    allowed[:, table.regulators] = True
    np.fill_diagonal(allowed, False)
    if table.forbidden is not None:
        allowed &= ~table.forbidden
    if table.intervened is not None:
        allowed[table.intervened.all(axis=1)] = False
    return allowed


def are_required(table: DiscreteTable, network: Network) -> Mask:
    if table.required is None:
        return np.zeros(network.edge_count, dtype=bool)
    return table.required[network.targets, network.sources]


def learned_network(
    table: DiscreteTable, search: Callable[[DiscreteTable, Samples], Dag]
) -> Network:
    """Search among the variables that vary, and weigh each arc by the score lost without it.

    That is the adaptive score for every learner, since BDeu can give an arc in pure noise a loss of
    60. The scale is the same for all tables, so the best arc of a table need not score much.
    """
    varying = table.varying()
    count = len(varying.variables)
    check_size("The table", pairs=count**2)
    if count < 2 or not len(varying.regulators):
        return Network.from_edges(table.variables, [], [], [])
    dag = search(varying, samples := prepare(varying))
    losses = np.zeros(dag.parents.shape)
    _fill_losses(scorer_for(samples, "adaptive"), dag, losses)
    losses = np.logaddexp(losses[dag.filled], NO_GAIN)  # above 0, and still in order
    scores = losses / (losses + HALF_SCORE_LOSS)
    return Network.from_edges(varying.variables, *dag.arcs(), scores).on_genes(table.variables)


@kernel
def _fill_losses(scorer: Scorer, dag: Dag, losses: Floats) -> None:
    for child in range(len(losses)):
        parent_losses(scorer, child, dag.parents[child, : dag.degrees[child]], losses[child])
