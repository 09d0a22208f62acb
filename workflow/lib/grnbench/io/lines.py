"""The lines of a text file: what separates their fields, and where a table starts among them."""

import csv
import gzip
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from grnbench.data.errors import UserError
from grnbench.io.cells import PADDING, as_text, is_number
from grnbench.io.files import ending, is_gzipped, reading
from grnbench.io.headings import heads_names, role_of
from grnbench.io.table import head_rows

FORMULA = re.compile(r"'*[=+\-@].")
"""A name that a spreadsheet would compute. In `.csv` files it stands behind an apostrophe."""
TITLE_ROWS = 20

csv.field_size_limit(2**31 - 1)


class Row(NamedTuple):
    line: int
    cells: list[str]


class TextFile:
    """Rows of any length, apart from blank ones and comments."""

    delimiter = "\t"

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self.path, self._guarded = path, content is None and ending(path) == ".csv"
        self._gzipped = content is None and is_gzipped(path)
        with reading(path):  # a pipe reads only once
            self._content = path.read_bytes() if content is None and not path.is_file() else content
            stored = path.stat().st_size if self._content is None else len(self._content)
        self.size = stored * (3 if self._gzipped else 1)
        with self.lines() as lines:
            self.first_line = next(lines, "")
            self.mark = "!" if self.first_line.startswith("!Series_") else "#"
            filled = (line for line in chain([self.first_line], lines) if as_text(line))
            bare = (line for line in filled if not self.is_comment(line))
            self.sample = list(islice(bare, head_rows(len(self.first_line) // 8) // 2 + 4))
        if any("\0" in line for line in self.sample):
            raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.")

    def find_delimiter(self, *, names_only: bool) -> None:
        """The separator in most lines. Most lower ones must have it, or in a list of names all."""
        bare = [re.sub(r'"[^"]*"', "", line).rstrip() for line in self.sample]
        # Beside semicolons or tabs, a comma between digits is a decimal mark.
        bare = [re.sub(r",(?<=\d,)(?=\d)", "", b) if ";" in b or "\t" in b else b for b in bare]
        lower = bare[len(bare) // 2 :]
        needed = max(len(lower) if names_only else len(lower) / 2, 1)
        usable = [mark for mark in "\t;,|" if sum(mark in line for line in lower) >= needed]
        usual = max(usable, key=lambda mark: sum(mark in line for line in bare), default=None)
        self.delimiter = usual or ("\t" if names_only else " ")

    @contextmanager
    def lines(self) -> Iterator[TextIOWrapper]:
        with (
            reading(self.path),
            self.path.open("rb") if self._content is None else BytesIO(self._content) as file,
        ):
            yield TextIOWrapper(gzip.GzipFile(fileobj=file) if self._gzipped else file, "utf-8-sig")

    def is_comment(self, line: str) -> bool:
        return line.lstrip(" ").startswith(self.mark)

    def aligned(self, text: str) -> str:
        """With one space between the fields, if spaces separate them."""
        if self.delimiter != " ":
            return text
        text = re.sub(r"[ \t]{2,}|\t", " ", text)
        return text.replace("\n ", "\n").replace(" \n", "\n").strip(" ")

    def text(self, cell: str) -> str:
        cell = as_text(cell)
        return cell[1:] if self._guarded and cell[:1] == "'" and FORMULA.match(cell) else cell

    def fields(self, lines: Iterable[str]) -> Any:
        return csv.reader(map(self.aligned, lines), delimiter=self.delimiter, skipinitialspace=True)

    def rows(self) -> Iterator[Row]:
        with self.lines() as lines:
            rows, line = self.fields("" if self.is_comment(each) else each for each in lines), 1
            for cells in rows:
                # A note may span lines, but then none of them looks like a row.
                later = "".join(cells).split("\n")[1:] if rows.line_num > line else []
                if any(part.count(self.delimiter) >= max(len(cells) - 1, 1) for part in later):
                    raise UserError(
                        f"{self.path}: line {line:,} opens a double quote that is not closed. "
                        "Close or remove it."
                    )
                # What `text` does, without a call for each of a wide row's cells.
                cells = [cell.strip(PADDING) for cell in cells]
                if self._guarded and "'" in "".join(cells):
                    cells = list(map(self.text, cells))
                if any(cells):
                    yield Row(line, cells)
                line = rows.line_num + 1


def extent(cells: Sequence[str]) -> int:
    """The number of fields up to the last that is filled."""
    return next((end for end in range(len(cells), 0, -1) if cells[end - 1]), 0)


def title_rows(rows: list[Row]) -> int:
    """How many rows stand above the table: lone cells, or anything narrower than a header."""
    filled = [sum(map(bool, row.cells)) for row in rows]
    lone = next((index for index, count in enumerate(filled) if count > 1), 0)
    if 2 * sum(count > 1 for count in filled[lone:]) <= len(rows) - lone or lone > TITLE_ROWS:
        return 0
    numeric = [any(map(is_number, row.cells)) for row in rows[: TITLE_ROWS + 1]]
    for index in range(lone + 1, len(numeric) - 1):
        widest = max(extent(row.cells) for row in rows[:index])
        set_apart = rows[index].line > rows[index - 1].line + 1
        if widest < filled[index] and not numeric[index] and (set_apart or numeric[index + 1]):
            return index
    # The header of one column beside the row names is a lone cell too, as in ",Time".
    if lone and filled[lone] == 2 and not heads_names(rows[lone].cells[0] or "?"):
        above, below = rows[lone - 1].cells, rows[lone].cells
        if (len(above) == 1 and role_of(above[0])) or extent(above) == extent(below):
            return lone - 1
    return lone
