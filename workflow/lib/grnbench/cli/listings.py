"""The commands that print measures, methods and data sets."""

import json
import shutil
import textwrap
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

from grnbench.cli.parameters import Candidates, Edges, Regulators, call, file_option, with_reading
from grnbench.data.errors import UserError, examples
from grnbench.io.options import NetworkReading

NAME_WIDTH = 24


@with_reading(NetworkReading)
def score(
    context: typer.Context,
    edges: Edges,
    truth: Annotated[Path, file_option(help="The reference network. A .bif file adds SHD.")],
    regulators: Regulators = None,
    candidates: Candidates = None,
    undirected: Annotated[
        bool, typer.Option("--undirected", help="Judge unordered pairs, by their better score.")
    ] = False,
    dream: Annotated[
        bool, typer.Option("--dream", help="Add the areas of the DREAM5 scorer.")
    ] = False,
    dream_null: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILES",
            help="Add DREAM5 p-values. Name the files Network1_AUPR.mat and Network1_AUROC.mat, "
            "say, or their common start, Network1.",
        ),
    ] = None,
    **reading: Any,
) -> None:
    """Measure a network against a reference.

    Prints lines of metric<TAB>value: average precision, AUROC and early precision, with the
    chance level and the counts behind them, and the accuracy of signs where both networks have
    them. Candidates that are not listed tie for the last place.
    """
    if context.args:  # a second file after --dream-null
        if not dream_null:
            raise UserError(f"`score` takes one edge list, but got {examples(context.args)} too.")
        dream_null += context.args
    for metric, value in call("score", locals()).values.items():
        print(f"{metric}\t{value:.10g}")


def methods(
    kind: Annotated[
        str | None,
        typer.Argument(
            metavar="[KIND]",
            help="inference, reducer, embedding, classifier, predictor or learner.",
        ),
    ] = None,
) -> None:
    """List the methods, with their options and citations."""
    from grnbench.api.methods import entries

    for heading, group in groupby(entries(kind), lambda entry: entry.kind):
        print(heading)
        for entry in group:
            _print_wrapped(entry.name + " (default)" * entry.default, entry.summary)
            if entry.options:
                settings = (f"{key}={_as_typed(value)}" for key, value in entry.options.items())
                _print_wrapped("", f"Options: {' '.join(settings)}")
            if entry.citation:
                _print_wrapped("", f"Source: {entry.citation}")
        print()


def datasets(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Show this one alone.")
    ] = None,
) -> None:
    """List the public data sets, which `catalogue: NAME` uses in a configuration."""
    from grnbench.api.datasets import listings

    shown = [each for each in listings() if name in (None, each.name)]
    if not shown:
        raise UserError(f"The catalogue has no {name!r}. `grnbench datasets` lists it all.")
    for kind, group in groupby(shown, lambda each: each.kind):
        print(kind)
        for each in group:
            size = f"{each.genes:,} genes, {each.regulators:,} regulators, {each.samples:,} samples"
            edges = f"{each.edges:,} edges among {each.candidates:,} candidates"
            _print_wrapped(each.name, f"{each.about}: {size}")
            _print_wrapped("", f"Reference: {each.reference}; {edges}")
            _print_wrapped("", f"Credit: {each.credit}. Licence: {each.licence}")
            if each.informed:
                _print_wrapped("", f"Informed the design of: {', '.join(each.informed)}")
            if each.published:
                _print_wrapped("", f"Published edge lists: {', '.join(each.published)}")
        print()


def _print_wrapped(name: str, text: str) -> None:
    width = max(shutil.get_terminal_size((100, 0)).columns, 2 * NAME_WIDTH)
    margin = f"  {name} ".ljust(NAME_WIDTH)
    lines = textwrap.wrap(text, width - NAME_WIDTH, break_on_hyphens=False)
    print(margin + f"\n{' ' * NAME_WIDTH}".join(lines))


def _as_typed(value: object) -> str:
    """A default as `--option` would take it."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
