"""Samples and genes whose values show that they are no measurements, whatever they are called."""

import re
from collections import Counter

import numpy as np

from grnbench.numerics.arrays import Floats, Mask

GLANCE = 2_000
"""So many values of a sample or gene tell what it is like."""
FAR, VERY_FAR = 5, 10
"""How many times larger than all others a row must be, with an odd name and with any name."""


def set_apart(names: list[str], values: Floats, are_samples: bool) -> Mask:
    """The rows that are a total, are far from all others, or differ in both name and values."""
    if len(names) < 5 or values.shape[1] < 3:
        return np.zeros(len(names), dtype=bool)
    if not np.isfinite(values).all():
        values = np.nan_to_num(values, posinf=0, neginf=0)
    with np.errstate(all="ignore"):
        sizes, odd = np.abs(values).mean(axis=1), _odd_names(names, are_samples)
        apart = _is_total(values, sizes)
        if odd.any():
            apart |= _larger(values, sizes, odd, FAR) | (odd & _of_another_kind(values, odd))
        if are_samples:  # genes differ in abundance by any factor, and samples do not
            apart |= _larger(values, sizes, sizes > 3 * VERY_FAR * np.median(sizes), VERY_FAR)
        if are_samples and odd.any():
            is_tiny = VERY_FAR * np.abs(values).max(axis=1) < sizes[~odd].min()
            apart |= odd & (sizes > 0) & (is_tiny | _unrelated(values, odd))
    return apart


def _odd_names(names: list[str], are_samples: bool) -> Mask:
    """The names outside any numbered series, if enough names are in one."""
    shapes = [re.sub(r"\d+", "#", name) for name in names]
    counts = Counter(shapes)
    odd = np.array([counts[shape] == 1 for shape in shapes])
    # Gene families are series too, so only a single one, such as G1 to G100, sets a gene apart.
    series = len(counts) - np.count_nonzero(odd)
    return odd & (3 * np.count_nonzero(~odd) >= len(names) + 5 and (are_samples or series == 1))


def _is_total(values: Floats, sizes: Floats) -> Mask:
    largest = values[sizes.argmax()]
    is_sum = largest.any() and np.allclose(2 * largest, values.sum(axis=0), rtol=1e-4)
    return (np.arange(len(sizes)) == sizes.argmax()) & is_sum


def _larger(values: Floats, sizes: Floats, suspects: Mask, factor: float) -> Mask:
    larger, usual = suspects.copy(), sizes[~suspects].max()
    larger[suspects] = np.median(np.abs(values[suspects]), axis=1) > factor * usual
    return larger & (usual > 0)


def _of_another_kind(values: Floats, odd: Mask) -> Mask:
    """Fractions among counts, counts among fractions, the only negative row, or row numbers."""
    fractions = (values % 1 != 0).any(axis=1)
    whole, numbering = ~fractions & values.any(axis=1), (np.diff(values) == 1).all(axis=1)
    kinds = np.array([fractions, whole, (values < 0).any(axis=1), numbering])
    unusual = kinds[~kinds[:, ~odd].any(axis=1)]
    return (unusual.sum(axis=0) > 0) & (values[~odd].size >= 30)


def _unrelated(values: Floats, odd: Mask) -> Mask:
    """Samples agree on which genes are abundant, and a length or a position does not."""
    ranks = values.argsort(axis=1).argsort(axis=1).astype(float)
    ranks = (ranks - ranks.mean()) / ranks.std()
    profile = ranks[~odd].mean(axis=0)
    agreement = ranks @ profile / (len(profile) * profile.std())
    others_agree = values.shape[1] >= 20 and agreement[~odd].min() > 0.8
    return (agreement < 0.4) & others_agree & (np.ptp(values, axis=1) > 0)
