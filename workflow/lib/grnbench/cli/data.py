"""The commands that make a data set and check one."""

import logging
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from grnbench.cli.parameters import (
    Candidates,
    Expression,
    Regulators,
    Samples,
    Seed,
    Threads,
    call,
    file_option,
    with_reading,
)
from grnbench.data.errors import remarks
from grnbench.io.options import Reading
from grnbench.numerics.seeds import DEFAULT_SEED


@with_reading(Reading)
def check(
    expression: Expression,
    regulators: Regulators = None,
    truth: Annotated[Path | None, file_option(help="The reference network.")] = None,
    samples: Samples = None,
    candidates: Candidates = None,
    **reading: Any,
) -> None:
    """Tell what is understood of a data set.

    Reads the files as every other command would, and prints the role that each row and column was
    given and why, their counts and overlap, and anything that would be left out.
    """
    remarks.setLevel(logging.ERROR)  # every remark is among the findings
    findings = call("check", locals())
    width = max(len(topic) for topic, _ in findings)
    for topic, finding in findings:
        print(f"{topic:{width}}  {finding}")


def _for_cells(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=f"For cells: {help}")


def simulate(
    *,
    genes: Annotated[
        int | None,
        typer.Option(metavar="N", help="The size of the network. A .bif file has its own."),
    ] = None,
    samples: Annotated[int, typer.Option(metavar="N", help="The number of conditions or cells.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ],
    noise: Annotated[
        float | None,
        typer.Option(
            metavar="X",
            help="For syntren, the standard deviation of log-normal noise (default 0.1). For gnw, "
            "a multiple of the DREAM challenges' noise (default 1). For cells, the coefficient of "
            "variation of a gene that is fully on (default 0.16).",
        ),
    ] = None,
    topology: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE",
            help="hubs, random, a network to draw a connected part from, a GeneNetWeaver model, or "
            "a Bayesian network (.bif) to draw states from.",
        ),
    ] = "hubs",
    edges: Annotated[int | None, typer.Option(metavar="N", help="The number of edges.")] = None,
    regulators: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="Let only N genes have targets, and list those as regulators. By default every "
            "gene is listed.",
        ),
    ] = None,
    replicates: Annotated[
        int, typer.Option(metavar="N", help="Average N measurements of each condition.")
    ] = 1,
    simulator: Annotated[
        Literal["syntren", "gnw", "cells"] | None,
        typer.Option(
            help="Bulk samples after SynTReN (default) or GeneNetWeaver, or single cells."
        ),
    ] = None,
    cell_types: Annotated[int | None, _for_cells("N", "the number of types (default 3).")] = None,
    branches: Annotated[
        int | None,
        _for_cells("N", "lines of development (default 2). With 0, each type is at rest."),
    ] = None,
    batches: Annotated[int | None, _for_cells("N", "the number of batches (default 1).")] = None,
    knockouts: Annotated[
        int | None, _for_cells("N", "knock out N regulators, one in each of half the cells.")
    ] = None,
    depth: Annotated[
        float | None, _for_cells("X", "mean counts in a cell (default 5 for each gene).")
    ] = None,
    dropout: Annotated[
        float | None, _for_cells("X", "the share of counts above 0 that are lost (default 0).")
    ] = None,
    seed: Seed = DEFAULT_SEED,
    threads: Threads = None,
) -> None:
    """Simulate expression data from a known network.

    Writes expression.tsv, reference.tsv and regulators.txt, which the other commands read as
    they are. Single cells have the 10x folder expression/ in place of the first, and samples.tsv.
    """
    arguments = dict(locals())
    from grnbench.cli.simulated_folder import BULK_FILES, CELL_FILES, check_folder, write_folder

    files = CELL_FILES if simulator == "cells" else BULK_FILES
    check_folder(folder := output.expanduser(), files, topology)
    made = call("simulate", arguments).simulated
    write_folder(made, folder, files)
    names = ", ".join(dict.fromkeys(re.sub("/.*", "/", name) for name in files))
    remarks.info(f"Wrote {names} in {folder}. True edges: {made.truth.edge_count:,}.")
