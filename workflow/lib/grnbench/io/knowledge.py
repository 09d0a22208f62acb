"""What a structure learner is told beside the observations: arcs, and interventions."""

import re
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from grnbench.data.errors import UserError, examples
from grnbench.data.genes import Genes, positions
from grnbench.data.table import DiscreteTable
from grnbench.io.cells import Factor, is_gap
from grnbench.io.headings import NO_INTERVENTION, word
from grnbench.io.networks import read_edges
from grnbench.io.reader import Reader
from grnbench.io.sources import Source, as_path
from grnbench.numerics.arrays import Mask


def with_arcs(
    table: DiscreteTable, forbid: Source | None, require: Source | None, reader: Reader
) -> DiscreteTable:
    """The table with the arcs of both lists, if some network can satisfy them."""
    forbidden = _read_arcs(forbid, "forbid", table.variables, reader)
    required = _read_arcs(require, "require", table.variables, reader)
    table = replace(table, forbidden=forbidden, required=required)
    if required is not None:
        _check_required(table, required)
    return table


def intervened_samples(column: str, cells: Factor, variables: Genes) -> Mask:
    """A row per variable, marking the samples whose cell names it."""
    marks, known = np.zeros((len(variables), len(cells.names)), dtype=bool), set(variables)
    unknown = set()
    for code in np.unique(cells.codes):
        cell = cells.names[code]
        names = {cell} if cell in known else {name.strip() for name in re.split("[,;+|]", cell)}
        marks[positions(names & known, variables), code] = True
        unknown |= {n for n in names - known if not (is_gap(n) or word(n) in NO_INTERVENTION)}
    if unknown:
        raise UserError(
            f"The interventions in column {column!r} name {examples(sorted(unknown))}, and the "
            f"variables are {examples(variables)}. Write the names of the variables that were set, "
            "with commas between several, and leave the cell empty where none of them was."
        )
    return marks[:, cells.codes]


def _read_arcs(source: Source | None, option: str, variables: Genes, reader: Reader) -> Mask | None:
    """A row per child and a column per parent. A pair that is listed with 0 is no arc."""
    if source is None:
        return None
    listed = read_edges(source, reader, genes=variables)
    name = as_path(source) or f"`{option}`"
    if unknown := sorted({*listed.genes} - {*variables}):
        if not reader.options.get("unmatched"):
            raise UserError(
                f"{name} names {examples(unknown)}, and the variables are {examples(variables)}. "
                "Correct them, or leave their arcs out with `--unmatched drop`."
            )
        reader.warn("left out", f"{name}: left out the arcs of unknown variables", unknown)
    listed, arcs = listed.on_genes(variables), np.zeros((len(variables),) * 2, dtype=bool)
    arcs[listed.targets, listed.sources] = listed.scores > 0
    return arcs


def _check_required(table: DiscreteTable, required: Mask) -> None:
    names, (children, parents) = table.variables, np.nonzero(required)
    is_constant = table.codes.max(axis=1) == 0
    conflicts = {
        "are also forbidden": table.forbidden is not None and table.forbidden[children, parents],
        "start at no regulator": ~np.isin(parents, table.regulators),
        "have a constant variable at one end": is_constant[parents] | is_constant[children],
    }
    for conflict, marked in conflicts.items():
        if arcs := [
            f"{names[parents[at]]} → {names[children[at]]}" for at in np.flatnonzero(marked)
        ]:
            raise UserError(f"The required arcs {examples(arcs)} {conflict}. Remove them.")
    try:
        TopologicalSorter({child: parents[children == child] for child in {*children}}).prepare()
    except CycleError as error:
        raise UserError(
            f"The required arcs have the cycle {' → '.join(names[at] for at in error.args[1])}, "
            "and a Bayesian network has none. Remove one of them."
        ) from None
