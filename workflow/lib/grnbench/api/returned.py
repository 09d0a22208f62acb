"""What a function returns and its command writes, so that each is written once."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, Protocol

from grnbench.data.genes import Genes
from grnbench.data.network import Network
from grnbench.io.edge_table import EdgeTable
from grnbench.io.edges import write_edge_table
from grnbench.io.files import ending
from grnbench.io.frames import table_frame, vector_frame
from grnbench.io.vectors import write_vectors
from grnbench.io.writing import PICTURES, Column, output
from grnbench.numerics.arrays import Vectors

Parameters = ParamSpec("Parameters")


class Result(Protocol):
    def to_python(self) -> Any:
        """As a pandas object, or a graph."""


class EdgeList(NamedTuple):
    table: EdgeTable
    threads: int = 1
    summary: Mapping[str, Any] | None = None
    """What holds for the list as a whole. It becomes the data frame's `attrs`."""

    def to_python(self) -> Any:
        frame = table_frame(self.table)
        frame.attrs.update(self.summary or {})
        return frame

    def write(self, path: Path) -> None:
        if ending(path) not in PICTURES:
            write_edge_table(self.table, path, self.threads)
            return
        from grnbench.report.network_picture import picture

        with output(path) as file:
            file.write(picture(self.table, ending(path)[1:]))


class Edges(NamedTuple):
    """One network, whose edges are yet to be put in order."""

    network: Network
    top: int | None = None
    threads: int = 1
    convert: Callable[[Network, int | None], Any] | None = None
    """Makes something other than a data frame."""
    columns: Mapping[str, Column] | None = None
    """Further ones, each with an entry for every edge of the network, in its order."""
    summary: Mapping[str, Any] | None = None

    def to_python(self) -> Any:
        return self.convert(self.network, self.top) if self.convert else self._listed().to_python()

    def write(self, path: Path) -> None:
        self._listed().write(path)

    def _listed(self) -> EdgeList:
        table = EdgeTable.of(self.network, self.top, self.threads, self.columns)
        return EdgeList(table, self.threads, self.summary)


class Embedding(NamedTuple):
    genes: Genes
    vectors: Vectors

    def to_python(self) -> Any:
        return vector_frame(self.genes, self.vectors)

    def write(self, path: Path) -> None:
        write_vectors(self.genes, self.vectors, path)


def public(function: Callable[Parameters, Result]) -> Callable[Parameters, Any]:
    """Give Python users pandas objects. A command unwraps the function, and never builds one."""

    @wraps(function)
    def converted(*inputs: Parameters.args, **settings: Parameters.kwargs) -> Any:
        return function(*inputs, **settings).to_python()

    signature = inspect.signature(function)
    converted.__signature__ = signature.replace(return_annotation=signature.empty)  # type: ignore[attr-defined]
    return converted
