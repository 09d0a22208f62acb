"""The preparation that all methods share, chosen from the values alone."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, TypeAlias

import numpy as np

from grnbench.algorithms.preprocessing import matrices
from grnbench.algorithms.preprocessing.depth import MIN_GENES, depths_of
from grnbench.data.errors import UserError, counted, examples
from grnbench.data.expression import Expression
from grnbench.io.options import Normalise
from grnbench.io.reader import Reader
from grnbench.numerics.arrays import Mask

Scale: TypeAlias = Literal["counts", "linear", "other"]
BUILT_IN = (None, "auto", "counts", "none")

_MAX_STATE = 2
"""Whole numbers up to this are states, such as genotypes."""
_MAX_LOGARITHM = 50
_SKEW = 1.5
"""Levels that span orders of magnitude have a mean well above their median."""
_HANDFUL, _HANDFUL_SHARE = 10, 0.2
_FOUND = {"counts": "The values are counts", "linear": "The values span orders of magnitude"}


def prepare(
    expression: Expression, normalise: Normalise = None, reader: Reader | None = None
) -> Expression:
    """The same genes and samples, ready for a method. The reader is told what was done."""
    reader = reader or Reader()
    if normalise == "none":
        reader.note("preparation", "none, as asked")
        return expression
    if normalise not in BUILT_IN:
        from grnbench.algorithms.preprocessing.own import prepared_by

        return prepared_by(_own_function(normalise), expression, reader)
    scale = "counts" if normalise == "counts" else scale_of(expression.matrix)
    rare = _rarely_seen(expression)
    if scale == "other":
        reader.note("preparation", "the values are used as they are, being no raw counts")
    else:
        expression = _normalised(expression, _FOUND[scale], reader)
    if not rare.any():
        return expression
    text = (
        f"Set {counted(int(rare.sum()), 'gene')} to zero, being detected in fewer than "
        f"{_fewest_samples(expression)} samples"
    )
    reader.warn("preparation", text, [expression.genes[gene] for gene in np.flatnonzero(rare)])
    return replace(expression, matrix=matrices.without_genes(expression.matrix, rare))


def check_normalise(normalise: Normalise) -> None:
    if normalise not in BUILT_IN:
        _own_function(normalise)


def _own_function(normalise: Any) -> Callable[..., Any]:
    """The user's function that `normalise` is or names."""
    if callable(normalise):
        return normalise
    if not (isinstance(normalise, str) and {*normalise} & {*":."}):
        raise UserError(
            f"`normalise` must be one of {examples(BUILT_IN[1:])}, or your own function as "
            f"file.py:function, not {normalise!r}."
        )
    from grnbench.algorithms.plugins.loading import load_object

    return load_object(normalise)


def scale_of(matrix: Any) -> Scale:
    """`linear` is for estimated counts, TPM and intensities, and `other` mostly for logarithms."""
    values = matrices.stored(matrix)
    if not values.size or values.min() < 0 or values.max() <= _MAX_STATE:
        return "other"
    if matrices.are_whole(values):
        return "counts"
    if values.max() <= _MAX_LOGARITHM:
        return "other"
    # More than half lie below a level just if the median does, and counting needs no copy.
    detected = np.count_nonzero(values)
    low = np.count_nonzero(values < values.sum() / detected / _SKEW) - (values.size - detected)
    return "linear" if 2 * low > detected else "other"


def _normalised(expression: Expression, found: str, reader: Reader) -> Expression:
    if matrices.stored(expression.matrix).min(initial=0) < 0:
        raise UserError(
            "`--normalise counts` needs values of 0 or more, but some are negative. Choose the "
            "`--layer` that holds the counts, or `--normalise auto`."
        )
    depths, measure = depths_of(expression.matrix)
    if depths is None:
        factors = np.ones(expression.sample_count)
        done = f"Took log(1 + x), but fewer than {MIN_GENES} genes tell no depth to correct"
    else:
        median = np.median(depths[depths > 0])
        factors = np.divide(median, depths, out=np.zeros_like(depths), where=depths > 0)
        done = f"Scaled each sample to the median depth, {median:,.0f}, by {measure}"
        done += ", and took log(1 + x)"
    reader.warn("preparation", f"{found}. {done}. `--normalise none` turns this off")
    matrix = matrices.scaled_logarithms(expression.matrix, factors)
    return replace(expression, matrix=matrix, depths=depths)


def _fewest_samples(expression: Expression) -> int:
    return min(_HANDFUL, int(_HANDFUL_SHARE * expression.sample_count))


def _rarely_seen(expression: Expression) -> Mask:
    """Two such genes that share a cell by chance would correlate more than any true pair."""
    seen = matrices.detections(expression.matrix)
    return (seen > 0) & (seen < _fewest_samples(expression))
