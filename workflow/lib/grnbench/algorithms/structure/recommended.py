"""The recommended learner: annealing over orders, under a score that adapts to each family."""

from functools import partial, reduce
from typing import Annotated

import numpy as np
from annotated_types import Ge, Interval

from grnbench.algorithms.registry import LEARNERS
from grnbench.algorithms.structure.counting import (
    NO_VARIABLE,
    Samples,
    regulator_information,
)
from grnbench.algorithms.structure.dag import (
    KNOWLEDGE,
    MAX_PARENTS,
    Dag,
    learned_network,
    possible_parents,
    required_dag,
)
from grnbench.algorithms.structure.default import DEFAULT_LEARNER
from grnbench.algorithms.structure.families import empty_cache, families_for
from grnbench.algorithms.structure.orders import Solution, anneal, recombined
from grnbench.algorithms.structure.scores import ScoreName, Scorer, best_additions, scorer_for
from grnbench.algorithms.structure.search import climb
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.numerics.arrays import Mask, Offsets
from grnbench.numerics.parallel import parallel_map
from grnbench.numerics.seeds import DEFAULT_SEED, derive_seed

CHAINS = 2
POOL = 100
"""The regulators that are considered at all for a variable."""
HOTTEST_PER_SAMPLE, COLDEST = 0.02, 0.1


@LEARNERS.register(
    DEFAULT_LEARNER,
    citation="grnbench; search over orders after Teyssier and Koller 2005",
    traits=(KNOWLEDGE,),
)
def annealed_orders(
    table: DiscreteTable,
    *,
    score: ScoreName = "adaptive",
    rounds: Annotated[int, Ge(1)] = 3,
    sweeps: Annotated[int, Ge(2)] = 30,
    candidates: Annotated[int, Interval(ge=1, le=MAX_PARENTS)] = 16,
    seed: int = DEFAULT_SEED,
    threads: int = 1,
) -> Network:
    """Annealing over orders of the variables, with a prior that adapts to each family."""

    def search(table: DiscreteTable, samples: Samples) -> Dag:
        count = len(table.variables)
        scorers = [scorer_for(samples, score) for _ in range(CHAINS)]
        caches = [empty_cache(count) for _ in range(CHAINS)]
        pool = _most_informative(samples, table, threads)
        temperatures = np.geomspace(
            max(HOTTEST_PER_SAMPLE * table.sample_count, 2), COLDEST, sweeps
        )

        def run(start: Dag, shortlist: Offsets, turn: int, chain: int) -> Solution:
            families = families_for(shortlist, start.required, caches[chain])
            return anneal(
                scorers[chain], families, start, temperatures, derive_seed(seed, turn, chain)
            )

        best = Solution(required_dag(table), np.full(count, -np.inf))
        size = max(candidates, best.dag.required.max())
        for turn in range(rounds):
            shortlist = _shortlist(scorers[0], best.dag, pool, size)
            task = f"Annealing, round {turn + 1} of {rounds}" if count > 300 else None
            ends = parallel_map(
                partial(run, best.dag, shortlist, turn), range(CHAINS), threads, task
            )
            best = reduce(recombined, ends, best)
        return climb(scorers[0], _marked(pool), best.dag, tabu=0, patience=0)

    return learned_network(table, search)


def _most_informative(samples: Samples, table: DiscreteTable, threads: int) -> list[Offsets]:
    """Each variable's best regulators by mutual information, less its value under independence."""
    regulators, possible = table.regulators, possible_parents(table)
    information = regulator_information(samples, regulators, threads)
    freedom = np.diff(samples.first) - 1
    bias = freedom[regulators] / (2 * samples.codes.shape[1])
    pool = []
    for child, column in enumerate(information.T):
        ranked = regulators[np.argsort(bias * freedom[child] - column, kind="stable")]
        pool.append(ranked[possible[child, ranked]][:POOL].astype(np.int64))
    return pool


def _shortlist(scorer: Scorer, dag: Dag, pool: list[Offsets], size: int) -> Offsets:
    """Each variable's parents, and then its children and the best of its pool, alone or added."""
    shortlist = np.full((len(pool), size), NO_VARIABLE)
    tails, heads = dag.arcs()
    for child, alone in enumerate(pool):
        parents, children = dag.parents_of(child), heads[tails == child]
        added = best_additions(scorer, child, parents, alone)
        by_turns = np.column_stack([alone[: len(added)], added]).ravel()
        ranked = [*parents, *by_turns[:4], *alone[np.isin(alone, children)], *by_turns]
        kept = list(dict.fromkeys(ranked))[:size]
        shortlist[child, : len(kept)] = kept
    return shortlist


def _marked(pool: list[Offsets]) -> Mask:
    allowed = np.zeros((len(pool), len(pool)), dtype=bool)
    for row, parents in zip(allowed, pool, strict=True):
        row[parents] = True
    return allowed
