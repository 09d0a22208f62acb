"""Networks and references as files: tables, SIF, GraphML and GMT."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from grnbench.data.errors import UserError
from grnbench.data.network import Network
from grnbench.io.cells import Factor
from grnbench.io.edge_table import EdgeTable, in_group
from grnbench.io.files import ending
from grnbench.io.frames import to_graph
from grnbench.io.regulons import write_gmt
from grnbench.io.writing import field, lines, output, write_table
from grnbench.numerics.arrays import Labels


def write_edges(
    network: Network, path: Path | str, *, top: int | None = None, threads: int = 1
) -> None:
    """Write the best `top` edges, or all, in the format that the path's ending names."""
    write_edge_table(EdgeTable.of(network, top, threads), path, threads)


def write_edge_table(edges: EdgeTable, path: Path | str, threads: int = 1) -> None:
    writers = {".graphml": _write_graphml, ".sif": _write_sif, ".gmt": write_gmt}
    if ending(path) in writers:
        writers[ending(path)](edges, path)
        return
    columns = dict(edges.with_name_columns().columns)
    if "sign" in columns:
        columns["sign"] = _signs_as(["-", "?", "+"], columns["sign"])
    for heading, column in columns.items():
        if isinstance(column, np.ndarray) and column.dtype == bool:
            columns[heading] = Factor(["false", "true"], column.astype(np.int32))
    write_table(path, list(columns), list(columns.values()), edges.rows, threads)


def write_reference(labelled: Network, path: Path | str) -> None:
    """Write `regulator`, `target` and `label`, edges first, and `sign` if the network has signs."""
    edges = EdgeTable.of(labelled)
    if ending(path) not in (".sif", ".graphml"):
        columns = {"label" if key == "score" else key: each for key, each in edges.columns.items()}
        edges = replace(edges, columns=columns | {"label": labelled.scores.astype(np.int8)})
    elif not labelled.scores.all():
        raise UserError(f"Cannot write {path}: only a table can hold pairs labelled 0. Use .tsv.")
    write_edge_table(edges, path)


def _signs_as(words: list[str], signs: Labels) -> Factor:
    return Factor(words, np.add(signs, 1, dtype=np.int32))


def _write_graphml(edges: EdgeTable, path: Path | str) -> None:
    import networkx as nx

    with output(path) as file:
        nx.write_graphml(to_graph(edges), file, named_key_ids=True)


def _write_sif(edges: EdgeTable, path: Path | str) -> None:
    """SIF has no scores, so a pair that scores 0 is not written. A gene without edges is."""
    edges = edges.renamed().without_zeros()
    with output(path) as file:
        for group, table in edges.by_group():
            words = [in_group(word, group) for word in ("represses", "regulates", "activates")]
            columns = [table["regulator"], _signs_as(words, table.numbers("sign")), table["target"]]
            file.writelines(lines(columns, np.arange(len(table)), "\t"))
        # The tab keeps a name with spaces in one piece.
        for gene in np.flatnonzero(~edges.is_connected):
            file.write(field(edges.genes[gene], "\t").encode() + b"\t\n")
