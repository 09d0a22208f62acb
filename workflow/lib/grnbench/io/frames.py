"""Results as pandas tables and networkx graphs."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from grnbench.data.expression import Expression
from grnbench.data.genes import Genes
from grnbench.data.network import Network
from grnbench.io.cells import Factor
from grnbench.io.edge_table import EDGE_COLUMNS, EdgeTable
from grnbench.io.writing import Column
from grnbench.numerics.arrays import Vectors

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


def edge_frame(network: Network, top: int | None = None) -> "pd.DataFrame":
    """The columns `regulator`, `target` and `score`, best first; and `sign` (1, −1, 0) if known."""
    return table_frame(EdgeTable.of(network, top))


def table_frame(edges: EdgeTable) -> "pd.DataFrame":
    return column_frame(edges.with_name_columns().compacted().columns)


def column_frame(columns: Mapping[str, Column]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame({heading: _cells(column) for heading, column in columns.items()})


def _cells(column: Column) -> np.ndarray:
    return np.array(column.names, object)[column.codes] if isinstance(column, Factor) else column


def expression_frame(expression: Expression) -> "pd.DataFrame":
    """Samples in rows and genes in columns."""
    import pandas as pd

    return pd.DataFrame(expression.values, columns=list(expression.genes), copy=True)


def sample_frame(expression: Expression) -> "pd.DataFrame":
    """The sample table, with the rows of `expression_frame`."""
    import pandas as pd

    return pd.DataFrame(dict(expression.samples), pd.RangeIndex(expression.sample_count), copy=True)


def vector_names(vectors: Vectors) -> list[str]:
    return [f"v{dimension + 1}" for dimension in range(vectors.shape[1])]


def vector_frame(genes: Genes, vectors: Vectors) -> "pd.DataFrame":
    """A row for each gene."""
    import pandas as pd

    return pd.DataFrame(vectors, pd.Index(genes, name="gene"), vector_names(vectors), copy=True)


def to_graph(edges: EdgeTable) -> "nx.DiGraph":
    """Every gene as a node, and each edge with its score as `weight`. A score of 0 is no edge."""
    import networkx as nx

    graph = nx.MultiDiGraph() if "group" in edges.columns else nx.DiGraph()
    graph.add_nodes_from(edges.genes)
    if edges.names:
        nx.set_node_attributes(
            graph, {gene: edges.names.get(gene, gene) for gene in graph}, "symbol"
        )
    edges = edges.without_zeros()
    keys = ["weight", *list(edges.columns)[len(EDGE_COLUMNS) :]]
    rows = zip(*(_cells(edges[heading]).tolist() for heading in edges.columns), strict=True)
    for number, (regulator, target, *facts) in enumerate(rows):
        # GraphML wants one identifier for each edge, and networkx writes the key as that.
        key = [number] if graph.is_multigraph() else []
        graph.add_edges_from([(regulator, target, *key, dict(zip(keys, facts, strict=True)))])
    return graph
