"""Observations of discrete variables, the input of a structure learner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from grnbench.data.genes import Genes, positions
from grnbench.numerics.arrays import Indices, Mask, Offsets


@dataclass(frozen=True, eq=False)
class DiscreteTable:
    """Variables in name order. Each has the states 0, 1, ..., and every one of them occurs."""

    variables: Genes
    codes: Indices
    """A row per variable, a column per sample."""
    regulators: Indices
    """The variables that may be a parent, ascending."""
    forbidden: Mask | None = None
    required: Mask | None = None
    """Arcs that no network, or every network, must have: a row per child, a column per parent."""
    intervened: Mask | None = None
    """Like `codes`: where an experimenter set the state, so that its parents did not."""

    @classmethod
    def from_columns(cls, names: Sequence[str], columns: Sequence[ArrayLike] | Indices) -> Self:
        """Build from distinctly named columns of integers, closing the gaps between states."""
        variables = tuple(sorted(names))
        codes = np.array([columns[at] for at in positions(variables, tuple(names))], dtype=np.int32)
        return cls(variables, _without_gaps(codes), np.arange(len(variables), dtype=np.int32))

    @property
    def sample_count(self) -> int:
        return int(self.codes.shape[1])

    def varying(self) -> Self:
        """The table without its constant variables."""
        varies = self.codes.max(axis=1, initial=0) > 0
        return self if varies.all() else self.take_variables(np.flatnonzero(varies))

    def take_variables(self, chosen: Offsets) -> Self:
        return type(self)(
            tuple(self.variables[at] for at in chosen),
            self.codes[chosen],
            np.flatnonzero(np.isin(chosen, self.regulators)).astype(np.int32),
            None if self.forbidden is None else self.forbidden[np.ix_(chosen, chosen)],
            None if self.required is None else self.required[np.ix_(chosen, chosen)],
            None if self.intervened is None else self.intervened[chosen],
        )

    def take_samples(self, chosen: Offsets) -> Self:
        intervened = None if self.intervened is None else self.intervened.take(chosen, axis=1)
        codes = _without_gaps(self.codes.take(chosen, axis=1))
        return replace(self, codes=codes, intervened=intervened)


def _without_gaps(codes: Indices) -> Indices:
    for row in codes:
        if not (occurs := np.bincount(row) > 0).all():
            row[:] = (np.cumsum(occurs) - 1)[row]
    return codes
