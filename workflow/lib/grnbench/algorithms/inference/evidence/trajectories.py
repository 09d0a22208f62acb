"""Evidence from pseudotime: which regulators tell where the cells just ahead have got to.

No cell is measured twice. So the mean of the next tenth of a branch stands for a cell's future,
and is regressed on the cell's regulators and on the target's own level.
"""

from dataclasses import replace

import numpy as np

from grnbench.algorithms.inference.evidence.adjusted import Adjusted
from grnbench.algorithms.inference.evidence.shrinkage import (
    evened,
    ridge_precision,
    standardised_coefficients,
)
from grnbench.algorithms.inference.evidence.weights import rising
from grnbench.data.expression import Expression
from grnbench.io.headings import role_of
from grnbench.numerics.arrays import Floats, Indices, Offsets
from grnbench.numerics.standardised import Standardised

STAGES, STAGES_AHEAD = 50, 5
MIN_CELLS = 100
"""More timed samples than this in one series are cells of a population, and not one culture."""
PENALTY = 0.03
HALF_MOVEMENTS = 1.5
"""Where all genes drift one way, any regulator foretells any gene, and the scores fade."""


def branches_of(expression: Expression) -> list[Floats]:
    """Each branch's pseudotime, NaN off the branch. Without any, the times of a population."""
    branches = [
        cells
        for name, cells in expression.samples.items()
        if role_of(name, ("pseudotime",)) and cells.dtype.kind == "f"
    ]
    if not branches and (design := expression.design) and is_population(expression):
        treatments = np.unique(design.treatment)
        branches = [np.where(design.treatment == each, design.time, np.nan) for each in treatments]
    branches = [np.where(np.isfinite(times), times, np.nan) for times in branches]
    return [times for times in branches if len(np.unique(times[~np.isnan(times)])) > 1]


def is_population(expression: Expression) -> bool:
    if not (design := expression.design):
        return False
    series = np.column_stack([design.experiment, design.treatment, design.replicate])
    sizes = np.unique(series[~np.isnan(design.time)], axis=0, return_counts=True)[1]
    return bool(sizes.max(initial=0) > MIN_CELLS)


def future_scores(
    levels: Standardised, regulators: Indices, branches: list[Floats], threads: int = 1
) -> Floats:
    """Signed scores. A cell on several branches is divided among them."""
    from scipy import sparse

    on_branches = np.sum(~np.isnan(branches), axis=0)
    timed = np.flatnonzero(on_branches)
    if len(timed) < levels.sample_count:
        levels = replace(levels, matrix=levels.matrix[timed])
    data = Adjusted.of(levels, threads=threads)
    now, ahead = [], []
    for times in branches:
        cells = np.flatnonzero(~np.isnan(times[timed]))
        stages = _stages(times[timed][cells])
        members = sparse.csr_array(
            (1 / on_branches[timed][cells], (stages, cells)), (stages.max() + 1, len(timed))
        )
        sums, sizes = data.sums(members), members.sum(axis=1)
        following = _following(np.bincount(stages))
        now.append(sums)
        ahead.append(following @ sums / (following @ sizes)[:, None])
    present, future = np.vstack(now), np.vstack(ahead)

    correlation = data.correlations(regulators, threads)
    precision = ridge_precision(correlation[:, regulators], PENALTY)
    on_regulators = (precision @ present[:, regulators].T) @ future
    # Each independent way in which the regulators move along the branches adds up to 1.
    movements = max(float(on_regulators[np.arange(len(regulators)), regulators].sum()), 0)
    trust = rising(movements, min(HALF_MOVEMENTS, len(regulators) / 10))
    # A target that is no regulator joins its own regression by a step of elimination.
    own_level = precision @ correlation
    unexplained = 1 + PENALTY - np.einsum("rg,rg->g", own_level, correlation)
    persistence = np.einsum("sg,sg->g", present, future)
    persistence -= np.einsum("rg,rg->g", on_regulators, correlation)
    persistence[regulators] = 0
    own_level *= persistence / unexplained
    on_regulators -= own_level
    on_regulators /= np.sqrt(precision.diagonal())[:, None]
    return trust * evened(standardised_coefficients(on_regulators, regulators))


def _stages(times: Floats) -> Offsets:
    """Consecutive stages of about equally many cells. Cells of one time share a stage."""
    _, distinct, counts = np.unique(times, return_inverse=True, return_counts=True)
    middles = (np.cumsum(counts) - counts / 2) / len(times)
    return np.unique((middles * STAGES).astype(int), return_inverse=True)[1][distinct]


def _following(sizes: Offsets) -> Floats:
    """For each stage, those that make up its future. The last stage is its own."""
    ends = np.cumsum(sizes)
    gaps = (ends - sizes - ends[:, None]) / ends[-1]
    following = (gaps >= 0) & (gaps < (STAGES_AHEAD - 0.5) / STAGES)
    following[-1, -1] = True
    return following.astype(float)
