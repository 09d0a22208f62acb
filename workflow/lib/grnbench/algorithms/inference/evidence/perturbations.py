"""Evidence from knock-outs and over-expression: how each gene responds, against its controls."""

from typing import Any

import numpy as np

from grnbench.data.expression import Design
from grnbench.data.genes import Genes
from grnbench.numerics.arrays import Floats, Indices, Mask, Vectors
from grnbench.numerics.parallel import blocks
from grnbench.numerics.standardised import GENE_BLOCK, Standardised

_MAX_RESPONSE = 8.0
_PENALTY = 0.2
"""Experiments, conditions and perturbations are random effects, five times as variable as noise."""
_MIN_SPREAD = 0.1
"""In units of noise; without it, noise-free data would divide by zero."""
_MEDIAN_DEVIATION = 0.6745


def response_scores(
    data: Standardised, genes: Genes, regulators: Indices, design: Design
) -> tuple[Mask, Vectors]:
    """Which regulators were perturbed, and each regulator's responses, or else 0."""
    perturbed, z_scores = responses(data, genes, design)
    tested = np.isin(regulators, perturbed)
    scores = np.zeros((len(regulators), len(genes)), np.float32)
    scores[tested] = z_scores[np.searchsorted(perturbed, regulators[tested])]
    return tested, scores.clip(-_MAX_RESPONSE, _MAX_RESPONSE)


def responses(data: Standardised, genes: Genes, design: Design) -> tuple[Indices, Floats]:
    """The perturbed genes, and for each a z-score of every gene's response to having more of it.

    One mixed model holds all samples. So a perturbation is compared with controls of the same
    experiment, treatment and time where there are some and with the wider data otherwise,
    replicates are pooled, and a double knock-out's effect is divided between its genes.
    """
    from scipy import sparse
    from scipy.sparse.linalg import splu

    names, doses = _doses(design)
    position = {gene: index for index, gene in enumerate(genes)}
    measured = [index for index, name in enumerate(names) if name in position]
    perturbed = np.array([position[names[index]] for index in measured], dtype=np.int32)
    if not measured:
        return perturbed, np.empty((0, len(genes)))

    conditions = design.experiment, design.treatment, np.nan_to_num(design.time, nan=-np.inf)
    everyone = np.zeros(data.sample_count)
    levels = [_indicators(everyone), _indicators(design.experiment), _indicators(*conditions)]
    model = sparse.hstack([doses, *levels], format="csc")
    equations = splu((model.T @ model + _PENALTY * sparse.eye_array(model.shape[1])).tocsc())
    effects = np.empty((len(measured), len(genes)))
    for block in blocks(len(genes), GENE_BLOCK):
        totals = model.T @ data.only(block).tile()
        fitted = equations.solve(totals)
        noise = np.sqrt((1 - (totals * fitted).sum(axis=0)) / data.sample_count)
        effects[:, block] = fitted[measured] / noise
    # Most genes do not respond, so each perturbation's own median sets its scale.
    spreads = np.median(abs(effects), axis=1, keepdims=True) / _MEDIAN_DEVIATION
    return perturbed, effects / spreads.clip(min=_MIN_SPREAD)


def _doses(design: Design) -> tuple[list[str], Any]:
    """A column for each perturbed gene: −1 in the samples that lack it, 1 in those with more."""
    from scipy import sparse

    entries = [
        (sample, name, dose)
        for dose, lists in ((-1.0, design.deleted), (1.0, design.overexpressed))
        for sample, listed in enumerate(lists)
        for name in listed
    ]
    samples, listed_names, doses = list(zip(*entries, strict=True)) or [(), (), ()]
    names, columns = np.unique(listed_names, return_inverse=True)
    shape = len(design.deleted), len(names)
    return names.tolist(), sparse.csc_array((doses, (np.array(samples, int), columns)), shape)


def _indicators(*keys: Any) -> Any:
    """A column of 0 and 1 for each distinct combination of the keys."""
    from scipy import sparse

    levels = np.unique(np.column_stack(keys), axis=0, return_inverse=True)[1].ravel()
    return sparse.csc_array((np.ones(len(levels)), (np.arange(len(levels)), levels)))
