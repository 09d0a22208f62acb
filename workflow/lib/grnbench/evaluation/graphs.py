"""How far a learned graph, or a selection of neighbours, is from the true one."""

from collections import defaultdict
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

import numpy as np

from grnbench.data.network import Network
from grnbench.evaluation.counts import count_measures
from grnbench.evaluation.registry import Metrics
from grnbench.numerics.arrays import Mask

Arcs: TypeAlias = set[tuple[int, int]]
"""An undirected edge stands in both directions."""
STRUCTURE_METRICS = Metrics()
"""Each takes the learned arcs and the true ones."""


def arcs_of(network: Network) -> Arcs:
    edges = network.thresholded()
    return set(zip(edges.sources.tolist(), edges.targets.tolist(), strict=True))


def equivalence_class(arcs: Arcs) -> Arcs:
    """The graph in which only compelled arcs keep a direction (Chickering 1995).

    Raises `graphlib.CycleError` if the arcs have a cycle.

    >>> sorted(equivalence_class({(0, 1)})), sorted(equivalence_class({(0, 2), (1, 2)}))
    ([(0, 1), (1, 0)], [(0, 2), (1, 2)])
    """
    parents: dict[int, set[int]] = {node: set() for arc in arcs for node in arc}
    for parent, child in arcs:
        parents[child].add(parent)
    rank = {node: at for at, node in enumerate(TopologicalSorter(parents).static_order())}
    compelled: dict[int, set[int]] = {}
    for child in rank:
        compelled[child] = mine = parents[child]
        if mine:
            latest = max(mine, key=rank.__getitem__)
            if compelled[latest] <= mine <= parents[latest] | {latest}:
                compelled[child] = compelled[latest]
    return arcs | {(child, parent) for parent, child in arcs if parent not in compelled[child]}


def reversible_arcs(arcs: Arcs, settled: Arcs) -> Arcs:
    """The arcs that point the other way in some equivalent graph that has the `settled` arcs.

    Each settled direction forces others by rules 1, 2 and 4 of Meek 1995. His rule 3 needs a
    v-structure, and those are all in the equivalence class already.

    >>> reversible_arcs({(0, 1), (1, 2)}, {(1, 2)}), reversible_arcs({(0, 1), (1, 2)}, {(0, 1)})
    ({(0, 1)}, set())
    """
    undirected = equivalence_class(arcs) - arcs
    reversible = {(parent, child) for child, parent in undirected}
    forced = reversible & settled
    neighbours, causes = defaultdict(set), defaultdict(set)
    for parent, child in arcs:
        neighbours[parent].add(child)
        neighbours[child].add(parent)
        if (parent, child) not in reversible:
            causes[child].add(parent)

    def is_forced(parent: int, child: int) -> bool:
        return not causes[parent] <= neighbours[child] or any(
            parent in causes[other] or causes[other] & neighbours[parent] - neighbours[child]
            for other in causes[child]
        )

    while forced:
        reversible -= forced
        for parent, child in forced:
            causes[child].add(parent)
        forced = {arc for arc in reversible if is_forced(*arc)}
    return reversible


def structure_measures(learned: Network, truth: Network) -> dict[str, float]:
    """Precision, recall and F of the arcs, and the distances. Both have the same genes."""
    ours, theirs = arcs_of(learned), arcs_of(truth)
    hits, pairs = len(ours & theirs), len(truth.genes) * (len(truth.genes) - 1)
    counts = hits, len(ours) - hits, len(theirs) - hits, pairs - len(ours | theirs)
    measures = count_measures(*counts)
    return {
        "edges": len(ours),
        "true_edges": hits,
        **{name: float(measures[name]) for name in ("precision", "recall", "f_score")},
        **STRUCTURE_METRICS.measure(ours, theirs),
    }


@STRUCTURE_METRICS.register("SHD", best="lowest")
def shd(learned: Arcs, truth: Arcs) -> int:
    """Compares equivalence classes. A truth with a cycle has none, and then arcs are compared.

    A learned graph with a cycle stands as it is, since a class lists its undirected arcs both ways.
    """
    with suppress(CycleError):
        truth = equivalence_class(truth)
        learned = equivalence_class(learned)
    return len(_skeleton(learned ^ truth))


@STRUCTURE_METRICS.register("USHD", best="lowest")
def ushd(learned: Arcs, truth: Arcs) -> int:
    return len(_skeleton(learned) ^ _skeleton(truth))


def neighbour_measures(selected: Mask, truth: Network) -> dict[str, float]:
    """Sensitivity and specificity, counted over every gene's row of selected neighbours."""
    adjacent = truth.thresholded().to_matrix() > 0
    adjacent |= adjacent.T
    apart = ~adjacent & ~np.eye(len(adjacent), dtype=bool)
    return {
        "sensitivity": float(selected[adjacent].mean()) if adjacent.any() else np.nan,
        "specificity": float(1 - selected[apart].mean()) if apart.any() else np.nan,
    }


def _skeleton(arcs: Arcs) -> set[frozenset[int]]:
    return {frozenset(arc) for arc in arcs}
