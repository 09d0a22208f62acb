"""The score of a family: a variable with its parents. A network scores the sum of its families."""

import math
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from grnbench.algorithms.structure.counting import (
    NO_VARIABLE,
    SCORES,
    Cells,
    Samples,
    allocate_cells,
    split,
    state_count,
    tabulate,
)
from grnbench.numerics.arrays import Floats, Indices, Offsets
from grnbench.numerics.kernels import inline, kernel, subroutine

ScoreName: TypeAlias = Literal["bdeu", "bic", "adaptive"]
BDEU, BIC, ADAPTIVE = range(3)
ROUNDING_STEP = 2.0**-28
"""Terms are multiples of this, so sums are exact and equivalent networks tie to the last bit."""
NO_GAIN = 1e-6
CONCENTRATIONS = (1 / 16, 1 / 4, 1.0, 4.0, 16.0)
"""The adaptive score's prior weights for a row of probabilities, from nearly certain to even."""


class Scorer(NamedTuple):
    """A score on a table, with room to work. Each thread needs its own."""

    samples: Samples
    cells: Cells
    kind: int
    priors: Floats
    """BDeu's equivalent sample size, or the pseudo-counts that the adaptive score averages over."""
    parent_cost: float
    terms: Floats
    """Cached terms: rows of a pseudo-count and its term."""


def scorer_for(
    samples: Samples, score: ScoreName = "bdeu", equivalent_sample_size: float = 1.0
) -> Scorer:
    """BDeu, BIC or the adaptive score.

    The last averages a family's marginal likelihood over `CONCENTRATIONS`, and gives each arc
    prior odds of one to the number of variables.
    """
    variable_count, sample_count = samples.codes.shape
    kind, priors, parent_cost = {
        "bdeu": (BDEU, [equivalent_sample_size], 0.0),
        "bic": (BIC, [0.0], 0.0),
        "adaptive": (ADAPTIVE, CONCENTRATIONS, math.log(variable_count)),
    }[score]
    terms = np.zeros((max(2**13, 1 << sample_count.bit_length()), 2))
    return Scorer(
        samples, allocate_cells(samples), kind, np.array(priors, float), parent_cost, terms
    )


def family_score(scorer: Scorer, child: int, parents: Offsets) -> float:
    return parent_losses(scorer, int(child), np.array(parents, np.int64), np.zeros(len(parents)))


def best_additions(scorer: Scorer, child: int, parents: Offsets, possible: Offsets) -> Offsets:
    """The possible parents that the child lacks, by the score of adding each, best first."""
    extras = possible[(possible != parents[:, None]).all(axis=0)]
    scores = np.zeros(len(extras))
    score_families(scorer, int(child), parents, extras, scores)
    return extras[np.argsort(-scores, kind="stable")]


@inline
def parent_losses(scorer: Scorer, child: int, parents: Offsets, losses: Floats) -> float:
    """Fill in the score that is lost without each parent, and return the family's own."""
    nothing, score = np.empty(1, np.int64), np.empty(1)
    nothing[0] = NO_VARIABLE
    score_families(scorer, child, parents, nothing, score)
    whole = score[0]
    for place in range(len(parents)):
        parent, parents[place] = parents[place], parents[-1]
        score_families(scorer, child, parents[:-1], nothing, score)
        parents[place] = parent
        losses[place] = whole - score[0]
    return whole


@kernel
def score_families(
    scorer: Scorer, child: int, parents: Offsets, extras: Offsets, scores: Floats
) -> None:
    """Score the child under its parents and one more, for each of `extras` (or `NO_VARIABLE`)."""
    samples, cells, kind, priors, parent_cost, terms = scorer
    counts, strata = cells.counts, cells.strata
    samples.work[SCORES] += len(extras)
    count, labelled = split(samples, cells, parents, child)
    states, combinations = state_count(samples.first, child), 1.0
    for parent in parents:
        combinations *= state_count(samples.first, parent)
    for at in range(len(extras)):
        width = tabulate(samples, cells, count, labelled, extras[at])
        rows, score = combinations * width, -np.inf
        for prior in priors:
            if kind == BIC:
                in_cell = in_row = -1.0
            elif kind == BDEU:
                in_cell, in_row = prior / (rows * states), prior / rows
            else:
                in_cell, in_row = prior / states, prior
            fit = _fit(counts, strata, count, width, in_cell, in_row, terms)
            score = max(score, fit) + (
                math.log1p(math.exp(-abs(score - fit))) if kind == ADAPTIVE else 0.0
            )
        if kind == BIC:
            score -= rows * (states - 1) * _rounded(math.log(samples.codes.shape[1]) / 2)
        scores[at] = score - parent_cost * (len(parents) + (extras[at] != NO_VARIABLE))


@subroutine
def _fit(
    counts: Indices,
    strata: Indices,
    count: int,
    width: int,
    in_cell: float,
    in_row: float,
    terms: Floats,
) -> float:
    """The log marginal likelihood under these pseudo-counts; if negative, the log likelihood."""
    cell_place, row_place = _place(in_cell), _place(in_row)
    fit = 0.0
    for state in range(width):
        margin = 0
        for cell in range(count):
            size = counts[np.uint64(cell * width + state)]
            fit += _term(terms, cell_place, in_cell, size)
            margin += size
            if cell + 1 == count or strata[cell + 1] != strata[cell]:
                fit -= _term(terms, row_place, in_row, margin)
                margin = 0
    return fit


@inline
def _place(prior: float) -> int:
    return (int(np.float64(prior).view(np.int64)) // 1021 * 0x2545F4914F6CDD1D) >> 32


@inline
def _term(terms: Floats, place: int, prior: float, size: int) -> float:
    slot = np.uint64((place + size) & (len(terms) - 1))
    if terms[slot, 0] != prior:
        terms[slot, 0], terms[slot, 1] = prior, _new_term(prior, np.float64(size))
    return terms[slot, 1]


@subroutine
def _new_term(prior: float, size: float) -> float:
    if prior < 0:
        return _rounded(size * math.log(max(size, 1.0)))
    return _rounded(math.lgamma(prior + size) - math.lgamma(prior))


@inline
def _rounded(value: float) -> float:
    return np.rint(value / ROUNDING_STEP) * ROUNDING_STEP
