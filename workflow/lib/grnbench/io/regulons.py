"""Each regulator with its targets: regulons as GMT, and a table of the regulators."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from grnbench.data.errors import counted, remarks
from grnbench.io.edge_table import EdgeTable, in_group
from grnbench.io.writing import output

if TYPE_CHECKING:
    import pandas as pd

BEST_TARGETS_NAMED = 5
COMPLETE = 0.9
"""The share of all pairs from which a list counts as a ranking that has not been cut."""


def write_gmt(edges: EdgeTable, path: Path | str) -> None:
    """A line for each regulon: its name, its regulator as the description, and its targets."""
    with output(path) as file:
        for group, regulator, regulon in _regulons(edges):
            cells = [in_group(regulator, group), f"tf={regulator}", *regulon["target"].cells()]
            file.write("\t".join(cells).encode() + b"\n")


def regulator_table(edges: EdgeTable) -> "pd.DataFrame":
    """The regulators of each group by their number of targets, and then by their summed scores."""
    import pandas as pd

    rows = [
        {
            "regulator": regulator,
            "targets": len(regulon),
            "activated": np.sum(regulon.numbers("sign") > 0),
            "repressed": np.sum(regulon.numbers("sign") < 0),
            "total_score": regulon["score"].sum(),
            "mean_score": regulon["score"].mean(),
            "best_targets": ", ".join(regulon["target"].cells()[:BEST_TARGETS_NAMED]),
            "group": group,
        }
        for group, regulator, regulon in _regulons(edges)
    ]
    signed = ["activated", "repressed"] if "sign" in edges.columns else []
    columns = ["regulator", "targets", *signed, "total_score", "mean_score", "best_targets"]
    return pd.DataFrame(rows, columns=columns + ["group"] * ("group" in edges.columns))


def _regulons(edges: EdgeTable) -> Iterator[tuple[str | None, str, EdgeTable]]:
    """Group by group, the largest first."""
    for group, table in edges.renamed().by_group():
        table = _cut_if_complete(table, group).without_zeros()
        codes = table["regulator"].codes
        sizes, totals = np.bincount(codes), np.bincount(codes, table["score"])
        members = np.split(np.argsort(codes, kind="stable"), np.cumsum(sizes))
        for gene in np.lexsort((-totals, -sizes))[: np.count_nonzero(sizes)]:
            yield group, table.genes[gene], table.keep(members[gene])


def _cut_if_complete(edges: EdgeTable, group: str | None) -> EdgeTable:
    """In a ranking of all pairs, every gene is a target of every regulator."""
    regulators, scores = len(np.unique(edges["regulator"].codes)), edges["score"]
    is_complete = regulators > 1 and len(edges) > COMPLETE * regulators * (len(edges.genes) - 1)
    if edges.top or not is_complete or scores.min() == scores.max():
        return edges
    count = min(len(edges.genes), len(edges) // 2)
    remarks.warning(
        f"The list{'' if group is None else f' of {group!r}'} ranks all pairs, so the regulons are "
        f"made of its best {counted(count, 'edge')}. Choose another cut with `--fdr` or `--top`."
    )
    return edges.keep(slice(count))
