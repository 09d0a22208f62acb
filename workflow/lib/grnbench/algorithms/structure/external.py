"""Structure learning by causal-learn's own searches."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grnbench.algorithms.external import causal_learn
from grnbench.algorithms.external.environment import call, needs
from grnbench.algorithms.registry import LEARNERS
from grnbench.algorithms.structure.counting import Samples
from grnbench.algorithms.structure.dag import Dag, dag_of, learned_network
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.numerics.seeds import DEFAULT_SEED


@LEARNERS.register(
    "ges", citation="Chickering 2002, JMLR 3:507; causal-learn", traits=needs(causal_learn)
)
def ges(table: DiscreteTable) -> Network:
    """Greedy equivalence search, by causal-learn, which is installed on first use."""
    return _searched(causal_learn.ges, table)


@LEARNERS.register(
    "boss", citation="Andrews et al. 2023, NeurIPS; causal-learn", traits=needs(causal_learn)
)
def boss(table: DiscreteTable, *, seed: int = DEFAULT_SEED) -> Network:
    """Best order score search, by causal-learn, which is installed on first use."""
    return _searched(causal_learn.boss, table, seed=seed)


def _searched(search: Callable[..., Any], table: DiscreteTable, **options: int) -> Network:
    """The search knows no regulators, so others' arcs are dropped after it."""

    def from_regulators(table: DiscreteTable, samples: Samples) -> Dag:
        arcs = np.array(call(search, states=table.codes.T, **options), np.int64)
        parents, children = arcs[:, np.isin(arcs[0], table.regulators)]
        count = len(table.variables)
        return dag_of(parents, children, count, count)

    return learned_network(table, from_regulators)
