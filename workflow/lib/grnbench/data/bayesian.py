"""A discrete Bayesian network, and samples of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

import numpy as np

from grnbench.data.genes import Genes
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.numerics.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class BayesianNetwork:
    """Variables in name order, each with its parents and its conditional probabilities."""

    variables: Genes
    parents: tuple[Indices, ...]
    probabilities: tuple[Floats, ...]
    """An axis per parent, and a last one for the variable's own states."""
    states: tuple[Sequence[str], ...]

    @property
    def truth(self) -> Network:
        sources = np.concatenate(self.parents)
        targets = np.repeat(np.arange(len(self.parents)), [len(row) for row in self.parents])
        return Network.from_edges(self.variables, sources, targets, np.ones(len(sources)))

    def sample(self, count: int, seed: int) -> DiscreteTable:
        return DiscreteTable.from_columns(self.variables, self.draw(count, seed))

    def draw(self, count: int, seed: int) -> Indices:
        """Independent samples: a row for each variable, of positions among its `states`."""
        rng = np.random.default_rng(seed)
        codes = np.zeros((len(self.variables), count), dtype=np.int32)
        graph = {child: parents.tolist() for child, parents in enumerate(self.parents)}
        for child in TopologicalSorter(graph).static_order():
            table = self.probabilities[child]
            rows = np.ravel_multi_index(tuple(codes[self.parents[child]]), table.shape[:-1])
            bounds = table.reshape(-1, table.shape[-1]).cumsum(axis=1)
            draws = rng.random(count)
            for bound in (bounds[:, :-1] / bounds[:, -1:]).T:
                codes[child] += draws >= bound[rows]
        return codes
