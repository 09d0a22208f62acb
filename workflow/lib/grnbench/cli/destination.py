"""Where `-o` leads."""

import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grnbench.cli.parameters import call
from grnbench.data.errors import UserError

STANDARD_OUTPUT = ("-", "/dev/stdout")


def write_result(command: str, arguments: Mapping[str, Any]) -> None:
    """Check the output's place, do the command's work, and write what it gives."""
    from grnbench.api.outputs import check_output, method_file
    from grnbench.io.writing import NETWORK_FORMATS, check_format

    output, model = arguments["output"].expanduser(), arguments.get("save_model")
    if str(output) in STANDARD_OUTPUT:
        # Writers replace their file, which would erase one that the shell is appending to.
        with TemporaryDirectory() as folder:
            call(command, arguments).write(path := Path(folder, "output.tsv"))
            with path.open("rb") as file:
                shutil.copyfileobj(file, sys.stdout.buffer)
        return
    if model and os.path.realpath(model.expanduser()) == os.path.realpath(output):
        raise UserError(f"`-o` and `--save-model` both name {output}. Name two files.")
    is_network = command != "embed" and arguments.get("format", "edges") == "edges"
    formats = (*NETWORK_FORMATS, ".bif") if command == "learn" else NETWORK_FORMATS
    check_format(output, formats if is_network else ())
    files = [
        value for key, value in arguments.items() if isinstance(value, Path) and key != "output"
    ]
    check_output(output, [*files, method_file(arguments.get("method"))])
    call(command, arguments).write(output)
