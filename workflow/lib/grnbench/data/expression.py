"""Expression data, with what is known about its genes and samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np

from grnbench.data.genes import ABSENT, Genes, positions
from grnbench.data.storable import storable
from grnbench.numerics.arrays import Floats, Indices

SampleTable: TypeAlias = Mapping[str, np.ndarray]
"""Any facts about the samples: a column of numbers or of text under each heading."""


@storable("design")
@dataclass(frozen=True, eq=False)
class Design:
    """What the built-in methods use of the sample table. Each field has one entry per sample."""

    experiment: Indices
    """Equal for the samples of one batch."""
    treatment: Indices
    """Equal for the same drugs, doses and media; 0 for none."""
    time: Floats
    """NaN outside a time series."""
    replicate: Indices
    deleted: tuple[Genes, ...]
    overexpressed: tuple[Genes, ...]

    def subset(self, rows: Indices) -> Self:
        def taken(facts: Any) -> Any:
            return facts[rows] if isinstance(facts, np.ndarray) else tuple(facts[at] for at in rows)

        return type(self)(*map(taken, vars(self).values()))


@storable("expression")
@dataclass(frozen=True, eq=False)
class Expression:
    """Finite expression levels, samples in rows and genes in columns."""

    genes: Genes
    matrix: Any
    """A float64 array, or a SciPy CSR array where the file was sparse."""
    regulators: Indices
    """The genes that may be the source of an edge, ascending."""
    design: Design | None = None
    samples: SampleTable = field(default_factory=dict)
    depths: Floats | None = None
    """Each sample's sequencing depth, if the matrix was made from counts."""

    @classmethod
    def from_columns(
        cls,
        names: Sequence[str],
        matrix: Any,
        regulators: Sequence[str] | None = None,
        design: Design | None = None,
    ) -> Self:
        """Put distinctly named columns in name order. Unmeasured regulators are left out."""
        genes = tuple(sorted(names))
        columns = positions(genes, tuple(names))
        if isinstance(matrix, np.ndarray):
            ordered = np.ascontiguousarray(matrix, dtype=np.float64).take(columns, axis=1)
        else:
            ordered = matrix[:, columns]
        found = np.unique(positions(genes if regulators is None else regulators, genes))
        return cls(genes, ordered, found[found != ABSENT], design)

    @property
    def sample_count(self) -> int:
        return int(self.matrix.shape[0])

    def subset(self, rows: Indices) -> Self:
        """Only these samples, each with what is known about it."""
        samples = {name: cells[rows] for name, cells in self.samples.items()}
        design = self.design and self.design.subset(rows)
        depths = None if self.depths is None else self.depths[rows]
        matrix = self.matrix[rows]
        return replace(self, matrix=matrix, design=design, samples=samples, depths=depths)

    @cached_property
    def values(self) -> Floats:
        """The matrix as a dense array."""
        if isinstance(self.matrix, np.ndarray):
            return self.matrix
        return self.matrix.toarray().astype(np.float64, copy=False)
