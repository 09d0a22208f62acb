"""The frame that the tree ensembles share: one regression of each gene on the regulators."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from grnbench.algorithms.inference.columns import by_gene, levels_of
from grnbench.algorithms.inference.trees.bins import Bins
from grnbench.algorithms.inference.trees.draws import State, random_state
from grnbench.algorithms.registry import Shape
from grnbench.data.expression import Expression
from grnbench.numerics.arrays import Floats, Indices, Vectors
from grnbench.numerics.parallel import blocks, parallel_map
from grnbench.numerics.seeds import derive_seed
from grnbench.numerics.standardised import Standardised

Fit = Callable[[Bins, Floats, Indices, State], Floats]
"""From the bins, a target's levels and the rows that may explain it, each row's importance."""
_FITTED_TOGETHER = 4


def memory_bytes(shape: Shape) -> float:
    """For the expression, the bins and the scores."""
    return (
        24 * shape.genes * (shape.samples + shape.regulators)
        + 14 * shape.samples * shape.regulators
    )


@dataclass(frozen=True, eq=False)
class Regressions:
    """What all targets share. A constant gene is neither a regulator nor a target."""

    expression: Expression
    data: Standardised
    regulators: Indices
    """The gene of each row of the bins."""
    bins: Bins | None

    @classmethod
    def of(cls, expression: Expression, threads: int = 1) -> Self:
        data = Standardised.of(expression.matrix, threads)
        data = replace(data, matrix=by_gene(data.matrix))
        regulators = expression.regulators[data.varies[expression.regulators]]
        levels = (levels_of(data.matrix, gene) for gene in regulators)
        return cls(expression, data, regulators, Bins.of(levels) if len(regulators) else None)

    @property
    def targets(self) -> Indices:
        return np.flatnonzero(self.data.varies).astype(np.int32)

    def levels(self, gene: int) -> Vectors:
        """At unit variance, and in single precision, so that a change of unit moves no split."""
        levels = levels_of(self.data.matrix, gene) - self.data.means[gene]
        return (levels * self.data.factors[gene] * np.sqrt(len(levels))).astype(np.float32)

    def in_groups(
        self, fit: Callable[[Bins, Indices], Floats], groups: Sequence[Indices], threads: int
    ) -> Floats:
        """Regulators by genes, from a function that gives each group's targets a row."""
        scores = np.zeros((len(self.expression.regulators), self.data.gene_count))
        rows = np.searchsorted(self.expression.regulators, self.regulators)

        def regress(targets: Indices) -> None:
            if self.bins:
                scores[np.ix_(rows, targets)] = fit(self.bins, targets).T

        parallel_map(regress, groups, threads, "Regressing genes")
        return scores

    def one_by_one(self, fit: Fit, targets: Indices, seed: int, threads: int = 1) -> Floats:
        """Regulators by genes. A target's random draws follow from the seed and its name."""

        def fit_group(bins: Bins, genes: Indices) -> Floats:
            scores = np.zeros((len(genes), len(self.regulators)))
            for gene, row in zip(genes, scores, strict=True):
                others = np.flatnonzero(self.regulators != gene).astype(np.int32)
                if len(others):
                    state = random_state(derive_seed(seed, self.expression.genes[gene]))
                    row[:] = fit(bins, self.levels(gene).astype(float), others, state)
            return scores

        groups = [targets[part] for part in blocks(len(targets), _FITTED_TOGETHER)]
        return self.in_groups(fit_group, groups, threads)
