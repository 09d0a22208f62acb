"""The papers' learners. They share one search, and differ in the arcs that they let it try."""

from typing import Annotated, Literal, TypeAlias

import numpy as np
from annotated_types import Ge, Gt, Interval

from grnbench.algorithms.registry import LEARNERS
from grnbench.algorithms.structure.counting import Samples, regulator_information
from grnbench.algorithms.structure.dag import (
    KNOWLEDGE,
    MAX_PARENTS,
    Dag,
    learned_network,
    possible_parents,
    required_dag,
)
from grnbench.algorithms.structure.fpns import CITATION, Depth, select_neighbours
from grnbench.algorithms.structure.mmpc import parents_and_children
from grnbench.algorithms.structure.scores import best_additions, scorer_for
from grnbench.algorithms.structure.search import climb
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.numerics.progress import track

Score: TypeAlias = Literal["bdeu", "bic"]
PriorSize: TypeAlias = Annotated[float, Gt(0)]
Count: TypeAlias = Annotated[int, Ge(0)]
ParentLimit: TypeAlias = Annotated[int, Interval(ge=1, le=MAX_PARENTS)]
TABU, PATIENCE = 100, 15


@LEARNERS.register(
    "hc", citation="Heckerman et al. 1995, Machine Learning 20:197", traits=(KNOWLEDGE,)
)
def hill_climbing(
    table: DiscreteTable,
    *,
    score: Score = "bdeu",
    equivalent_sample_size: PriorSize = 1.0,
    tabu: Count = TABU,
    patience: Count = PATIENCE,
    max_parents: ParentLimit = MAX_PARENTS,
) -> Network:
    """Hill climbing over all arcs."""

    def search(table: DiscreteTable, samples: Samples) -> Dag:
        scorer = scorer_for(samples, score, equivalent_sample_size)
        start = required_dag(table, max_parents)
        return climb(scorer, possible_parents(table), start, tabu, patience)

    return learned_network(table, search)


@LEARNERS.register(
    "cas", citation="Xing et al. 2017, BMC Genomics 18:844", traits=(KNOWLEDGE,), depth="none"
)
@LEARNERS.register("fphc-d1", citation=CITATION, traits=(KNOWLEDGE,), depth=1)
@LEARNERS.register("fphc-d3", citation=CITATION, traits=(KNOWLEDGE,), depth=3)
@LEARNERS.register("fphc-d5", citation=CITATION, traits=(KNOWLEDGE,), depth=5)
@LEARNERS.register("fphc-m2", citation=CITATION, traits=(KNOWLEDGE,), depth="mode")
def fphc(
    table: DiscreteTable,
    *,
    depth: Depth = 3,
    score: Score = "bdeu",
    equivalent_sample_size: PriorSize = 1.0,
    tabu: Count = TABU,
    patience: Count = PATIENCE,
    max_parents: ParentLimit = MAX_PARENTS,
    threads: int = 1,
) -> Network:
    """Hill climbing among the neighbours that flooding finds and pruning to a DPI level keeps."""

    def search(table: DiscreteTable, samples: Samples) -> Dag:
        scorer = scorer_for(samples, score, equivalent_sample_size)
        weights = regulator_information(samples, table.regulators, threads)
        selected = select_neighbours(weights, table.regulators, depth, threads=threads)
        allowed = (selected | selected.T) & possible_parents(table)
        return climb(scorer, allowed, required_dag(table, max_parents), tabu, patience)

    return learned_network(table, search)


@LEARNERS.register(
    "mmhc", citation="Tsamardinos et al. 2006, Machine Learning 65:31", traits=(KNOWLEDGE,)
)
def mmhc(
    table: DiscreteTable,
    *,
    alpha: Annotated[float, Interval(gt=0, lt=1)] = 0.05,
    separators: Annotated[int, Interval(ge=0, le=24)] = 8,
    score: Score = "bdeu",
    equivalent_sample_size: PriorSize = 1.0,
    tabu: Count = TABU,
    patience: Count = PATIENCE,
    max_parents: ParentLimit = MAX_PARENTS,
    threads: int = 1,
) -> Network:
    """Hill climbing among the neighbours that no test of conditional independence separates."""

    def search(table: DiscreteTable, samples: Samples) -> Dag:
        allowed = possible_parents(table)
        scorer = scorer_for(samples, score, equivalent_sample_size)
        allowed &= parents_and_children(samples, allowed, alpha, separators, threads)
        return climb(scorer, allowed, required_dag(table, max_parents), tabu, patience)

    return learned_network(table, search)


@LEARNERS.register(
    "sparse-candidate", citation="Friedman et al. 1999, UAI 15:206", traits=(KNOWLEDGE,)
)
def sparse_candidate(
    table: DiscreteTable,
    *,
    candidates: ParentLimit = 5,
    score: Score = "bdeu",
    equivalent_sample_size: PriorSize = 1.0,
    tabu: Count = TABU,
    patience: Count = PATIENCE,
) -> Network:
    """Hill climbing among a few candidate parents, chosen anew until nothing is gained."""

    def search(table: DiscreteTable, samples: Samples) -> Dag:
        scorer = scorer_for(samples, score, equivalent_sample_size)
        possible = possible_parents(table)
        dag, allowed = required_dag(table, candidates), np.zeros_like(possible)
        changed = list(range(len(possible)))
        while changed:
            for child in track(
                changed, "Candidates" if len(changed) > 1000 else None, len(changed)
            ):
                parents = dag.parents_of(child)
                ranked = best_additions(scorer, child, parents, np.flatnonzero(possible[child]))
                allowed[child] = False
                allowed[child, np.concatenate([parents, ranked])[:candidates]] = True
            before, dag = dag, climb(scorer, allowed, dag, tabu, patience)
            moved = (dag.degrees != before.degrees) | (dag.parents != before.parents).any(axis=1)
            changed = np.flatnonzero(moved).tolist()
        return dag

    return learned_network(table, search)
