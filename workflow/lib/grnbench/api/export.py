"""An edge list in the forms that other tools take."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, Unpack, get_args

import numpy as np

from grnbench.api.confidence import check_fdr
from grnbench.api.defaults import ExportFormat
from grnbench.api.outputs import check_output
from grnbench.api.returned import EdgeList, public
from grnbench.api.runner import check_count
from grnbench.data.errors import UserError, counted, examples, remarks
from grnbench.io.edge_table import EdgeTable
from grnbench.io.frames import column_frame
from grnbench.io.gene_names import read_gene_names
from grnbench.io.handover import TABLES
from grnbench.io.networks import read_edge_table
from grnbench.io.options import NetworkReading
from grnbench.io.reader import Reader
from grnbench.io.sources import Source, name_of
from grnbench.io.writing import NETWORK_FORMATS, Column, check_format, write_table
from grnbench.numerics.parallel import available_threads

SIGNS = {"activation": 1, "repression": -1}


class ToolTable(NamedTuple):
    columns: Mapping[str, Column]

    def to_python(self) -> Any:
        return column_frame(self.columns)

    def write(self, path: Path) -> None:
        write_table(path, list(self.columns), list(self.columns.values()))


@public
def export(
    edges: Source,
    output: str | Path | None = None,
    *,
    format: ExportFormat = "edges",
    group: str | None = None,
    fdr: float | None = None,
    stability: float | None = None,
    sign: Literal["activation", "repression"] | None = None,
    per_regulator: int | None = None,
    top: int | None = None,
    names: Source | None = None,
    lone_genes: bool = True,
    **reading: Unpack[NetworkReading],
) -> EdgeList | ToolTable:
    """Choose among the edges of a list, and put them in a form that another tool takes.

    Args:
        edges: An edge list, an adjacency matrix or a graph.
        output: A file to write. For `edges`, its ending may also ask for regulons (`.gmt`), a
            graph (`.graphml`, `.sif`) or a picture (`.png`, `.svg`, `.pdf`).
        format: `edges`; `decoupler` or `decoupler-unsigned` for its `source`, `target` and
            `weight`; `pyscenic` for its adjacencies; or `regulators` for a table of them.
        group: Only this group's edges.
        fdr: Only the edges up to this false discovery rate.
        stability: Only the edges of at least this stability.
        sign: Only the edges of `activation`, or of `repression`.
        per_regulator: Only so many of each regulator's best edges.
        top: Only so many of the best edges, in each group.
        names: A table of the genes' identifiers and their names.
        lone_genes: Whether a graph keeps the genes that have no edge.
        **reading: How the files are read, as for `check`.

    Returns:
        (pandas.DataFrame): The chosen edges, or the table of that `format`.
    """
    _check_choice("format", format, get_args(ExportFormat))
    _check_choice("sign", sign, (*SIGNS,))
    check_count("top", top)
    check_count("per_regulator", per_regulator)
    check_fdr(fdr)
    if stability is not None and not 0 <= stability <= 1:
        raise UserError(f"`stability` must lie between 0 and 1, not {stability}.")
    if output:
        check_format(output := Path(output).expanduser(), NETWORK_FORMATS * (format == "edges"))
        check_output(output, [edges, names])

    threads, what = available_threads(), name_of(edges, "edges")
    with Reader(threads, **reading) as reader:
        table = read_edge_table(edges, reader, None if group is None else str(group))
        if names is not None:
            table = replace(table, names=read_gene_names(names, table.genes, reader))
    listed = len(table)
    if fdr is not None:
        table = table.keep(_column(table, "fdr", "--confidence", what) <= fdr)
    if stability is not None:
        table = table.keep(_column(table, "stability", "--confidence", what) >= stability)
    if sign:
        table = table.keep(_column(table, "sign", "--signs", what) == SIGNS[sign])
    if per_regulator:
        table = table.best(per_regulator, of_each="regulator")
    if top:
        table = table.best(top)
    if len(table) < listed:
        remarks.info(f"Kept {len(table):,} of {counted(listed, 'edge')}.")
    if not lone_genes:
        table = table.without_lone_genes()

    result = EdgeList(table, threads) if format == "edges" else ToolTable(TABLES[format](table))
    if output:
        result.write(output)
    return result


def _check_choice(name: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise UserError(f"`{name}` must be one of {examples(choices)}, not {value!r}.")


def _column(table: EdgeTable, heading: str, option: str, what: str) -> np.ndarray:
    if len(table) and heading not in table.columns:
        raise UserError(f"{what} has no column `{heading}`. Infer the network with `{option}`.")
    return table.numbers(heading)
