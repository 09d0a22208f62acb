"""How deeply each sample was sequenced."""

from typing import Any

import numpy as np

from grnbench.algorithms.preprocessing import matrices
from grnbench.numerics.arrays import Floats, dense

MIN_GENES = 20
"""With fewer, a sample's total follows the genes' own changes, and dividing by it links them."""
_COMPLETE_SHARE = 0.1


def depths_of(counts: Any) -> tuple[Floats | None, str]:
    """Each sample's depth, in counts, and how it was measured.

    A few abundant genes can sway a total. So where enough genes are detected in every sample, as
    in bulk data, the depth follows the median of their ratios (Anders and Huber 2010).
    """
    totals = np.asarray(counts.sum(axis=1), np.float64)
    filled = np.flatnonzero(totals)
    seen = matrices.non_zeros(counts)
    if np.count_nonzero(seen) < MIN_GENES:
        return None, ""
    complete = np.flatnonzero(seen == len(filled))
    if len(complete) < max(MIN_GENES, _COMPLETE_SHARE * np.count_nonzero(seen)):
        return totals, "its total"
    logarithms = np.log(dense(counts[:, complete])[filled])
    ratios = np.exp(np.median(logarithms - logarithms.mean(axis=0), axis=1))
    totals[filled] = ratios * np.median(totals[filled]) / np.median(ratios)
    return totals, "the median of its genes' ratios"
