"""The samples by their value in one column of the sample table, such as a cell type."""

import numpy as np

from grnbench.data.errors import UserError, counted, examples
from grnbench.data.expression import SampleTable
from grnbench.io.design import as_texts
from grnbench.io.reader import NAMES_LISTED, Reader
from grnbench.io.samples import NAME_COLUMN
from grnbench.numerics.arrays import Indices

FEWEST_BY_DEFAULT, FEWEST = 10, 3


def sample_groups(
    samples: SampleTable, column: str, min_size: int | None, reader: Reader
) -> dict[str, Indices]:
    """Each group's rows, in the order of the values. Those below `min_size` are left out."""
    if column not in samples:
        others = [name for name in samples if name != NAME_COLUMN]
        has = f"It has {examples(others, NAMES_LISTED)}" if others else "Give one with `--samples`"
        raise UserError(f"`--group-by`: the sample table has no column {column!r}. {has}.")
    values, codes = np.unique(samples[column], return_inverse=True)
    groups = {
        name: np.flatnonzero(codes == code).astype(np.int32)
        for code, name in enumerate(as_texts(values))
    }
    if broken := [name for name in groups if not name.replace("\xa0", " ").isprintable()]:
        raise UserError(f"{column!r} has a control character in {examples(broken)}. Remove it.")
    if (blank := groups.pop("", None)) is not None:
        _leave_out_blanks(blank, samples, column, reader)

    fewest = max(min_size or FEWEST_BY_DEFAULT, FEWEST)
    small = [f"{name} ({len(rows)})" for name, rows in groups.items() if len(rows) < fewest]
    if len(small) == len(groups):
        largest = max(map(len, groups.values()), default=0)
        raise UserError(
            f"No value of {column!r} has {fewest} samples: the commonest has {largest}. Group by "
            f"another column, or lower `--min-group-size`."
        )
    if small and not min_size:
        raise UserError(
            f"{column!r} has {counted(len(small), 'group')} of fewer than {fewest} samples, too "
            f"few for a network: {examples(small)}. Merge them with others, or leave them out "
            f"with `--min-group-size {fewest}`."
        )
    if small:
        reader.warn("left out", f"Left out the groups of fewer than {fewest} samples", small)
    return {name: rows for name, rows in groups.items() if len(rows) >= fewest}


def _leave_out_blanks(rows: Indices, samples: SampleTable, column: str, reader: Reader) -> None:
    names = as_texts(samples[NAME_COLUMN][rows]) if NAME_COLUMN in samples else rows + 1
    lacking = f"{counted(len(rows), 'sample')} without a value of {column!r}"
    if reader.options.get("missing") != "drop-samples":
        raise UserError(
            f"`--group-by` finds {lacking}: {examples(names)}. A blank, NA or None is no value. "
            "Give them one, such as `other`, or leave them out with `--missing drop-samples`."
        )
    reader.warn("left out", f"Left out {lacking}", list(names))
