"""What the built-in methods use of a sample table: batches, treatments, times, knock-outs."""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from grnbench.data.errors import counted
from grnbench.data.expression import Design, SampleTable
from grnbench.data.genes import Genes, in_name_order
from grnbench.io.headings import FLAGS
from grnbench.io.names import unmatched_names
from grnbench.io.reader import Reader
from grnbench.numerics.arrays import Floats, Indices

DESIGN_ROLES = ("experiment", "treatment", "deleted", "overexpressed", "time", "replicate")


def design_of(
    samples: SampleTable, roles: Mapping[str, str], genes: Genes, reader: Reader
) -> Design | None:
    """`roles` has the role of each column that has one."""
    columns = {role: [samples[at] for at in roles if roles[at] == role] for role in DESIGN_ROLES}
    for role in ("deleted", "overexpressed"):
        columns[role] = [_as_names(at, samples[at], genes) for at in roles if roles[at] == role]
    if not any(columns.values()):
        return None
    count = len(next(iter(samples.values())))

    def cells(role: str) -> list[tuple[str, ...]]:
        return list(zip(*map(as_texts, columns[role]), strict=True)) or [()] * count

    deleted, overexpressed = (_gene_lists(cells(role)) for role in ("deleted", "overexpressed"))
    perturbed = in_name_order(gene for listed in deleted + overexpressed for gene in listed)
    if absent := unmatched_names(perturbed, genes, "The sample table", reader):
        reader.warn("left out", "The sample table: perturbed genes that are not measured", absent)
    time = next(iter(columns["time"]), np.full(count, np.nan))
    codes = {role: _codes(cells(role)) for role in ("experiment", "treatment", "replicate")}
    experiments = counted(len({*codes["experiment"]}), "experiment")
    changed = counted(len(perturbed), "deleted or overexpressed gene")
    reader.note("sample table", f"{experiments}, {changed}")
    return Design(**codes, time=time, deleted=deleted, overexpressed=overexpressed)


def time_series(names: list[str], previous: list[str], steps: Floats) -> dict[str, np.ndarray]:
    """Columns from the Inferelator's links to the sample before. Each branch is a series."""
    row_of, later = {name: row for row, name in enumerate(names)}, defaultdict(list)
    for row, name in enumerate(previous):
        later[row_of.get(name)].append(row)
    time, series = np.full((2, len(names)), np.nan)
    waiting: list[tuple[int, float, float]] = [(row, row, 0) for row in later[None] if later[row]]
    while waiting:
        row, series[row], time[row] = waiting.pop()
        waiting += [
            (each, each if branch else series[row], time[row] + steps[each])
            for branch, each in enumerate(later[row])
        ]
    return {"time": time, "replicate": series}


def as_texts(cells: np.ndarray) -> list[str]:
    if cells.dtype.kind != "f":
        return cells.tolist()
    return ["" if np.isnan(cell) else f"{cell:.15g}" for cell in cells]


def _as_names(heading: str, cells: np.ndarray, genes: Genes) -> np.ndarray:
    """A column of yes and no under a gene's name marks the samples in which it was perturbed."""
    flags = [FLAGS.get(cell.lower() or "no") for cell in as_texts(cells)]
    is_flagged = None not in flags and heading in genes
    return np.where(np.array(flags) == 1, heading, "") if is_flagged else cells


def _codes(cells: list[tuple[str, ...]]) -> Indices:
    """Equal numbers for equal cells, in their natural order, and 0 where all are empty."""
    distinct = sorted(
        {row for row in cells if any(row)}, key=lambda row: [(len(c), c) for c in row]
    )
    code = {row: index for index, row in enumerate(distinct, 1)}
    return np.array([code.get(row, 0) for row in cells], dtype=np.int32)


def _gene_lists(cells: list[tuple[str, ...]]) -> tuple[Genes, ...]:
    split = (re.split("[,;]", ",".join(row)) for row in cells)
    return tuple(in_name_order(filter(None, map(str.strip, names))) for names in split)
