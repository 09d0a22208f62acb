"""A run's folder, as the report reads it."""

import io
import json
import re
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from grnbench.data.axes import HUB_CORRECTED, METHOD_KINDS, METHOD_LISTS
from grnbench.data.errors import UserError, counted
from grnbench.evaluation.statistics import REPEAT_LIMIT

_LABELS = (
    "dataset threshold_kind split method stage regulator target network candidate_rule remarks "
    "job reason log kind family option value source variable note detail credit"
)
NAMES = frozenset([*METHOD_KINDS, *_LABELS.split()])
"""The columns that are text, whatever they hold."""
OWN_SIZES = ("structures", "neighbours", "structure_trace")
"""The structure study's tables, whose sample sizes are what it is about."""
RANDOM_VECTORS, RANKING = "random-vectors", "ranking"
CONTROL_OF = {"inference": RANKING, "classifier": RANDOM_VECTORS}
"""The controls that there is one of for each method of a kind, as in `ranking+genere`."""
_FOLDERS = re.compile(r"""(?<![^\s'"(=\[])(/([^\s/]+/)+|([^\s:/'"]+/)*work/([^\s/]+/)+)""")


class Run:
    """The tables as they are now. A later run into the same folder does not change them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = {path.stem: path.read_bytes() for path in sorted(folder.glob("tables/*.tsv"))}
        path = folder / "provenance.json"
        self.provenance: dict[str, Any] = json.loads(path.read_bytes()) if path.exists() else {}
        self.configuration: dict[str, Any] = self.provenance.get("configuration", {})
        self.focus: str | None = self.configuration.get("focus")
        self._parsed: dict[tuple[str, ...], pd.DataFrame] = {}
        self.name = Path(self.configuration.get("out", "")).name or folder.resolve().name

    def read(self, name: str, text: tuple[str, ...] = ()) -> pd.DataFrame:
        """`tables/<name>.tsv`, which is empty if absent. `text` adds to the columns of names."""
        if (name, *text) not in self._parsed:
            self._parsed[name, *text] = self._parse(name, text)
        return self._parsed[name, *text].copy()

    def _parse(self, name: str, text: tuple[str, ...]) -> pd.DataFrame:
        if name not in self.files:
            return pd.DataFrame()
        try:
            columns = pd.read_csv(io.BytesIO(self.files[name]), sep="\t", nrows=0).columns
            names = NAMES.union(text).intersection(columns)
            return pd.read_csv(
                io.BytesIO(self.files[name]),
                sep="\t",
                dtype=dict.fromkeys(names, str),
                keep_default_na=False,
                na_values={key: ["", "nan", "NaN", "NA"] for key in columns if key not in names},
            )
        except ValueError as error:
            path = self.folder / "tables" / f"{name}.tsv"
            raise UserError(f"Cannot read {path}: {error}. Delete it and run again.") from error

    def all_rows(self, name: str, text: tuple[str, ...] = ()) -> pd.DataFrame:
        """A table with `dataset` and `noise` gains `block`, the label of that statistical block."""
        table = self.read(name, text)
        if {"dataset", "noise"} <= set(table):
            table["dropout"] = table.get("dropout", 0.0)  # version 0.1 had none
            table["block"] = list(map(block_label, table.dataset, table.noise, table.dropout))
            if "samples" not in table:  # version 0.1 had one size for each data set
                table["samples"] = table.dataset.map(self.largest_sizes).fillna(0)
            if name not in OWN_SIZES and not (limits := self._repeat_limits(table)).empty:
                table[REPEAT_LIMIT] = limits.min(axis=1)
        return table

    def _repeat_limits(self, table: pd.DataFrame) -> pd.DataFrame:
        """For each kind of method that sets its own `repeats`, that number in each row."""
        columns = {}
        for kind in METHOD_KINDS:
            limits = self.setting(kind, "repeats")
            if limits and kind in table:
                columns[kind] = table[kind].map(limits)
            elif limits and "control" in table:
                prefix = "" if kind == "predictor" else f"{CONTROL_OF.get(kind)}+"
                columns[kind] = table.method.map({prefix + x: n for x, n in limits.items()})
        return pd.DataFrame(columns)

    def entries(self, kind: str) -> dict[str, dict[str, Any]]:
        """The configuration's entry for each method and variant of a kind."""
        lists = [self.configuration.get(key, []) for key, of in METHOD_LISTS.items() if of == kind]
        if kind == "learner":
            lists = [self.configuration.get("structure", {}).get("learners", [])]
        given = {entry["name"]: entry for entries in lists for entry in entries}
        sweeps = self.sweeps[(self.sweeps.kind == kind) & self.sweeps.family.isin(given)]
        return given | {row.method: given[row.family] for row in sweeps.itertuples()}

    def setting(self, kind: str, key: str) -> dict[str, Any]:
        """A key of the configuration's entries, for the methods and variants that have it."""
        return {name: entry[key] for name, entry in self.entries(kind).items() if entry.get(key)}

    def table(self, name: str, text: tuple[str, ...] = ()) -> pd.DataFrame:
        """The rows that are ranked and tested: one size of a data set, one variant of a sweep."""
        table = self.all_rows(name, text)
        if "block" in table and name not in OWN_SIZES:
            table = at_size(table, self.largest_sizes)
        if name == "predictors" and not table.empty:
            table = table[~table.method.isin(self.other_variants("predictor"))]
        return self.one_variant(table, METHOD_KINDS).reset_index(drop=True)

    def one_variant(self, table: pd.DataFrame, kinds: Collection[str]) -> pd.DataFrame:
        """Leave out the other variants of these kinds of method, and the controls made for them."""
        for kind in kinds:
            others = self.other_variants(kind)
            if kind in table:
                table = table[~table[kind].isin(others)]
            if kind in CONTROL_OF and "control" in table:
                table = table[~table.method.isin([f"{CONTROL_OF[kind]}+{x}" for x in others])]
        return table

    @cached_property
    def sizes(self) -> pd.DataFrame:
        """Each `dataset` with each of its numbers of `samples`."""
        return self.read("datasets").reindex(columns=["dataset", "samples"]).drop_duplicates()

    @property
    def has_subsets(self) -> bool:
        return bool(self.sizes.dataset.duplicated().any())

    @cached_property
    def largest_sizes(self) -> pd.Series:
        return self.sizes.groupby("dataset").samples.max()

    @cached_property
    def sweeps(self) -> pd.DataFrame:
        """A row for each variant and option."""
        return self.read("sweeps").reindex(columns=["kind", "method", "family", "option", "value"])

    @cached_property
    def kinds(self) -> pd.Series:
        """Each data set's kind of data. Version 0.1 recorded none."""
        datasets = self.read("datasets").reindex(columns=["dataset", "kind"])
        return datasets.groupby("dataset").kind.first()

    def noted(self, note: str) -> pd.DataFrame:
        """The methods and data sets that have this note."""
        notes = self.read("notes").reindex(columns=["kind", "method", "dataset", "note", "detail"])
        return notes[notes.note == note]

    def representatives(self, kind: str) -> dict[str, str]:
        """The variant that stands for each sweep. No score has a say in it."""
        families = self.sweeps[self.sweeps.kind == kind].groupby("family", sort=False).method
        return {
            str(family): str(self.focus if self.focus in set(variants) else variants.iloc[0])
            for family, variants in families
        }

    def other_variants(self, kind: str) -> set[str]:
        others = {*self.sweeps.method[self.sweeps.kind == kind]}
        others -= {*self.representatives(kind).values()}
        return others | {name + HUB_CORRECTED for name in others}

    def variant_note(self, kind: str, family: str) -> str:
        chosen = self.representatives(kind)[family]
        reason = "`focus` names it" if chosen == self.focus else "it is listed first"
        variants = self.sweeps.method[(self.sweeps.kind == kind) & (self.sweeps.family == family)]
        return (
            f"{chosen} stands for a sweep of {counted(variants.nunique(), 'variant')}, as {reason}."
        )

    def scope(self, kinds: Collection[str]) -> str:
        """What `table` leaves out for these kinds of method, as sentences to end a caption with."""
        notes = [self.variant_note(k, family) for k in kinds for family in self.representatives(k)]
        if self.has_subsets:
            notes.append("Each data set counts at its largest sample size.")
        return "".join(f" {note}" for note in notes)


def at_size(table: pd.DataFrame, largest: pd.Series) -> pd.DataFrame:
    """Leave out each data set's smaller sizes: subsets of its samples are no further evidence."""
    return table[~(table.samples < table.dataset.map(largest))]


def without_folders(text: str) -> str:
    """Of an absolute path, or one into a run's `work` folder, leave only the file's name.

    >>> without_folders("out/work/download/0f1c/a.csv and '/home/me/b.csv', but not data/c.csv")
    "a.csv and 'b.csv', but not data/c.csv"
    """
    return _FOLDERS.sub("", text)


def block_label(dataset: str, noise: float, dropout: float) -> str:
    levels = {"noise": noise, "dropout": dropout}
    named = ", ".join(f"{axis} {level:g}" for axis, level in levels.items() if level)
    return f"{dataset} ({named})" if named else dataset


def without_idle_dropout(table: pd.DataFrame) -> pd.DataFrame:
    """Few studies have dropout, and the others need no column of zeros."""
    return table if table.dropout.any() else table.drop(columns="dropout")


def pivot_means(frame: pd.DataFrame, rows: str, columns: str, values: str) -> pd.DataFrame:
    """Pivot to means, keeping the order of first appearance, which is the configuration's."""
    means = frame.groupby([rows, columns], sort=False)[values].mean().unstack()
    return means.reindex(index=frame[rows].unique(), columns=frame[columns].unique())
