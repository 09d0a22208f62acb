"""What a report is made of. A study turns a run into sections of these; `build` writes them."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple, TypeAlias

import matplotlib.figure
import pandas as pd

CONTROL = " (control)"
"""Ends a control's name wherever one is shown."""


@dataclass(eq=False)
class Exhibit:
    """A table or a figure. `name` is that of its files."""

    name: str
    caption: str
    _: KW_ONLY
    title: str
    number: str = ""
    """What a paper calls its own version, such as "Figure 8"."""

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}" if self.number else self.title


@dataclass(eq=False)
class Table(Exhibit):
    """Written as TSV, Markdown and LaTeX, and shown sortable. The frame's index is not shown."""

    frame: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)
    """Format specifications by column, such as `.1%`, where three digits will not do."""
    best_across: Sequence[str] = ()
    """The columns among which each row's highest value is set in bold."""
    best_down: Sequence[str] = ()
    """The columns whose own best value is set in bold."""
    spread: pd.DataFrame | None = None
    """Standard deviations over repeats for some columns, with the frame's rows in its order."""
    marks: pd.DataFrame | None = None
    """Likewise, the signs that follow some numbers. The caption explains them."""

    def __post_init__(self) -> None:
        if self.spread is not None and self.spread.notna().any(axis=None):
            self.caption += " After ± stands the standard deviation over repeats."


@dataclass(eq=False)
class Figure(Exhibit):
    """Written as PNG and PDF. `draw` must pickle: use `partial` on a module's function."""

    draw: Callable[[], matplotlib.figure.Figure]


@dataclass(eq=False)
class Details:
    """Items that the page shows folded."""

    title: str
    items: Sequence["Item"]


Item: TypeAlias = str | Table | Figure | Details


@dataclass(eq=False)
class Answer:
    """A study's finding, which opens the page and is printed when a run ends."""

    question: str
    finding: str
    sentences: Sequence[str]
    table: Table
    notes: Sequence[str] = ()
    """What qualifies the finding. The page has these below the table."""


@dataclass(eq=False)
class Section:
    """Paragraphs (plain strings; empty ones are skipped), tables and figures under a title."""

    title: str
    items: Sequence[Item]
    answer: Answer | None = None


class Term(NamedTuple):
    """A word that the page explains where it first appears."""

    name: str
    pattern: str
    """A regular expression that finds it, from the start of a word."""
    meaning: str


@dataclass(eq=False, kw_only=True)
class Contents:
    """A whole report, with its tables and figures under distinct file names."""

    name: str
    data: str
    """A paragraph on what the methods ran on."""
    origins: str
    """A paragraph on where the methods come from."""
    sections: Sequence[Section]
    failures: Table | None
    terms: Sequence[Term]

    def __post_init__(self) -> None:
        self.answers = [section.answer for section in self.sections if section.answer]
        self.opening_tables = [self.failures] if self.failures else []
        self.opening_tables += [answer.table for answer in self.answers]
        items = exhibits([*self.opening_tables, *(x for each in self.sections for x in each.items)])
        self.tables = [item for item in items if isinstance(item, Table)]
        self.figures = [item for item in items if isinstance(item, Figure)]
        _number_namesakes(self.tables)
        _number_namesakes(self.figures)


def _number_namesakes(items: Sequence[Exhibit]) -> None:
    """Users' names can join to the same file name: `a-b` with `c`, and `a` with `b-c`."""
    seen: Counter[str] = Counter()
    for item in items:
        seen[item.name] += 1
        if seen[item.name] > 1:
            item.name += f".{seen[item.name]}"


def labelled(table: pd.DataFrame, heading: str) -> pd.DataFrame:
    """Make a frame's index its first column, even if a method has the same name."""
    return table.rename_axis(index=heading, columns=None).reset_index(allow_duplicates=True)


def slug(name: str) -> str:
    """A user's name as part of a file's. If it must change, a digest keeps it distinct."""
    plain = "-".join(re.findall("[a-z0-9]+", name.lower()))[:40]
    return plain if plain == name else f"{plain}-{digest(name):06x}".lstrip("-")


def digest(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:3])


def exhibits(items: Iterable[Item]) -> list[Exhibit]:
    """The tables and figures in their order, the folded ones too."""
    found: list[Exhibit] = []
    for item in items:
        if isinstance(item, Details):
            found += exhibits(item.items)
        elif isinstance(item, Exhibit):
            found.append(item)
    return found
