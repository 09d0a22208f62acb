"""Edges as the tables that decoupler and pySCENIC take, and as a table of the regulators."""

from collections.abc import Callable
from functools import partial

import numpy as np

from grnbench.data.errors import UserError, counted, examples, remarks
from grnbench.io.cells import Factor
from grnbench.io.edge_table import EdgeTable, in_group
from grnbench.io.regulons import regulator_table
from grnbench.io.writing import Column


def decoupler_table(edges: EdgeTable, signed: bool = True) -> dict[str, Column]:
    """decoupler refuses a pair that comes twice, so a group's name goes into its sources'."""
    edges = edges.renamed().without_zeros()
    sources, weights = edges["regulator"], edges["score"]
    if "group" in edges.columns:
        groups = edges["group"]
        names = [in_group(gene, group) for group in groups.names for gene in sources.names]
        sources = Factor(names, groups.codes * len(sources.names) + sources.codes)
    if signed:
        weights = np.where(_signs(edges) < 0, -weights, weights)
    return {"source": sources, "target": edges["target"], "weight": weights}


def pyscenic_table(edges: EdgeTable) -> dict[str, Column]:
    if "group" in edges.columns:
        raise UserError(
            "pySCENIC takes one network at a time. Choose one with `--group`: "
            f"{examples(edges.columns['group'].names)}."
        )
    edges = edges.renamed().without_zeros()
    return {"TF": edges["regulator"], "target": edges["target"], "importance": edges["score"]}


def _signs(edges: EdgeTable) -> np.ndarray:
    signs = edges.numbers("sign")
    if len(edges) and not signs.any():
        raise UserError(
            "The edges have no signs, so decoupler would take repression for activation. Infer "
            "them with `--signs`, or choose `--format decoupler-unsigned` if all activate."
        )
    if unknown := int(np.sum(signs == 0)):
        remarks.warning(f"A positive weight goes to {counted(unknown, 'edge')} of unknown sign.")
    return signs


TABLES: dict[str, Callable[[EdgeTable], dict[str, Column]]] = {
    "decoupler": decoupler_table,
    "decoupler-unsigned": partial(decoupler_table, signed=False),
    "pyscenic": pyscenic_table,
    "regulators": regulator_table,
}
