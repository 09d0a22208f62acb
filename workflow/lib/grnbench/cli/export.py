"""The command that hands a network over to other tools."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from grnbench.api.defaults import ExportFormat
from grnbench.cli.destination import write_result
from grnbench.cli.parameters import Edges, EdgesOut, Top, file_option, with_reading
from grnbench.io.options import NetworkReading


@with_reading(NetworkReading)
def export(
    edges: Edges,
    output: EdgesOut,
    format: Annotated[
        ExportFormat,
        typer.Option(
            help="Edges as the ending of -o asks, the table that decoupler or pySCENIC takes, or a "
            "table of the regulators by their targets."
        ),
    ] = "edges",
    group: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this group's edges.")
    ] = None,
    fdr: Annotated[
        float | None,
        typer.Option(metavar="X", help="Only the edges up to this false discovery rate."),
    ] = None,
    stability: Annotated[
        float | None, typer.Option(metavar="X", help="Only the edges of at least this stability.")
    ] = None,
    sign: Annotated[
        Literal["activation", "repression"] | None,
        typer.Option(help="Only the edges of this sign."),
    ] = None,
    per_regulator: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only each regulator's N best edges.")
    ] = None,
    top: Top = None,
    names: Annotated[
        Path | None, file_option(help="The genes' identifiers and names, as in 10x's features.tsv.")
    ] = None,
    lone_genes: Annotated[
        bool, typer.Option(help="Whether GraphML and SIF keep the genes that have no edge.")
    ] = True,
    **reading: Any,
) -> None:
    """Hand a network over to other tools, or draw it.

    Chooses among the edges of a list, and writes them as regulons (.gmt), for Cytoscape (.graphml),
    as a picture (.png, .svg, .pdf), or as a table in another --format.
    """
    write_result("export", locals())
