"""The folder that `simulate` writes. It replaces no file that it did not write itself."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from grnbench.api.outputs import check_output
from grnbench.data.errors import UserError
from grnbench.io import tenx
from grnbench.io.atomic import atomic_write, write_text
from grnbench.io.cells import Factor
from grnbench.io.design import as_texts
from grnbench.io.edges import write_reference
from grnbench.io.expression import write_expression
from grnbench.io.files import reading, sha256_of
from grnbench.io.reader import Reader
from grnbench.io.regulators import read_regulators
from grnbench.io.writing import field, write_table
from grnbench.simulation.simulated import Simulated

EXPRESSION, REFERENCE, REGULATORS = "expression.tsv", "reference.tsv", "regulators.txt"
SAMPLES, TENX = "samples.tsv", tuple(f"expression/{name}" for name in tenx.FILES)
BULK_FILES = EXPRESSION, REFERENCE, REGULATORS
CELL_FILES = *TENX, SAMPLES, REFERENCE, REGULATORS
RECORD = ".simulated"
"""The checksums of the files written here, which tell them from a user's files of the same name."""


def check_folder(folder: Path, files: Sequence[str], topology: str) -> None:
    for name in (*files, RECORD):
        check_output(folder / name, [topology])
    for path in (folder / name for name in files):
        if not _is_simulated(path, folder) and path.exists():
            raise UserError(
                f"{path} exists, and is not what `simulate` wrote. Move it, or name another folder."
            )


def write_folder(made: Simulated, folder: Path, files: Sequence[str]) -> None:
    """Write all the files before any takes its place."""
    expression = made.expression
    with ExitStack() as stack:
        paths = {name: stack.enter_context(atomic_write(folder / name)) for name in files}
        if SAMPLES in paths:
            tenx.write_tenx(expression, *(paths[name] for name in TENX))
            columns = [Factor.of(as_texts(cells)) for cells in expression.samples.values()]
            write_table(paths[SAMPLES], list(expression.samples), columns)
        elif made.states:
            write_table(paths[EXPRESSION], expression.genes, made.state_columns())
        else:
            write_expression(expression, paths[EXPRESSION])
        write_reference(made.truth, paths[REFERENCE])
        _write_names([expression.genes[at] for at in expression.regulators], paths[REGULATORS])
        with (folder / RECORD).open("a") as record:
            print(*map(sha256_of, paths.values()), sep="\n", file=record)
        # What another simulator left here would pass for data of the new network.
        for name in {*BULK_FILES, *CELL_FILES} - {*files}:
            if _is_simulated(folder / name, folder):
                (folder / name).unlink()


def _is_simulated(path: Path, folder: Path) -> bool:
    with reading(folder):
        record = folder / RECORD
        return path.is_file() and record.exists() and sha256_of(path) in record.read_text().split()


def _write_names(names: list[str], path: Path) -> None:
    write_text(path, "".join(field(name, "\t") + "\n" for name in names))
    if read_regulators(path, Reader()).names != {
        *names
    }:  # a first name such as 0 would pass for a heading
        write_table(path, ["regulator"], [Factor.of(names)])
