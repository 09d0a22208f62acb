"""A table from any source: its first rows, which tell its layout, and then whole columns."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from grnbench.data.errors import UserError
from grnbench.data.limits import check_size
from grnbench.io.cells import GAPS, PADDING, Factor, as_text, is_gap, is_number
from grnbench.io.headings import role_of
from grnbench.io.reader import Reader
from grnbench.numerics.arrays import Floats

HEAD_ROWS, HEAD_CELLS, FEWEST_HEAD_ROWS = 200, 20_000, 12
_GAP = f"(?i)^({'|'.join(map(re.escape, GAPS))})$"


class Columns(NamedTuple):
    """Chosen columns of a table. A missing number is NaN."""

    texts: list[Factor]
    numbers: Floats


class NotANumberError(Exception):
    """Its arguments are the cell's position, and the cell."""


class Table:
    """A subclass sets `head`, and supplies `_blocks` and `place`."""

    head: list[list[str]]
    """The first rows, all of one length. A header that is one field short has gained a blank."""
    has_header: bool | None = None
    """Whether the first row holds names, where the source itself tells."""
    has_labels = False
    """The source itself tells that the first column names the rows."""
    short_header = False
    """As when R leaves out the heading of the row names."""
    comment: list[str] | None = None
    """The fields of a comment just above the table, as NumPy and DREAM5 write a header."""
    categorical: Collection[int] = ()
    """The columns that a data frame declares to hold categories."""
    columns_title = ""
    """What a data frame calls its columns as a whole."""
    genes_in: tuple[str, int] | None = None
    """For a format with genes in rows: its name, and how many columns describe them."""

    def __init__(self, name: str, kind: str, reader: Reader) -> None:
        self.name, self.kind, self.reader = name, kind, reader

    @property
    def width(self) -> int:
        return len(self.head[0])

    def set_header(self, header: list[str] | None) -> None:
        """Take `head[0]`, the `comment` or nothing as the header. Columns then go by number."""
        self.header, self.skip = header, int(header is self.head[0])
        self.headings = header or [str(column + 1) for column in range(self.width)]
        self.columns = [list(cells[self.skip :]) for cells in zip(*self.head, strict=True)]
        self.given = self.reader.given_roles(self.kind, self.headings)

    def roles(self, among: Sequence[str]) -> list[str | None]:
        """Each column's role, as given or by its heading."""
        known = [role_of(name, among) for name in self.header or [""] * self.width]
        overruled = set(self.given.values()) - {"keep", "ignore"}
        return [
            self.given.get(column, None if role in overruled else role)
            for column, role in enumerate(known)
        ]

    def title(self, column: int) -> str:
        return repr(self.headings[column]) if self.header else f"column {column + 1}"

    def advice(self, **columns: int) -> str:
        """The option that gives columns these roles, in this file alone."""
        roles = (f"{self.kind}.{role}={self.headings[at]}" for role, at in columns.items())
        return f"`--columns {','.join(roles)}`"

    def error(self, problem: str) -> UserError:
        return UserError(f"{self.name}: {problem}")

    def fewest_rows(self) -> int:
        """A low estimate of the table's length, known before it is read."""
        return len(self.head)

    def check_size(self) -> None:
        check_size(self.name, values=self.fewest_rows() * self.width)

    def place(self, row: int) -> str:
        """Where a row that `read` gave stands in the source."""
        raise NotImplementedError

    def read(self, texts: Sequence[int], numbers: Sequence[int] = ()) -> Columns:
        # Byte arrays grow in place, where joining the blocks would take twice the memory.
        known: list[dict[str, int]] = [{} for _ in texts]
        codes, values, count = [bytearray() for _ in texts], bytearray(), 0
        try:
            for block in self._blocks(texts, numbers):
                for code, stored, (names, local) in zip(known, codes, block.texts, strict=True):
                    moves = [code.setdefault(name, len(code)) for name in names]
                    stored += np.array(moves, np.int32).take(local).data
                values += block.numbers.ravel().data
                count += len(block.numbers)
        except NotANumberError as error:
            (row, column), cell = error.args
            raise self._not_a_number(count + row, numbers[column], cell) from None
        factors = []
        for code, stored in zip(known, codes, strict=True):
            (names, moved), found = Factor.of(map(self.text, code)), np.frombuffer(stored, np.int32)
            factors.append(Factor(names, found if len(names) == len(code) else moved[found]))
        return Columns(factors, np.frombuffer(values).reshape(count, len(numbers)))

    def text(self, cell: str) -> str:
        return as_text(cell)

    def _blocks(self, texts: Sequence[int], numbers: Sequence[int]) -> Iterator[Columns]:
        raise NotImplementedError

    def _not_a_number(self, row: int, column: int, cell: str) -> UserError:
        remedy = (
            "Its mark could be for decimals or thousands. Save numbers without thousands "
            "separators and with one decimal mark, which `--decimal` can name"
            if is_number(cell)
            else f"Correct it: a number has no unit and no thousands separator. To leave the "
            f"column out, choose {self.advice(ignore=column)}"
        )
        found = f"{cell[:40]!r} for a number in {'column ' * bool(self.header)}{self.title(column)}"
        return self.error(f"{self.place(row)} has {found}. {remedy}.")


def head_rows(width: int) -> int:
    return min(HEAD_ROWS, max(FEWEST_HEAD_ROWS, HEAD_CELLS // max(width, 1)))


def to_numbers(columns: Sequence[Any], rows: int, mark: str = ".") -> Floats:
    """Convert pyarrow arrays of text, which become the columns of a matrix."""
    import pyarrow as pa
    from pyarrow import compute

    def converted(cells: Any) -> Any:
        return np.from_dlpack(cells.cast(pa.float64())).reshape(-1, rows).T

    if not columns or not rows:
        return np.empty((rows, len(columns)))
    given = cells = pa.concat_arrays(columns) if len(columns) > 1 else columns[0]
    with suppress(pa.ArrowInvalid):
        if mark == ".":
            return converted(cells)
    cells = compute.replace_substring_regex(compute.utf8_trim(cells, PADDING), _GAP, "nan")
    for old, new in [("−", "-"), *([(".", "!"), (",", ".")] if mark == "," else [])]:
        cells = compute.replace_substring(cells, old, new)
    try:
        return converted(cells)
    except pa.ArrowInvalid:
        other = "," if mark == "." else "."
        texts = enumerate(as_text(cell.as_py()) for cell in given)
        at, cell = next((at, c) for at, c in texts if not (is_gap(c) or _is_plain(c, other)))
        raise NotANumberError((at % rows, at // rows), cell) from None


def _is_plain(cell: str, wrong_mark: str) -> bool:
    return is_number(cell) and wrong_mark not in cell
