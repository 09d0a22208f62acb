"""A user's function in place of the built-in preparation."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from grnbench.algorithms.plugins.sources import Function, Inputs
from grnbench.data.errors import UserError, examples
from grnbench.data.expression import Expression
from grnbench.io.frames import expression_frame, sample_frame
from grnbench.io.reader import Reader
from grnbench.numerics.seeds import DEFAULT_SEED


def prepared_by(function: Callable[..., Any], expression: Expression, reader: Reader) -> Expression:
    """It returns a data frame like the one that it was given. Genes that it drops become zero."""
    name = getattr(function, "__name__", "your function")
    inputs: Inputs = {
        "expression": lambda: expression_frame(expression),
        "samples": lambda: sample_frame(expression),
    }
    plugin = Function(function, {})
    plugin.check(list(inputs))
    with plugin(inputs, DEFAULT_SEED, reader.threads) as result:
        rows = pd.RangeIndex(expression.sample_count)
        if not (isinstance(result, pd.DataFrame) and result.index.sort_values().equals(rows)):
            raise UserError(
                f"The preparation {name!r} must return a data frame with the index that it was "
                "given, so that each sample keeps its row of the sample table."
            )
    if unknown := result.columns.difference(expression.genes).tolist():
        raise UserError(f"The preparation {name!r} returned unknown genes: {examples(unknown)}.")
    matrix = result.reindex(rows, columns=list(expression.genes), fill_value=0).to_numpy(float)
    if broken := [expression.genes[at] for at in np.flatnonzero(~np.isfinite(matrix).all(axis=0))]:
        raise UserError(
            f"The preparation {name!r} gave missing or infinite values for {examples(broken)}. "
            "Drop those genes, or fill them."
        )
    reader.note("preparation", f"by {name!r}")
    return replace(expression, matrix=np.ascontiguousarray(matrix))
