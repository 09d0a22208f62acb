"""Applying a fitted model to expression data that may have gained genes."""

from dataclasses import replace

import numpy as np

from grnbench.data.errors import UserError, examples
from grnbench.data.expression import Design, Expression, SampleTable
from grnbench.data.genes import ABSENT, Genes, positions
from grnbench.data.reference import UNKNOWN, Reference
from grnbench.numerics.arrays import Indices


def fitted_genes(genes: Genes, expression: Expression) -> Indices:
    """Where the genes that a model was fitted on stand now."""
    found = positions(genes, expression.genes)
    if missing := [gene for gene, at in zip(genes, found, strict=True) if at == ABSENT]:
        raise UserError(
            f"The model was fitted on genes that the expression data lacks: {examples(missing)}. "
            "Add them, or fit it again."
        )
    return found


def as_fitted(
    expression: Expression, regulators: Indices, design: Design | None, samples: SampleTable
) -> Expression:
    """With these regulators and facts too, where it lacks them; the same object if it has all."""
    regulators = np.union1d(expression.regulators, regulators).astype(np.int32)
    design, samples = expression.design or design, {**samples, **expression.samples}
    sizes = len(regulators), len(samples)
    if design is expression.design and sizes == (
        len(expression.regulators),
        len(expression.samples),
    ):
        return expression
    return replace(expression, regulators=regulators, design=design, samples=samples)


def on_regulators(reference: Reference, expression: Expression) -> Reference:
    """The same labels with a row for every regulator and a column for every gene."""
    genes = fitted_genes(reference.genes, expression)
    labels = np.full((len(expression.regulators), len(expression.genes)), UNKNOWN, dtype=np.int8)
    rows = np.searchsorted(expression.regulators, genes[reference.sources])
    labels[np.ix_(rows, genes)] = reference.labels
    return Reference(expression.genes, expression.regulators, labels)
