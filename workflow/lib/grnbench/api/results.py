"""What `run` returns."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Self

import pandas as pd
from matplotlib.figure import Figure

from grnbench.report.document import Contents
from grnbench.report.style import drawn
from grnbench.studies.build import report_contents
from grnbench.studies.run import Run


class Results(pd.DataFrame):
    """A run's measurements as a data frame, which also gives its other tables and its figures.

    The rows are those of `scores.tsv`. A run without the grid gives those of `predictors.tsv` if
    it has a predictor, and otherwise those of `rankings.tsv`, `stability.tsv` or
    `structures.tsv`.
    """

    _metadata: ClassVar[list[str]] = ["_run"]
    _run: Run

    @classmethod
    def read(cls, folder: Path) -> Self:
        run = Run(folder)
        predictors = run.read("predictors")
        names = ["scores", "predictors", "rankings", "stability", "structures"]
        if predictors.empty or predictors.control.all():
            names.remove("predictors")
        filled = (table for table in map(run.read, names) if not table.empty)
        results = cls(next(filled, run.read("scores")))
        results._run = run
        return results

    @property
    def folder(self) -> Path:
        """The output folder, which holds `report.html`."""
        return self._run.folder

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table of `tables/` and `summary/`, by its file's name without the ending."""
        derived = {
            table.name: table.frame.reset_index(drop=True) for table in self._contents.tables
        }
        return {name: self._run.read(name) for name in self._run.files} | derived

    @cached_property
    def figures(self) -> Mapping[str, Figure]:
        """Every figure of `figures/` by its name, as a matplotlib figure to show, edit or save."""
        return _Figures(self._contents)

    @cached_property
    def _contents(self) -> Contents:
        return report_contents(self._run)


class _Figures(Mapping[str, Figure]):
    """Draws each figure when it is first asked for."""

    def __init__(self, contents: Contents) -> None:
        self._figures = {figure.name: figure for figure in contents.figures}
        self._drawn: dict[str, Figure] = {}

    def __getitem__(self, name: str) -> Figure:
        if name not in self._drawn:
            self._drawn[name] = drawn(self._figures[name])
        return self._drawn[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        return f"Figures({list(self)})"
