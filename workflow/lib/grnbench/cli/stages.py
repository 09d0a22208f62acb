"""The commands that run one method and write its result."""

from pathlib import Path
from typing import Annotated, Any

import typer

from grnbench.api.defaults import DEFAULT_METHODS, DEFAULT_RESAMPLES, DEFAULT_ROUNDS
from grnbench.cli.destination import write_result
from grnbench.cli.parameters import (
    Candidates,
    Confidence,
    Edges,
    EdgesOut,
    Expression,
    Fdr,
    Regulators,
    Samples,
    Seed,
    Settings,
    Threads,
    Top,
    file_option,
    method_option,
    output_option,
    with_reading,
)
from grnbench.io.options import NetworkReading, Reading
from grnbench.numerics.seeds import DEFAULT_SEED


@with_reading(Reading)
def infer(
    expression: Expression,
    output: EdgesOut,
    regulators: Regulators = None,
    samples: Samples = None,
    method: Annotated[str, method_option("inference")] = DEFAULT_METHODS["inference"],
    option: Settings = None,
    group_by: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN",
            help="A network for each value of this column of the sample table or of AnnData's obs.",
        ),
    ] = None,
    min_group_size: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Leave out smaller groups. By default, one below 10 is an error."
        ),
    ] = None,
    confidence: Confidence = False,
    fdr: Fdr = None,
    rounds: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help=f"A round of --confidence runs the method 8 times. By default {DEFAULT_ROUNDS}.",
        ),
    ] = None,
    signs: Annotated[
        bool,
        typer.Option("--signs", help="If the method tells no signs, take the correlations'."),
    ] = False,
    top: Top = None,
    seed: Seed = DEFAULT_SEED,
    threads: Threads = None,
    **reading: Any,
) -> None:
    """Infer a network from expression alone.

    Scores every regulator against every other gene, and writes the pairs best first.
    """
    write_result("infer", locals())


@with_reading(NetworkReading)
def reduce(
    edges: Edges,
    output: EdgesOut,
    method: Annotated[str, method_option("reducer")],
    threshold: Annotated[
        float | None,
        typer.Option(metavar="X", help="The lowest score to keep, in the file's own units."),
    ] = None,
    option: Settings = None,
    top: Top = None,
    seed: Seed = DEFAULT_SEED,
    threads: Threads = None,
    **reading: Any,
) -> None:
    """Remove a network's weak and redundant edges.

    Self-loops and scores of 0 always go. The edges that remain keep their scores.
    """
    write_result("reduce", locals())


@with_reading(NetworkReading)
def embed(
    edges: Edges,
    output: Annotated[Path, output_option("VECTORS", ".csv, .xlsx or .gz")],
    method: Annotated[str, method_option("embedding")] = DEFAULT_METHODS["embedding"],
    option: Settings = None,
    seed: Seed = DEFAULT_SEED,
    threads: Threads = None,
    **reading: Any,
) -> None:
    """Give each gene of a network a vector.

    Writes a row for every gene that the network names, with or without edges.
    """
    write_result("embed", locals())


@with_reading(Reading)
def predict(
    expression: Expression,
    output: EdgesOut,
    known: Annotated[Path | None, file_option(help="The known edges to learn from.")] = None,
    regulators: Regulators = None,
    pairs: Annotated[
        Path | None, file_option(help="Score only the pairs in its first two columns.")
    ] = None,
    samples: Samples = None,
    method: Annotated[
        str | None, method_option("predictor", show_default=DEFAULT_METHODS["predictor"])
    ] = None,
    option: Settings = None,
    candidates: Candidates = None,
    save_model: Annotated[Path | None, file_option(help="Save the fitted predictor.")] = None,
    model: Annotated[
        Path | None,
        file_option(help="A saved predictor, in place of --known. It also scores new genes."),
    ] = None,
    new_only: Annotated[
        bool,
        typer.Option("--new-only", help="Leave out known edges, and add --signs and --precision."),
    ] = False,
    targets_of: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="List only this regulator's edges. It may be repeated."),
    ] = None,
    signs: Annotated[
        bool, typer.Option("--signs", help="Tell activation from repression.")
    ] = False,
    precision: Annotated[
        bool | None,
        typer.Option(
            help="State the expected share of true edges down to each row.",
            show_default=False,
        ),
    ] = None,
    groups: Annotated[
        Path | None,
        file_option(help="Genes and their groups, such as operons, to hold out for --precision."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Give each edge its reasons.")] = False,
    top: Top = None,
    seed: Seed = DEFAULT_SEED,
    threads: Threads = None,
    **reading: Any,
) -> None:
    """Predict edges from expression and known edges.

    Scores every regulator against every other measured gene. Candidates that are not known edges
    serve as negative examples.
    """
    write_result("predict", locals())


@with_reading(Reading)
def learn(
    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE", help="A column for each variable, of states or of measurements."
        ),
    ],
    output: EdgesOut,
    method: Annotated[str, method_option("learner")] = DEFAULT_METHODS["learner"],
    option: Settings = None,
    regulators: Regulators = None,
    samples: Samples = None,
    levels: Annotated[
        int, typer.Option(metavar="N", help="Into how many levels a measurement is cut.")
    ] = 3,
    forbid: Annotated[Path | None, file_option(help="Arcs that the network must not have.")] = None,
    require: Annotated[Path | None, file_option(help="Arcs that it must have.")] = None,
    interventions: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Names the variables that were set in each sample."),
    ] = None,
    mark_reversible: Annotated[
        bool,
        typer.Option(
            "--mark-reversible", help="Mark the arcs whose direction the data cannot tell."
        ),
    ] = False,
    confidence: Confidence = False,
    fdr: Fdr = None,
    resamples: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help=f"The halves of the samples for --confidence. By default {DEFAULT_RESAMPLES}.",
        ),
    ] = None,
    save_model: Annotated[
        Path | None, file_option(help="Also write the network with its probabilities, as .bif.")
    ] = None,
    top: Top = None,
    seed: Seed = DEFAULT_SEED,
    threads: Threads = None,
    **reading: Any,
) -> None:
    """Learn the structure of a Bayesian network.

    Writes the edges of a graph without cycles, each scored in (0, 1]. With -o model.bif, it
    writes the network with its fitted probabilities.
    """
    write_result("learn", locals())
