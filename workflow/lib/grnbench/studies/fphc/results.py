"""The FPHC study's tables, averaged over repeats and set against hill climbing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import pandas as pd

from grnbench.evaluation.statistics import Comparison, compare
from grnbench.studies.run import Run, pivot_means

BASELINE = "hc"
CELL = ["dataset", "samples"]
MEASURES = {"f_score": "F", "shd": "SHD", "ushd": "USHD", "seconds": "seconds"}


@dataclass(frozen=True, eq=False)
class Results:
    networks: pd.DataFrame
    """Indexed by name."""
    runs: pd.DataFrame
    """A row per learner and table."""
    selections: pd.DataFrame
    """A row per selector of neighbours and table."""
    variant_runs: pd.DataFrame
    traces: pd.DataFrame

    @classmethod
    def of(cls, run: Run) -> Self | None:
        runs = run.table("structures", text=("learner",))
        if runs.empty:
            return None
        return cls(
            run.table("structure_networks", text=("kind", "source")).set_index("dataset"),
            runs,
            run.table("neighbours"),
            run.table("structure_variants", text=("variant",)),
            run.table("structure_trace", text=("variable",)),
        )

    @cached_property
    def neighbours(self) -> pd.DataFrame:
        return self.selections if self.selections.empty else _means(self.selections, "method")

    @cached_property
    def variants(self) -> dict[str, pd.DataFrame]:
        """The runs under each variant. Those that it does not affect stand as they are."""
        keys, main = [*CELL, "repeat", "learner"], self.runs.assign(varied=False)
        groups = [] if self.variant_runs.empty else self.variant_runs.groupby("variant", sort=False)
        return {
            str(label): pd.concat([main, rows.assign(varied=True)]).drop_duplicates(
                keys, keep="last"
            )
            for label, rows in groups
        }

    def described(self, rows: pd.DataFrame) -> pd.DataFrame:
        """With each network's kind and source, and `work`: the tests and scores together."""
        if rows.empty:
            return rows
        work = rows.reindex(columns=["tests", "scores"]).sum(axis=1, min_count=2)
        return rows.join(self.networks[["kind", "source"]], on="dataset").assign(work=work)

    @cached_property
    def means(self) -> pd.DataFrame:
        """A row per network, sample size and learner, with each measure's ratio to HC's mean."""
        means = _means(self.runs, "learner")
        return means.join((means[list(MEASURES)] / self.baseline(means)).add_suffix("_ratio"))

    def baseline(self, rows: pd.DataFrame) -> pd.DataFrame:
        """HC's means for each row's network and size. They are missing where a ratio has none."""
        means = self.runs[self.runs.learner == BASELINE].groupby(CELL)[list(MEASURES)].mean()
        return rows[CELL].join(means.where(means > 0), on=CELL)[list(MEASURES)]

    @cached_property
    def series(self) -> list[str]:
        """The networks that were sampled at several sizes."""
        sizes = self.runs.groupby("dataset", sort=False).samples.nunique()
        return list(sizes.index[sizes > 1])

    @cached_property
    def blocks(self) -> pd.Series:
        """For each row of `means`, its network and sample size in words."""
        return self.means.dataset + " at " + self.means.samples.map("{:,}".format)

    def by_block(self, measure: str) -> pd.DataFrame:
        """A row per network and sample size, and a column per learner."""
        return pivot_means(self.means.assign(block=self.blocks), "block", "learner", measure)

    @cached_property
    def comparisons(self) -> dict[str, Comparison]:
        return {
            MEASURES[measure]: compare(
                self.by_block(measure), higher_is_better=measure == "f_score"
            )
            for measure in ("shd", "ushd", "f_score")
        }


def _means(rows: pd.DataFrame, method: str) -> pd.DataFrame:
    return rows.drop(columns="repeat").groupby([*CELL, method], sort=False).mean().reset_index()
