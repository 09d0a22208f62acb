"""Which arcs of a learned network have a direction that nothing in the table can tell."""

import numpy as np

from grnbench.algorithms.structure.dag import are_required, possible_parents
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.evaluation.graphs import reversible_arcs
from grnbench.numerics.arrays import Mask


def are_reversible(table: DiscreteTable, network: Network) -> Mask:
    """Whether each arc points the other way in some permitted network that fits alike.

    A sample in which just one end was set tells the direction (Hauser and Bühlmann 2012).
    """
    parents, children = network.sources, network.targets
    settled = ~possible_parents(table)[parents, children] | are_required(table, network)
    if table.intervened is not None:
        settled |= (table.intervened[parents] != table.intervened[children]).any(axis=1)
    arcs = list(zip(parents.tolist(), children.tolist(), strict=True))
    reversible = reversible_arcs(set(arcs), {arcs[at] for at in np.flatnonzero(settled)})
    return np.array([arc in reversible for arc in arcs], dtype=bool)
