"""The `grnbench` command. Each subcommand imports the library itself, so that help is instant."""

import errno
import os
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from grnbench import __version__
from grnbench.cli.console import speaking
from grnbench.cli.data import check, simulate
from grnbench.cli.export import export
from grnbench.cli.listings import datasets, methods, score
from grnbench.cli.stages import embed, infer, learn, predict, reduce
from grnbench.cli.workflow import init, run
from grnbench.data.errors import UserError
from grnbench.numerics.startup import THREAD_VARIABLES, tune_gc

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Rich's help would take longer to import than all the rest
    pretty_exceptions_enable=False,
    # Typer is quiet about a closed pipe, unless Python only finds it while exiting.
    result_callback=lambda *_, **__: sys.stdout.flush(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"grnbench {__version__}", flush=True)
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Reconstruct gene regulatory networks, and benchmark the methods that do."""


for command in (run, init, check, simulate, infer, reduce, embed, predict, learn, export):
    app.command()(command)
app.command(context_settings={"allow_extra_args": True})(score)
app.command()(methods)
app.command()(datasets)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. A user's mistake gives one message and status 2."""
    tune_gc()
    # Before NumPy loads: `--threads` does the parallel work, in a way that changes no number.
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    try:
        with speaking():
            app(arguments, prog_name="grnbench")
    except UserError as error:
        _stop(str(error), 2)
    except MemoryError as error:
        _stop(f"Out of memory. {error}", 1)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES):
            raise
        _stop(
            f"Cannot {f'use {error.filename}' if error.filename else 'write'}: {error.strerror}.", 1
        )


def _stop(message: str, status: int) -> NoReturn:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(status)
