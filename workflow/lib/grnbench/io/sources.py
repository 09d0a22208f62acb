"""Any source of a table, as a `Table`: a text file, a workbook, a data frame or a list of rows."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

from grnbench.data.errors import UserError, examples
from grnbench.io.cells import Factor, as_text
from grnbench.io.files import ending, reading
from grnbench.io.lines import TextFile
from grnbench.io.reader import Reader
from grnbench.io.table import Columns, Table, head_rows, to_numbers
from grnbench.io.text import TextTable
from grnbench.numerics.parallel import blocks

Source: TypeAlias = Any
"""A path, or the matching pandas, networkx or AnnData object, or a list."""

FRAME_CELLS = 4_000_000
"""A data frame is converted in parts of this size, since pandas copies each a few times."""
WORKBOOKS = (".xlsx", ".xlsm")
SINGLE_CELL = (".h5ad", ".h5", ".hdf5", ".loom", ".mtx")
FOREIGN = (
    *(".xls", ".ods", ".rda", ".rds", ".rdata", ".mat", ".xml", ".npy", ".parquet"),
    *(".zip", ".bz2", ".xz"),
)
_TITLES = {
    "groups": "The table of groups",
    "edges": "The network",
    "reference": "The reference",
    "regulators": "The list of regulators",
    "expression": "The expression table",
    "samples": "The sample table",
    "observations": "The table",
    "vectors": "The vectors",
    "names": "The table of names",
}


def as_path(source: Source) -> Path | None:
    return Path(source).expanduser() if isinstance(source, str | os.PathLike) else None


def name_of(source: Source, kind: str) -> str:
    """How messages call a source: by its path, or else by its kind."""
    return source.name if isinstance(source, Table) else str(as_path(source) or _TITLES[kind])


def is_a(source: Source, package: str, *classes: str) -> bool:
    """`isinstance` without the import: no object can come from a package that is not loaded."""
    module = sys.modules.get(package)
    return module is not None and isinstance(source, tuple(getattr(module, c) for c in classes))


def optional_package(name: str, extra: str, path: Path | str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError as error:
        raise UserError(
            f"{path} needs the package {name}. Install it with `pip install 'grnbench[{extra}]'`."
        ) from error


def open_table(source: Source, kind: str, reader: Reader) -> Table:
    """`kind` says what the table is for."""
    name = name_of(source, kind)
    if isinstance(source, Table):
        source.kind = kind
        return source
    if path := as_path(source):
        if ending(path) in WORKBOOKS:
            return TextTable(_as_text_file(name, _sheet(path)), kind, reader)
        if ending(path) in (*FOREIGN, *SINGLE_CELL):
            raise UserError(
                f"{path}: {ending(path)} files are not read as {_TITLES[kind].lower()}. Save the "
                "table as CSV or TSV, plain or in .gz, or as .xlsx."
            )
        file = TextFile(path)
        file.find_delimiter(names_only=kind == "regulators")
        return TextTable(file, kind, reader)
    if is_a(source, "pandas", "DataFrame", "Series"):
        return FrameTable(source, name, kind, reader)
    if isinstance(source, Iterable) and not isinstance(source, Mapping):
        rows = (row if isinstance(row, tuple | list | np.ndarray) else [row] for row in source)
        return table_of_rows(rows, name, kind, reader, has_header=False)
    raise UserError(
        f"{name} must be a path, a data frame or a list of rows, not {type(source).__name__}."
    )


def table_of_rows(
    rows: Iterable[Iterable[Any]], name: str, kind: str, reader: Reader, *, has_header: bool
) -> Table:
    table = TextTable(_as_text_file(name, rows), kind, reader, titled=False)
    table.has_header = has_header
    return table


def _as_text_file(name: str, rows: Iterable[Iterable[Any]]) -> TextFile:
    """Text is quoted and numbers are bare, which is what tells a header of numeric names."""

    def field(value: Any) -> str:
        text = as_text(value)
        is_text = text and not isinstance(value, int | float | np.number)
        return '"{}"'.format(text.replace('"', '""')) if is_text else text

    text = "".join("\t".join(map(field, row)) + "\n" for row in rows)
    return TextFile(Path(name), text.encode(errors="replace"))


class FrameTable(Table):
    """A data frame. Its index is the first column, unless it only counts the rows."""

    has_header = True

    def __init__(self, frame: Any, name: str, kind: str, reader: Reader) -> None:
        import pandas as pd

        super().__init__(name, kind, reader)
        frame = pd.DataFrame(frame, copy=False)  # a new frame on the caller's values
        if frame.columns.nlevels > 1:
            raise self.error("its columns have several levels of names. Keep one.")
        index = frame.index
        self.has_labels = has_labels(index)
        self.columns_title = as_text(frame.columns.name)
        if self.has_labels:
            frame = frame.copy(deep=False)
            frame.index = index.set_names([level or "" for level in index.names])
            frame.reset_index(inplace=True, allow_duplicates=True)
        if not frame.shape[1]:
            raise UserError(f"{name} is empty.")
        self._frame = frame
        self.categorical = {at for at, dtype in enumerate(frame.dtypes) if dtype.name == "category"}
        first = frame.iloc[: head_rows(frame.shape[1])].astype(object)
        rows = [frame.columns, *first.to_numpy(na_value=None)]
        self.head = [list(map(as_text, row)) for row in rows]

    def place(self, row: int) -> str:
        return f"row {row + 1:,}"

    def _blocks(self, texts: Sequence[int], numbers: Sequence[int]) -> Iterator[Columns]:
        import pyarrow as pa

        kinds = [dtype.kind for dtype in self._frame.dtypes]
        for rows in blocks(len(self._frame), FRAME_CELLS // self.width + 1):
            part = self._frame.iloc[rows]
            if all(kinds[column] in "fiub" for column in numbers):
                values = part.iloc[:, list(numbers)].to_numpy(dtype=np.float64, na_value=np.nan)
            else:
                cells = [pa.array(factor_of(part.iloc[:, at]).cells()) for at in numbers]
                values = to_numbers(cells, len(part))
            yield Columns([factor_of(part.iloc[:, column]) for column in texts], values)


def has_labels(index: Any) -> bool:
    """Whether a data frame's index does more than count the rows."""
    counts = is_a(index, "pandas", "RangeIndex") or (
        index.dtype.kind == "i" and np.array_equal(np.sort(index), np.arange(len(index)))
    )
    return index.name is not None or not counts


def factor_of(series: Any) -> Factor:
    codes, names = series.factorize()
    gap = [""] if (codes < 0).any() else []
    codes[codes < 0] = len(names)
    return Factor([*map(as_text, names), *gap], codes.astype(np.int32))


def _sheet(path: Path) -> list[list[Any]]:
    """The rows of the one sheet that holds a table, cut to the cells that are filled."""
    openpyxl = optional_package("openpyxl", "excel", path)
    sheets: dict[str, list[dict[int, Any]]] = {}
    with reading(path), path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs store a wrong size
                filled = ({at: v for at, v in enumerate(row) if as_text(v)} for row in sheet.values)
                sheets[sheet.title] = [row for row in filled if row]
        except Exception as error:  # openpyxl has no one error for a damaged file
            raise UserError(f"{path} is not an Excel workbook, or is damaged.") from error
    tables = [title for title, rows in sheets.items() if sum(len(row) > 1 for row in rows) > 1]
    tables = tables or [title for title, rows in sheets.items() if rows]
    if len(tables) > 1:
        raise UserError(
            f"{path} has tables on several sheets: {examples(tables)}. "
            "Save the one that is meant as a file of its own."
        )
    rows = sheets[tables[0]] if tables else []
    rows = [row for row in rows if len(row) > 1 or not as_text(*row.values()).startswith("# ")]
    used = sorted({column for row in rows for column in row})
    return [[row.get(column) for column in used] for row in rows]
