"""The arguments and options that several commands share."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import typer

import grnbench
from grnbench.data.errors import UserError

Command = TypeVar("Command", bound=Callable[..., None])
_OWN_ARGUMENTS = ("output", "option", "reading", "context")


def with_reading(declared: type) -> Callable[[Command], Command]:
    """Show Typer the declared reading options in place of a command's `**reading`."""

    def add(command: Command) -> Command:
        signature = inspect.signature(command)
        *parameters, _ = signature.parameters.values()
        for name, hint in get_type_hints(declared, include_extras=True).items():
            kind, help = get_args(hint)
            has_choices = get_origin(get_args(kind)[0]) is Literal
            option = typer.Option(help=help, metavar=None if has_choices else name.upper())
            typed = Annotated[kind if has_choices else str | None, option]  # type: ignore[valid-type]
            parameters.append(
                inspect.Parameter(
                    name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=typed
                )
            )
        command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return add


def call(name: str, arguments: Mapping[str, Any]) -> Any:
    """The result of the Python function of a command's name, for the command's arguments."""
    settings = {key: value for key, value in arguments.items() if key not in _OWN_ARGUMENTS}
    settings |= {"options": parsed(arguments["option"])} if "option" in arguments else {}
    return inspect.unwrap(getattr(grnbench, name))(**settings, **arguments.get("reading", {}))


def file_option(*names: str, help: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=help)


def method_option(kind: str, show_default: bool | str = True) -> Any:
    return typer.Option(
        metavar="NAME",
        help=f"One of `grnbench methods {kind}`, or your own as file.py:function.",
        show_default=show_default,
    )


def output_option(metavar: str, endings: str) -> Any:
    help = f"The result: TSV, or by its ending {endings}. Standard output is -."
    return typer.Option("--output", "-o", metavar=metavar, parser=_file_name, help=help)


def _file_name(text: str) -> Path:
    if text.endswith("/"):  # a `Path` would forget the slash
        raise typer.BadParameter(f"{text} is a folder. Name a file.")
    return Path(text)


def parsed(settings: list[str] | None) -> dict[str, Any]:
    """The values of `--option`, typed as a configuration file would type them."""
    options: dict[str, Any] = {}
    for setting in settings or ():
        from grnbench.running.config_file import parse_value

        key, equals, value = setting.partition("=")
        if not (key and equals):
            raise UserError(f"Write `--option KEY=VALUE`, not {setting!r}.")
        if key in options:
            raise UserError(f"The option {key!r} is given twice.")
        options[key] = parse_value(value)
    return options


Expression = Annotated[
    Path,
    typer.Argument(
        metavar="EXPRESSION", help="A table (CSV, TSV, Excel), AnnData, loom, or 10x's output."
    ),
]
Edges = Annotated[
    Path,
    typer.Argument(metavar="EDGES", help="An edge list, an adjacency matrix, SIF, GMT or GraphML."),
]
EdgesOut = Annotated[
    Path, output_option("EDGES", ".csv, .xlsx, .gz, .sif, .graphml, .gmt, .png, .svg or .pdf")
]
Regulators = Annotated[
    Path | None, file_option(help="The genes that may be the source of an edge, one a line.")
]
Samples = Annotated[
    Path | None, file_option(help="A table about the samples, such as DREAM5's chip features.")
]
Candidates = Annotated[
    Literal["labelled", "outgoing", "reference", "all"] | None,
    typer.Option(
        help="The pairs that the reference judges: those it lists, those from its regulators to "
        "its genes, those among its genes, or those among all genes. By default labelled if a "
        "pair is labelled 0, else reference."
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="An option of the method. Repeat for more."),
]
Top = Annotated[int | None, typer.Option(min=1, metavar="N", help="Write only the N best edges.")]
Confidence = Annotated[
    bool,
    typer.Option(
        "--confidence",
        help="Add the columns stability and fdr. The rate counts chance association, and not "
        "indirect regulation.",
    ),
]
Fdr = Annotated[
    float | None,
    typer.Option(metavar="X", help="As --confidence, and write only the edges up to this rate."),
]
Seed = Annotated[int, typer.Option(metavar="N", help="The source of every random choice.")]
Threads = Annotated[
    int | None,
    typer.Option(metavar="N", help="By default all available cores. It changes no number."),
]
