"""The genes that vary, on the scale at which they are best compared."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from grnbench.algorithms.inference.evidence.adjusted import Adjusted
from grnbench.algorithms.inference.evidence.weights import Ends, rising
from grnbench.algorithms.preprocessing import matrices
from grnbench.data.expression import Expression
from grnbench.numerics.arrays import Floats, Indices, Mask, Offsets
from grnbench.numerics.standardised import Standardised

_HALF_ZEROS = 0.04
"""In bulk data the median gene is never zero, and in single cells a tenth of the time or more."""
_FALLING_SPREAD = -0.25
"""A rank correlation of genes' means and spreads below this marks logarithms of bulk counts."""


@dataclass(frozen=True, eq=False)
class Scaled:
    expression: Expression
    columns: Indices
    """Of the expression."""
    regulators: Indices
    """Among those columns."""
    levels: Standardised
    detections: Offsets
    """In how many samples each gene is above its zero."""
    cells: float
    """From 0 for bulk data to 1 for single cells, by the zeros of the median gene."""
    has_floor: bool
    """Whether no value is negative, so that 0 means no expression."""
    threads: int

    @classmethod
    def of(cls, expression: Expression, levels: Standardised, threads: int) -> Self:
        columns = np.flatnonzero(levels.varies).astype(np.int32)
        levels = levels if levels.varies.all() else levels.only(columns)
        regulators = np.flatnonzero(np.isin(columns, expression.regulators)).astype(np.int32)
        has_floor = bool(matrices.stored(levels.matrix).min() >= 0)
        # Without a floor a gene's lowest value counts as its zero, and one sample always has that.
        detections = matrices.detections(levels.matrix) + (not has_floor)
        detections = detections.clip(max=levels.sample_count)
        cells = rising(1 - float(np.median(detections)) / levels.sample_count, _HALF_ZEROS)
        # Regulators multiply, and noise grows with the level. In cells, roots stress detection.
        if has_floor and (cells > 0.5 or not _spread_falls(levels)):
            levels = Standardised.of(matrices.roots(levels.matrix), threads)
        return cls(expression, columns, regulators, levels, detections, cells, has_floor, threads)

    def adjusted(self, damp_extremes: bool) -> tuple[Adjusted, Floats]:
        """With the regulators' correlations."""
        design, depths = self.expression.design, self.expression.depths
        batches = design.experiment if design else None
        adjusted = Adjusted.of(self.levels, depths, batches, damp_extremes, self.threads)
        return adjusted, adjusted.correlations(self.regulators, self.threads)

    def ends(self, rows: Any, columns: Any) -> Ends:
        """Of the edges from these rows of the regulators to these columns."""
        sources = self.regulators[rows]
        detections = self.detections[sources], self.detections[columns]
        return Ends(self._steadiness[sources], *detections, self._is_regulator[columns])

    @cached_property
    def _steadiness(self) -> Floats:
        """From -0.5 for the gene that comes nearest to 0 for its spread, to 0.5."""
        return _ranks((self.levels.means * self.levels.factors).round(9)) * self.has_floor

    @cached_property
    def _is_regulator(self) -> Mask:
        return np.isin(np.arange(len(self.columns)), self.regulators)


def _spread_falls(levels: Standardised) -> bool:
    means, spreads = _ranks(levels.means), -_ranks(levels.factors)
    return bool(means @ spreads < _FALLING_SPREAD * len(means) / 12)


def _ranks(values: Floats) -> Floats:
    """Between -0.5 and 0.5, and equal for equal values."""
    ordered = np.sort(values)
    places = np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")
    return places / (2 * len(values)) - 0.5
