"""Each regulator with its targets: regulons as GMT, and a table of the regulators."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from grnbench.data.errors import counted, remarks
from grnbench.io.cells import Factor
from grnbench.io.edge_table import EdgeTable, in_group
from grnbench.io.writing import Column, output

BEST_TARGETS_NAMED = 5
COMPLETE = 0.9
"""The share of all pairs from which a list counts as a ranking that has not been cut."""


def write_gmt(edges: EdgeTable, path: Path | str) -> None:
    """A line for each regulon: its name, its regulator as the description, and its targets."""
    with output(path) as file:
        for group, regulator, regulon in _regulons(edges):
            cells = [in_group(regulator, group), f"tf={regulator}", *regulon["target"].cells()]
            file.write("\t".join(cells).encode() + b"\n")


def regulator_table(edges: EdgeTable) -> dict[str, Column]:
    """The regulators of each group by their number of targets, and then by their summed scores."""
    groups, regulators, regulons = list(zip(*_regulons(edges), strict=True)) or [(), (), ()]
    sizes = np.array([len(regulon) for regulon in regulons], int)
    totals = np.array([regulon["score"].sum() for regulon in regulons])
    columns: dict[str, Column] = {"regulator": Factor.of(regulators), "targets": sizes}
    for heading, sign in [("activated", 1), ("repressed", -1)] if "sign" in edges.columns else []:
        columns[heading] = np.array([np.sum(each["sign"] == sign) for each in regulons], int)
    best = (", ".join(each["target"].cells()[:BEST_TARGETS_NAMED]) for each in regulons)
    columns |= {"total_score": totals, "mean_score": totals / sizes}
    columns["best_targets"] = Factor.of(best)
    return columns | ({"group": Factor.of(groups)} if "group" in edges.columns else {})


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
    if edges.is_cut or not is_complete or scores.min() == scores.max():
        return edges
    count = min(len(edges.genes), len(edges) // 2)
    remarks.warning(
        f"The list{'' if group is None else f' of {group!r}'} ranks all pairs, so the regulons are "
        f"made of its best {counted(count, 'edge')}. Choose another cut with `--fdr` or `--top`."
    )
    return edges.keep(slice(count))
