"""From scores per fold to a verdict: pooling, blocks, Friedman with Nemenyi, and Wilcoxon."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from grnbench.data.axes import INSTANCE
from grnbench.evaluation.counts import COUNTS, count_measures
from grnbench.evaluation.ranking import RANKING_METRICS

ALPHA = 0.05
FEWEST_BLOCKS = 6
"""That a test needs. With fewer, even a win on every block has a two-sided p above 0.05."""
REPEAT_LIMIT = "repeat_limit"
"""A column that says how many repeats a method was meant to run in, if not in all."""
DECIMALS = 12  # means that differ only by the order of a sum are ties
_NAMED_BLOCKS = 4


def pool_folds(scores: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """A row per cell, with measures from its summed counts and ranking measures averaged.

    A cell that lacks some of the folds of its instance and split is left out.
    """
    groups = scores.groupby(list(dict.fromkeys([*INSTANCE, "split", *keys])), sort=False)
    averaged = [name for name in (*RANKING_METRICS, REPEAT_LIMIT) if name in scores]
    cells = groups[COUNTS].sum().join(groups[averaged].mean())
    cells = cells.assign(folds=groups.size()).reset_index()
    cells = cells[cells.folds == cells.groupby([*INSTANCE, "split"]).folds.transform("max")]
    return cells.assign(**count_measures(*(cells[count].to_numpy() for count in COUNTS)))


def block_means(cells: pd.DataFrame, keys: Sequence[str], measures: Sequence[str]) -> pd.DataFrame:
    """Average each method's cells (thresholds, repeats) within a block, and count them.

    A method that lacks some of its cells gets no row, as its mean would not compare. One that was
    configured with fewer repeats lacks none.
    """
    groups = cells.groupby(["block", *keys], sort=False)
    means = groups[list(measures)].mean().assign(cells=groups.size())
    if REPEAT_LIMIT in cells:
        means[REPEAT_LIMIT] = groups[REPEAT_LIMIT].min()
    means = means.reset_index()
    filled = means.cells
    if REPEAT_LIMIT in cells and "repeat" not in keys:
        repeats = means.block.map(cells.groupby("block").repeat.max())
        filled = filled / np.fmin(means[REPEAT_LIMIT], repeats)
    return means[filled == filled.groupby(means.block).transform("max")]


def repeat_spread(
    cells: pd.DataFrame, keys: Sequence[str], measures: Sequence[str]
) -> pd.DataFrame:
    """The standard deviation over repeats of the means by `keys`; NaN for a single repeat.

    A mean over several blocks takes only the repeats that all of them have.
    """
    if "block" not in keys:
        cells = cells[cells.repeat <= cells.groupby("block").repeat.max().min()]
    by_block = cells.groupby(list(dict.fromkeys(["block", *keys, "repeat"])))[list(measures)].mean()
    return by_block.groupby([*keys, "repeat"]).mean().groupby(list(keys)).std()


def complete(table: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Cut a table of blocks by methods down to one without gaps, and say what that left out.

    The methods with most gaps go until half of the blocks have none; then the other blocks go.
    """
    gaps = table.isna()
    if not gaps.to_numpy().any():
        return table, ""
    counts = gaps.sum()
    rare = counts > len(table)
    while gaps.loc[:, ~rare].any(axis=1).mean() > 0.5:
        rare = counts >= counts[~rare].max()
    kept = table.loc[:, ~rare].dropna()
    methods_by_blocks: dict[str, list[Hashable]] = {}
    for method in table.columns[gaps.any()]:
        lacking = table.index[gaps[method]]
        blocks = _listed(lacking) if len(lacking) <= _NAMED_BLOCKS else f"{len(lacking)} blocks"
        methods_by_blocks.setdefault(blocks, []).append(method)
    missing = [f"{_listed(methods)} on {blocks}" for blocks, methods in methods_by_blocks.items()]
    left_out = _listed(table.columns[rare]), _listed(table.index.difference(kept.index, sort=False))
    return kept, (
        f"No score for {'; '.join(missing)}. A missing score never counts as zero, so means and "
        f"ranks leave out {', and '.join(filter(None, left_out))}."
    )


def _listed(names: Sequence[Hashable]) -> str:
    """A method that lacks a score with several classifiers is named once."""
    partners: dict[str, list[str]] = {}
    for name in names:
        *others, own = name if isinstance(name, tuple) else [name]
        partners.setdefault(str(own), []).extend(map(str, others))
    return ", ".join(
        f"{own} (with {', '.join(others)})" if others else own for own, others in partners.items()
    )


def too_few(blocks: int) -> str:
    return f"a test needs {FEWEST_BLOCKS} blocks, and this comparison has {blocks}"


@dataclass(frozen=True, eq=False)
class Comparison:
    """Friedman's test and Nemenyi's. Where they cannot be run, `obstacle` says why."""

    ranks: pd.Series
    """Mean rank by method, best (lowest) first."""
    blocks: int
    missing: str
    obstacle: str = ""
    statistic: float = np.nan
    p_value: float = np.nan
    critical_difference: float = np.nan
    pairwise: pd.DataFrame | None = None

    def beats(self, method: str, other: str) -> bool:
        """Whether `method` ranks better, with both tests significant."""
        return bool(
            self.pairwise is not None
            and self.p_value < ALPHA
            and self.ranks[method] < self.ranks[other]
            and self.pairwise.loc[method, other] < ALPHA
        )

    @property
    def statement(self) -> str:
        return f"No test: {self.obstacle}." if self.obstacle else ""


def compare(table: pd.DataFrame, *, higher_is_better: bool = True) -> Comparison:
    """Rank the methods (columns) within each block (row), and test the ranks, allowing for ties."""
    table, missing = complete(table)
    ranks = table.round(DECIMALS).rank(axis=1, ascending=not higher_is_better)
    means = ranks.mean().dropna().sort_values(kind="stable")
    blocks, methods = ranks.shape
    centred = ranks.to_numpy() - (methods + 1) / 2
    if methods < 2:
        return Comparison(means, blocks, missing, "fewer than two methods have scores")
    if blocks < 2:
        return Comparison(means, blocks, missing, too_few(blocks))
    if not centred.any():
        return Comparison(means, blocks, missing, "all methods tie on every data set")
    from scikit_posthocs import posthoc_nemenyi_friedman
    from scipy.stats import chi2

    # Dividing by the ranks' own variance is the tie correction. SciPy's refuses two methods.
    statistic = (methods - 1) * (centred.sum(axis=0) ** 2).sum() / (centred**2).sum()
    return Comparison(
        means,
        blocks,
        missing,
        statistic=float(statistic),
        p_value=float(chi2.sf(statistic, methods - 1)),
        critical_difference=_range_quantile(methods)
        * (methods * (methods + 1) / blocks / 12) ** 0.5,
        pairwise=posthoc_nemenyi_friedman(ranks.reset_index(drop=True)),
    )


@cache
def _range_quantile(methods: int) -> float:
    from scipy.stats import studentized_range

    return float(studentized_range.ppf(1 - ALPHA, methods, np.inf))


def paired_tests(
    pairs: Mapping[Hashable, tuple[pd.Series, pd.Series]], *, higher_is_better: bool = True
) -> pd.DataFrame:
    """Two-sided Wilcoxon tests with Benjamini-Hochberg correction, a row per pair of series.

    Each test takes the blocks that both series have. With none that differ there is no p-value.
    """
    from scipy.stats import false_discovery_control, wilcoxon

    rows = []
    for first, second in pairs.values():
        gains = (first - second if higher_is_better else second - first).dropna().round(DECIMALS)
        means = first[gains.index].mean(), second[gains.index].mean(), gains.mean()
        counts = len(gains), int((gains > 0).sum()), int((gains < 0).sum())
        untied = gains[gains != 0]
        p_value = wilcoxon(untied).pvalue if len(untied) else np.nan
        rows.append((*means, *counts, _rank_biserial(gains) > 0, p_value))
    columns = ["first", "second", "gain", "blocks", "wins", "losses", "favoured", "p_value"]
    tests = pd.DataFrame(rows, index=list(pairs), columns=columns).assign(p_adjusted=np.nan)
    tested = tests.p_value.notna()
    if tested.any():
        tests.loc[tested, "p_adjusted"] = false_discovery_control(tests.p_value[tested])
    return tests.assign(better=tests.favoured & (tests.p_adjusted < ALPHA)).drop(columns="favoured")


def interval_margin(values: pd.Series | pd.DataFrame) -> Any:
    """Half of Student's interval for the mean of a series, or of each column."""
    from scipy.special import stdtrit

    return values.sem() * stdtrit(values.count() - 1, 1 - ALPHA / 2)


def effect_sizes(gains: pd.DataFrame) -> pd.DataFrame:
    """For each column of gains by block: Student's interval for its mean, and an effect size."""
    margin = interval_margin(gains)
    return pd.DataFrame(
        {
            "gain_low": gains.mean() - margin,
            "gain_high": gains.mean() + margin,
            "effect_size": gains.round(DECIMALS).apply(_rank_biserial),
        }
    )


def _rank_biserial(gains: pd.Series) -> float:
    """The ranks of the gains less those of the losses, as a share of all."""
    if gains.isna().all():
        return np.nan
    ranks = gains[gains != 0].abs().rank()
    return float((np.sign(gains) * ranks).sum() / max(ranks.sum(), 1))
