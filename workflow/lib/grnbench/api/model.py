"""What `predict` saves: a fitted predictor, with enough of its data to recognise that again."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from grnbench.algorithms.prediction.fitted import fitted_genes, on_regulators
from grnbench.algorithms.prediction.saved import load_predictor
from grnbench.algorithms.preprocessing.prepare import BUILT_IN, scale_of
from grnbench.algorithms.registry import Predictor
from grnbench.data.errors import UserError, examples, remarks
from grnbench.data.expression import Expression
from grnbench.data.genes import ABSENT, Genes, positions
from grnbench.data.reference import Reference
from grnbench.data.storable import storable
from grnbench.evaluation.calibration import Calibration
from grnbench.evaluation.folds import Split
from grnbench.io.options import Normalise
from grnbench.numerics.arrays import Floats, Indices, Pairs
from grnbench.numerics.parallel import one_blas_thread
from grnbench.numerics.standardised import Standardised, correlations

_OWN = "own"
PROBES = 32
TOLERANCE = 0.02
"""Correlations may move this much, as they do when a table is saved with fewer digits."""


@storable("model")
@dataclass(frozen=True, eq=False)
class Model:
    predictor: Predictor
    regulators: Genes
    sample_count: int
    probes: Genes
    probe_correlations: Floats
    """These identify the samples, whatever their order and unit."""
    sample_order: Floats | None = None
    """A number for each sample, if the predictor holds a sample table in their order."""

    normalise: str = "none"
    """The preparation, with `auto`'s finding of counts settled. Version 0.1.0 had none."""
    known: Reference | None = None
    """The labels that it learnt from. Version 0.1.0 kept them only within `stacked`."""
    calibrations: Mapping[Split, Calibration] | None = None

    @classmethod
    def of(
        cls, predictor: Predictor, expression: Expression, normalise: Normalise, known: Reference
    ) -> Self:
        """`expression` is as it was read."""
        genes = expression.genes
        probes = np.unique(np.linspace(0, len(genes) - 1, PROBES).astype(np.int32))
        bare = replace(expression, design=None, samples={})
        return cls(
            predictor,
            tuple(genes[gene] for gene in expression.regulators),
            expression.sample_count,
            tuple(genes[gene] for gene in probes),
            _correlations(expression, probes),
            _sample_marks(expression, probes) if _lends_facts(predictor, bare) else None,
            _settled(normalise, expression),
            known,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        if not isinstance(model := load_predictor(path), cls):
            raise UserError(f"{path} was not saved by `predict`. Fit it again with `--save-model`.")
        return model

    def check_samples(self, expression: Expression, what: str) -> None:
        found = positions(self.probes, expression.genes)
        kept = found != ABSENT
        expected = self.probe_correlations[np.ix_(kept, kept)]
        if expression.sample_count != self.sample_count or not np.allclose(
            _correlations(expression, found[kept]), expected, rtol=0, atol=TOLERANCE
        ):
            raise UserError(
                f"{what} does not hold the {self.sample_count:,} samples that the model was fitted "
                "on, or their values have changed. A model takes new genes, but for other samples "
                "it must be fitted again with `--known`."
            )
        if self.sample_order is None or not (
            kept.all() and _lends_facts(self.predictor, expression)
        ):
            return
        if not np.allclose(_sample_marks(expression, found), self.sample_order, atol=5 * TOLERANCE):
            raise UserError(
                f"{what} has its samples in another order than the sample table that the model "
                "was fitted with. Give that table again, with `--samples`."
            )

    def preparation(self, asked: Normalise, expression: Expression) -> Normalise:
        """What prepares this table as the one that the predictor was fitted on."""
        if self.normalise == _OWN:
            if asked in BUILT_IN:
                raise UserError(
                    "The model was fitted after your own preparation, and a saved model holds no "
                    "code. Name that function again with `--normalise`."
                )
            return asked
        if asked not in (None, "auto", self.normalise):
            raise UserError(
                f"The model was fitted with `--normalise {self.normalise}`, and prepares its data "
                "in that way. Leave `--normalise` out, or fit it again with `--known`."
            )
        now_counts = self.normalise == "auto" and _settled("auto", expression) == "counts"
        return "none" if now_counts else self.normalise

    def known_among(self, expression: Expression) -> Reference:
        """Its labels, with a column for each of these genes."""
        if not (known := self.known or getattr(self.predictor, "training", None)):
            raise UserError(
                "This model does not hold its known edges. Fit and save it again with `--known`."
            )
        regulators = fitted_genes(known.genes, expression)[known.sources]
        aligned = on_regulators(known, replace(expression, regulators=regulators))
        signed = known.signed_edges and known.signed_edges.on_genes(expression.genes)
        return replace(aligned, signed_edges=signed)

    def predict(self, expression: Expression, pairs: Pairs, *, threads: int = 1) -> Floats:
        sources = {expression.genes[gene] for gene in np.flatnonzero(np.bincount(pairs.sources))}
        if strangers := sorted(sources.difference(self.regulators)):
            remarks.warning(
                f"The predictor was not fitted with {examples(strangers)} among its regulators, "
                "so a low score of theirs is no evidence against an edge."
            )
        return self.predictor.predict(expression, pairs, threads=threads)


def _settled(normalise: Normalise, expression: Expression) -> str:
    if normalise in (None, "auto"):
        return "auto" if scale_of(expression.matrix) == "other" else "counts"
    return str(normalise) if normalise in BUILT_IN else _OWN


def _lends_facts(predictor: Predictor, expression: Expression) -> bool:
    """Whether the predictor would use facts about the samples that only it holds."""
    lends_design = getattr(predictor, "design", None) and not expression.design
    return bool(lends_design or getattr(predictor, "pseudotimes", {}).keys() - expression.samples)


def _sample_marks(expression: Expression, genes: Indices) -> Floats:
    values = replace(expression, matrix=expression.matrix[:, genes]).values
    centred = values - values.mean(axis=0)
    return (centred / (centred.std(axis=0) + (np.ptp(values, axis=0) == 0))).mean(axis=1)


def _correlations(expression: Expression, genes: Indices) -> Floats:
    profiles = Standardised.of(expression.matrix[:, genes])
    with one_blas_thread():
        return correlations(profiles, profiles)
