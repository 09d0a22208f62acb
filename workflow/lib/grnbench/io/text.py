"""A table in text. Its first rows tell its shape, and pyarrow parses the rest."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import StringIO
from itertools import chain, islice
from typing import IO, Any

import numpy as np

from grnbench.data.errors import UserError, counted
from grnbench.io.cells import Factor, as_text, is_number
from grnbench.io.lines import TITLE_ROWS, Row, TextFile, extent, title_rows
from grnbench.io.reader import Reader
from grnbench.io.table import Columns, NotANumberError, Table, head_rows, to_numbers
from grnbench.numerics.arrays import Mask
from grnbench.numerics.parallel import parallel_stream

BLOCK_CHARACTERS, CHARACTERS_PER_COLUMN = 1 << 22, 2_000
WIDE = 100
"""From so many columns of numbers on, pyarrow spends longer on the columns than on their cells."""
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")


class TextTable(Table):
    """Titles, comments and empty margins are no part of it."""

    def __init__(self, file: TextFile, kind: str, reader: Reader, *, titled: bool = True) -> None:
        super().__init__(str(file.path), kind, reader)
        self._file, rows = file, file.rows()
        self._rows = list(islice(rows, TITLE_ROWS // 2))
        if not self._rows:
            raise UserError(f"{self.name} is empty.")
        self._rows += islice(rows, head_rows(max(len(row.cells) for row in self._rows)))
        if file.mark == "!":
            self.has_header, self.genes_in = True, ("a GEO series matrix", 1)
        elif re.fullmatch(r"#1\.[23]\s*", file.first_line):
            self._skip_gct_preamble()
        elif titled and (count := title_rows(self._rows)):
            titles = [" ".join(filter(None, row.cells))[:60] for row in self._rows[:count]]
            reader.warn("left out", f"{self.name}: skipped text above the table", titles)
            del self._rows[:count]
        self._find_columns()
        self._read_above()

    def _find_columns(self) -> None:
        first, *others = rows_of_cells = [row.cells for row in self._rows]
        lengths = Counter(map(len, others or [first]))
        self._fields = max(lengths, key=lambda length: (lengths[length], length == len(first)))
        left = min(next(at for at, cell in enumerate(cells) if cell) for cells in rows_of_cells)
        right = max(map(extent, [first, *(row for row in others if len(row) == self._fields)]))
        self._span = range(left, right)
        self.head = [(cells + [""] * right)[left:right] for cells in rows_of_cells]
        self.short_header = len(first) < self._fields and extent(first) == right - 1
        if self.short_header:
            self.head[0] = ["", *self.head[0][:-1]]

    def fewest_rows(self) -> int:
        return self._file.size // (2 * max(sum(map(len, row)) + 3 * len(row) for row in self.head))

    def place(self, row: int) -> str:
        line, cells = next(islice(self._body(), row, None))
        return f"line {line:,} (which starts with {cells[self._span[0]][:40]!r})"

    def text(self, cell: str) -> str:
        return self._file.text(cell)

    def _skip_gct_preamble(self) -> None:
        """Version 1.3 counts the columns and the rows of annotation, too."""
        counts = [int(cell) for cell in self._rows.pop(0).cells if cell.isdecimal()]
        columns, rows = counts[2:4] if len(counts) > 3 else (1, 0)
        self._rows = list(islice(self._file.rows(), 1, rows + len(self._rows) + 1))
        del self._rows[1 : rows + 1]
        if len(self._rows) < 2:
            raise self.error("it starts like a GCT file, and has no table.")
        self.has_header, self.genes_in = True, ("a GCT file", columns + 1)

    def _read_above(self) -> None:
        """Look for a header in a comment, and for quotes that mark one."""
        with self._file.lines() as lines:
            *above, first = islice(lines, self._rows[0].line)
            below = next(filter(as_text, lines), '"')
        # R and DREAM quote names and leave numbers bare, which marks a header of numeric names.
        if first.rstrip().endswith('"') and first.count('"') > 2 and '"' not in below:
            self.has_header = True
        if (last := next(filter(as_text, reversed(above)), "")).lstrip(" ").startswith("#"):
            names = [*map(self._file.text, next(self._file.fields([last.lstrip("# ")]), []))]
            self.comment = names[: self.width] if extent(names) == self.width else None

    def _body(self) -> Iterator[Row]:
        return (row for row in self._file.rows() if row.line >= self._rows[self.skip].line)

    def _blocks(self, texts: Sequence[int], numbers: Sequence[int]) -> Iterator[Columns]:
        parse = partial(self._parse, texts=texts, numbers=numbers, mark=self._decimal_mark(numbers))
        return parallel_stream(parse, filter(None, self._text_blocks()), self.reader.threads)

    def _text_blocks(self) -> Iterator[bytes]:
        """Whole rows without blank ones and comments, each after one line break."""
        file, size = self._file, max(BLOCK_CHARACTERS, CHARACTERS_PER_COLUMN * self.width)
        padding = f" \t\xa0\ufeff{file.delimiter}"
        blank = re.compile(rf'\n(?:[{padding}]|"")*+(?=\n|\Z)')
        comment = re.compile(rf"\n *{file.mark}.*")
        if len(self._rows) <= self.skip:
            return
        with file.lines() as lines:
            above = list(islice(lines, self._rows[self.skip].line - 1))
            comment.sub(self._drop_comment, "\n" + "".join(above[self._rows[0].line :]))
            while block := _next_rows(lines, size):
                block = comment.sub(self._drop_comment, block) if file.mark in block else block
                text = block.encode()
                if file.delimiter == " " or _a_row_starts_with(text, f'{padding}"\n'):
                    text = file.aligned(blank.sub("", block)).encode()
                yield text

    def _drop_comment(self, comment: re.Match[str]) -> str:
        first, *others = map(as_text, comment[0].strip().split(self._file.delimiter))
        if len(others) + 1 >= self.width and any(others) and re.match("#[^# ]", first):
            with self._file.lines() as lines:
                line = next(at for at, text in enumerate(lines, 1) if comment[0].strip() in text)
            raise self.error(
                f"line {line:,} starts with {first!r}, and could be a comment or data. Delete the "
                "row if it is a comment, or put the name in double quotes."
            )
        return ""

    def _parse(
        self, block: bytes, texts: Sequence[int], numbers: Sequence[int], mark: str
    ) -> Columns:
        import pyarrow as pa
        from pyarrow import csv as arrow

        is_square = self._fields == self.width
        if is_square and len(numbers) >= WIDE and list(numbers) == sorted(numbers):
            with suppress(NotANumberError):
                if columns := self._split(block, texts, numbers, mark):
                    return columns
        types = dict.fromkeys(map(str, texts), pa.dictionary(pa.int32(), pa.string()))
        types |= dict.fromkeys(map(str, numbers), pa.string())

        def parsed(text: bytes) -> pa.Table:
            names = list(map(str, range(self.width)))
            return arrow.read_csv(
                pa.py_buffer(text),
                arrow.ReadOptions(use_threads=False, block_size=len(text) + 1, column_names=names),
                arrow.ParseOptions(delimiter=self._file.delimiter, newlines_in_values=True),
                arrow.ConvertOptions(column_types=types, include_columns=list(types)),
            )

        table = None
        if is_square and not (b'"' in block and f'{self._file.delimiter} "'.encode() in block):
            with suppress(pa.ArrowInvalid):
                table = parsed(block)
        if table is None or len(table) != np.count_nonzero(_line_breaks(block)):
            table = parsed(self._squared(block.decode()).encode())
        # `combine_chunks` would copy even a lone chunk.
        arrays = [c.chunk(0) if c.num_chunks == 1 else c.combine_chunks() for c in table.columns]
        factors = [_factor(array) for array in arrays[: len(texts)]]
        return Columns(factors, to_numbers(arrays[len(texts) :], len(table), mark))

    def _split(
        self, block: bytes, texts: Sequence[int], numbers: Sequence[int], mark: str
    ) -> Columns | None:
        """All cells in one array, if the rows are complete and only plain names are quoted."""
        import pyarrow as pa
        from pyarrow import compute

        delimiter, lines = self._file.delimiter, block.split(b"\n")[1:]
        if b'"' in block:
            quoted = re.compile(
                f'"(?<![^{delimiter}]")([^"{delimiter}]*)"(?![^{delimiter}])'.encode()
            )
            lines = [quoted.sub(rb"\1", line, self.width - len(numbers) + 1) for line in lines]
            if any(b'"' in line for line in lines):
                return None
        # From buffers, since pyarrow imports pandas to convert anything else.
        offsets = np.cumsum([0, *map(len, lines)], dtype=np.int32)
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(lines))]
        whole = pa.Array.from_buffers(pa.string(), len(lines), buffers)
        rows = compute.split_pattern(whole, delimiter)
        if rows.value_lengths().unique().to_pylist() != [self.width]:
            return None
        every_cell = rows.flatten()

        def cells_in(columns: Sequence[int]) -> Any:
            places = np.add.outer(self.width * np.arange(len(rows), dtype=np.int64), columns)
            wanted = pa.Array.from_buffers(pa.int64(), places.size, [None, pa.py_buffer(places)])
            return every_cell.take(wanted)

        factors = [_factor(cells_in([at]).dictionary_encode()) for at in texts]
        cells = cells_in(numbers) if len(numbers) < self.width else every_cell
        return Columns(factors, to_numbers([cells], len(cells), mark).reshape(len(rows), -1))

    def _squared(self, block: str) -> str:
        """The rows without their empty margins and stray spaces, which pyarrow does not allow."""
        rows, text = [cells for cells in self._file.fields(StringIO(block)) if cells], StringIO()
        if len(rows) != block.count("\n") or not all(map(self._fits, rows)):
            for line, cells in self._body():  # once more, for the fault's line
                if not self._fits(cells):
                    raise self.error(
                        f"line {line:,} has {counted(extent(cells) - self._span.start, 'field')} "
                        f"where the table has {self.width:,}. It starts with {cells[0][:40]!r}. "
                        "Complete or delete it, and quote any name that holds the separator."
                    )
        inner = (cells[self._span.start : self._span.stop] for cells in rows if self._fits(cells))
        csv.writer(text, delimiter=self._file.delimiter).writerows(inner)
        return text.getvalue() + "\n"

    def _fits(self, cells: list[str]) -> bool:
        margins = cells[: self._span.start] + cells[self._span.stop :]
        return len(cells) >= self._span.stop and not any(map(as_text, margins))

    def _decimal_mark(self, numbers: Sequence[int]) -> str:
        """The mark that the first rows show. 1,234 and 1.234 may be a thousand, and show none."""
        if given := self.reader.options.get("decimal"):
            return "," if given == "comma" else "."
        cells = list(chain.from_iterable(self.columns[column] for column in numbers))
        commas = [cell for cell in cells if "," in cell and is_number(cell)]
        points = (cell for cell in cells if "." in cell and is_number(cell))
        if self._file.delimiter != ";":
            return "." if all(map(_THOUSANDS.fullmatch, commas)) else ","
        # Where every number has three decimals, either reading ranks and correlates alike.
        doubtful = all(map(_THOUSANDS.fullmatch, points)) and any(map(str.isdecimal, cells))
        return "," if commas or doubtful else "."


def _next_rows(lines: IO[str], size: int) -> str:
    """Whole rows of about this many characters, each after a line break. A quote may span lines."""
    parts = [part for part in (lines.read(size), lines.readline()) if part]
    is_open = sum(part.count('"') for part in parts if '"' in part) % 2
    while is_open and (line := lines.readline()):
        parts.append(line)
        is_open ^= line.count('"') % 2
    return "".join(["\n", *parts[:-1], parts[-1].removesuffix("\n")]) if parts else ""


def _line_breaks(text: bytes) -> Mask:
    return np.frombuffer(text, np.uint8) == ord("\n")


def _a_row_starts_with(text: bytes, characters: str) -> bool:
    """Whether one may, by its first byte, or the last row is empty. Far quicker than a pattern."""
    firsts = np.frombuffer(text, np.uint8)[1:][_line_breaks(text)[:-1]]
    wanted = [character.encode()[0] for character in characters]
    return text.endswith(b"\n") or bool(np.isin(firsts, wanted).any())


def _factor(array: Any) -> Factor:
    return Factor(array.dictionary.to_pylist(), np.from_dlpack(array.indices).view(np.int32))
