"""What `learn` is given, as states: a table of observations, or expression data."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from grnbench.algorithms.preprocessing.depth import MIN_GENES
from grnbench.algorithms.preprocessing.prepare import scale_of
from grnbench.algorithms.structure.discretise import is_measurement, to_table
from grnbench.api.confidence import strata_of
from grnbench.api.runner import Runner
from grnbench.data.errors import UserError, examples
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.io.cells import Factor, are_numbers, count_up
from grnbench.io.dataset import read_dataset
from grnbench.io.design import as_texts
from grnbench.io.expression import is_single_cell
from grnbench.io.headings import heads_names
from grnbench.io.knowledge import intervened_samples
from grnbench.io.observations import Variable, read_observations
from grnbench.io.regulators import read_regulators
from grnbench.io.sources import Source, open_table
from grnbench.io.table import Table
from grnbench.numerics.arrays import Indices


class Observed(NamedTuple):
    table: DiscreteTable
    columns: list[Variable]
    """The values that its states stand for."""
    expression: tuple[Expression, Expression] | None
    """As measured and as prepared, if the values may be expression."""

    @property
    def strata(self) -> Indices:
        """The batches and depths that resampling keeps."""
        no_strata = np.zeros(self.table.sample_count, np.int32)
        return strata_of(*self.expression) if self.expression else no_strata


def read_observed(
    source: Source,
    runner: Runner[Network],
    regulators: Source | None,
    samples: Source | None,
    interventions: str | None,
    levels: int,
) -> Observed:
    reader, cells = runner.reader, None
    if not is_single_cell(source):
        source = open_table(source, "observations", reader)  # once, since it may be a pipe
    is_expression = any(map(reader.options.get, ("genes_in", "duplicates", "layer")))
    is_expression = is_expression or is_single_cell(source) or _has_named_rows(source)
    # The reader of expression would take a column of interventions for the samples' names.
    has_column = isinstance(source, Table) and interventions in source.head[0]
    has_column &= reader.options.get("genes_in") != "rows"
    if samples is not None or (is_expression and not has_column):
        measured = read_dataset(source, reader, regulators=regulators, samples=samples).expression
        observed = _of_expression(measured, runner.prepared(measured), levels)
        if interventions is not None:
            cells = _sample_column(measured, interventions)
    else:
        source.has_labels |= _has_named_rows(source)
        columns = read_observations(source, reader, interventions)
        if interventions is not None:
            *columns, last = columns
            cells = Factor(list(last.words), last.values)
        observed = _of_columns(columns, runner, levels, is_expression)
        if regulators is not None:
            parents = read_regulators(regulators, reader).among(observed.table.variables, reader)
            observed = observed._replace(table=replace(observed.table, regulators=parents))
    if cells is None:
        return observed
    intervened = intervened_samples(str(interventions), cells, observed.table.variables)
    return observed._replace(table=replace(observed.table, intervened=intervened))


def _of_expression(measured: Expression, prepared: Expression, levels: int) -> Observed:
    no_gaps = np.zeros(prepared.sample_count, dtype=bool)
    columns = [
        Variable(*each, no_gaps) for each in zip(prepared.genes, prepared.values.T, strict=True)
    ]
    table = replace(to_table(columns, levels), regulators=prepared.regulators)
    return Observed(table, columns, (measured, prepared))


def _of_columns(
    columns: list[Variable], runner: Runner[Network], levels: int, is_expression: bool
) -> Observed:
    """Columns may have any units, so unless asked, only many columns of counts are prepared."""
    normalise = runner.reader.options.get("normalise")
    are_numeric = not any(column.words or column.gaps.any() for column in columns)
    measurements = are_numeric and sum(is_measurement(column, levels) for column in columns)
    if normalise not in (None, "auto", "none"):
        if not measurements:
            raise UserError("`normalise` is for expression, not for states or gaps. Leave it out.")
        is_expression = True
    if not (measurements and (is_expression or len(columns) >= MIN_GENES)):
        return Observed(to_table(columns, levels), columns, None)
    names, values = [c.name for c in columns], np.column_stack([c.values for c in columns])
    measured = Expression.from_columns(names, values)
    is_expression |= 2 * measurements > len(columns) and scale_of(values) == "counts"
    return _of_expression(
        measured, runner.prepared(measured) if is_expression else measured, levels
    )


def _sample_column(expression: Expression, heading: str) -> Factor:
    if heading not in expression.samples:
        raise UserError(
            f"There is no column {heading!r} of interventions. The sample table (`--samples`, or "
            f"AnnData's obs) has {examples(expression.samples) or 'no columns'}."
        )
    return Factor.of(as_texts(expression.samples[heading]))


def _has_named_rows(table: Table) -> bool:
    """Whether it is a block of numbers whose rows have names, which could be those of genes."""
    header, *rows = table.head
    labels = [row[0] for row in rows]
    if table.genes_in or len(rows) < 2 or not heads_names(header[0]):
        return bool(table.genes_in)
    if table.has_labels and not header[0] and all(map(str.isdecimal, labels)):
        return False  # a data frame that has lost some of its rows
    numeric = all(are_numbers(row[1:]) for row in rows[:2])
    return numeric and 2 * len(set(labels)) > len(labels) and not count_up(labels)
