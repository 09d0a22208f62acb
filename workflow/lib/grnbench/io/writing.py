"""Columns to a file: commas for `.csv`, a workbook for `.xlsx`, tabs otherwise; gzip for `.gz`."""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np

from grnbench.data.errors import UserError
from grnbench.io.atomic import atomic_write
from grnbench.io.cells import Factor, is_gap, is_number
from grnbench.io.files import ending, is_gzipped
from grnbench.io.lines import FORMULA
from grnbench.io.sources import FOREIGN, SINGLE_CELL, optional_package
from grnbench.numerics.arrays import Offsets
from grnbench.numerics.parallel import blocks, parallel_stream
from grnbench.numerics.progress import track

Column: TypeAlias = Factor | np.ndarray
"""Text, numbers, or a matrix that stands for several columns of numbers."""

BULK_CELLS = 500_000
"""Fewer cells are written in less time than pyarrow takes to load."""
BLOCK_CELLS = 1_500_000
SHEET_ROWS, SHEET_COLUMNS = 1_048_576, 16_384
PICTURES = (".png", ".svg", ".pdf")
NETWORK_FORMATS = (".sif", ".graphml", ".gmt", *PICTURES)
NO_TABLES = (
    *(*FOREIGN, *SINGLE_CELL, *NETWORK_FORMATS, ".xlsm", ".gct", ".bif", ".gml", ".gexf", ".dot"),
    *(".json", ".jpg", ".jpeg", ".html", ".docx", ".pkl", ".npz", ".feather"),
)
"""Endings that promise another format than tab-separated text."""


def check_format(path: Path | str, others: Sequence[str] = ()) -> None:
    """Refuse an ending that is neither a table's nor among `others`. A command does so first."""
    is_packed_twice = ending(path) in (".xlsx", *PICTURES) and is_gzipped(path)
    if (ending(path) in NO_TABLES and ending(path) not in others) or is_packed_twice:
        endings = ", ".join([*others, ".tsv", ".csv", ".gz"])
        raise UserError(f"Cannot write {path}: end it in {endings} or .xlsx.")
    if ending(path) == ".xlsx":
        optional_package("openpyxl", "excel", path)


@contextmanager
def output(path: Path | str) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """A file that appears whole, with the same bytes on every run."""
    with atomic_write(path) as scratch, scratch.open("wb") as file:
        if is_gzipped(path):
            with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as compressed:
                yield compressed
        else:
            yield file


def write_table(
    path: Path | str,
    header: Sequence[str],
    columns: Sequence[Column],
    order: Offsets | None = None,
    threads: int = 1,
) -> None:
    """Write the rows that `order` lists, or all."""
    check_format(path)
    if order is None:
        order = np.arange(len(columns[0].codes if isinstance(columns[0], Factor) else columns[0]))
    if ending(path) == ".xlsx":
        _write_workbook(path, header, _taken(columns, order), len(order))
        return
    delimiter = "," if ending(path) == ".csv" else "\t"
    # Quotes tell names such as 7157 and NA from a row of values.
    numeric = any(is_number(name) or is_gap(name) for name in header)
    names = [field(name, delimiter, always_quote=numeric) for name in header]
    with output(path) as file:
        file.write(f"{delimiter.join(names)}\n".encode())
        file.writelines(lines(columns, order, delimiter, threads))


def field(name: str, delimiter: str, *, always_quote: bool = False) -> str:
    """A name as it is written, so that it reads back the same and no spreadsheet computes it."""
    if delimiter == "," and FORMULA.match(name):
        name = f"'{name}"
    if always_quote or name.startswith("#") or '"' in name or delimiter in name:
        return '"{}"'.format(name.replace('"', '""'))
    return name


def lines(
    columns: Sequence[Column], order: Offsets, delimiter: str, threads: int = 1
) -> Iterator[bytes | memoryview]:
    """The listed rows as text, a block at a time."""
    columns = [
        Factor([field(name, delimiter) for name in column.names], column.codes)
        if isinstance(column, Factor)
        else column
        for column in columns
    ]
    width = sum(1 if isinstance(column, Factor) else column[:1].size for column in columns) or 1
    if len(order) * width < BULK_CELLS:
        texts = [c if isinstance(c, Factor) else c.astype(str) for c in _taken(columns, order)]
        yield "".join(f"{delimiter.join(row)}\n" for row in _rows(texts)).encode()
        return

    def text(rows: slice) -> memoryview:
        return _formatted(_taken(columns, order[rows]), delimiter)

    parts = blocks(len(order), BLOCK_CELLS // width + 1)
    task = "Writing" if len(parts) > 8 else None
    yield from track(parallel_stream(text, parts, threads), task, len(parts))


def _formatted(columns: Sequence[Column], delimiter: str) -> memoryview:
    """Lines of text, with each number in the fewest digits that read back exactly."""
    import pyarrow as pa
    from pyarrow import compute

    fields = []
    for column in columns:
        if isinstance(column, Factor):
            fields.append(pa.array(column.names).take(column.codes))
        else:
            cells = pa.array(column.ravel()).cast(pa.string())
            rows = pa.ListArray.from_arrays(np.arange(len(column) + 1) * column[0].size, cells)
            fields.append(compute.binary_join(rows, delimiter) if column.ndim > 1 else cells)
    fields[-1] = compute.binary_join_element_wise(fields[-1], "", "\n")
    _, offsets, text = compute.binary_join_element_wise(*fields, delimiter).buffers()
    return memoryview(text)[: np.frombuffer(offsets, np.int32)[len(fields[0])]]


def taken(column: Column, rows: Offsets) -> Column:
    return column.take(rows) if isinstance(column, Factor) else column[rows]


def _taken(columns: Sequence[Column], rows: Offsets) -> list[Column]:
    return [taken(column, rows) for column in columns]


def _rows(columns: Sequence[Column]) -> Iterable[tuple[Any, ...]]:
    cells: list[list[Any]] = []
    for column in columns:
        cells += (
            [column.cells()] if isinstance(column, Factor) else np.atleast_2d(column.T).tolist()
        )
    return zip(*cells, strict=True)


def _write_workbook(
    path: Path | str, header: Sequence[str], columns: Sequence[Column], count: int
) -> None:
    """Every name is a text cell, so that none turns into a date or a formula."""
    if count >= SHEET_ROWS or len(header) > SHEET_COLUMNS:
        raise UserError(
            f"Cannot write {path}: {count:,} rows of {len(header):,} columns do not fit on a "
            "sheet. Write fewer, or a .tsv file."
        )
    openpyxl = optional_package("openpyxl", "excel", path)
    book, content = openpyxl.Workbook(write_only=True), BytesIO()
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        # Left to itself, openpyxl rounds to 16 digits and takes =1+1 for a formula.
        typed = openpyxl.cell.WriteOnlyCell(sheet, str(value))
        typed.data_type = "s" if isinstance(value, str) else "n"
        return typed

    with output(path) as file:
        for row in (header, *_rows(columns)):
            sheet.append([cell(value) for value in row])
        book.save(content)  # on a full disk, openpyxl would leave its archive open
        file.write(content.getbuffer())
