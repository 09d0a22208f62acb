"""What a grid shows for each of the INLOCANDA paper's claims. Intervals are over blocks."""

from collections.abc import Collection, Hashable, Sequence

import pandas as pd

from grnbench.data.errors import counted
from grnbench.evaluation.statistics import Comparison, compare, complete, paired_tests
from grnbench.report.digits import number, p_statement
from grnbench.studies.inlocanda.grid import ABLATED, PAPER_MEASURES, UNREDUCED, Grid
from grnbench.studies.verdicts import Effect, Evidence, Holds, UntestableError, all_of, most_of

ARACNE, MIN, PROD = "aracne", "inlocanda-min", "inlocanda-prod"
AVG, WAVG = "inlocanda-avg", "inlocanda-wavg"
CLASSIFIERS = ("clus", "jchaid", "jrip", "knn")
DREAM5_FIGURE = 13


def _short(reducer: str) -> str:
    names = {UNREDUCED: "GENERE", ARACNE: "ARACNE", MIN: "Min", PROD: "Prod", WAVG: "WAvg"}
    return "Avg" if reducer.startswith(AVG) else names[reducer]


def _six(avg: str) -> list[str]:
    return [UNREDUCED, ARACNE, MIN, PROD, avg, WAVG]


def _require(wanted: Sequence[str], present: Collection[str]) -> None:
    if absent := [name for name in wanted if name not in present]:
        raise UntestableError(f"results for {', '.join(absent)}")


def _listing(values: pd.Series | dict[str, Effect], spec: str) -> str:
    return ", ".join(
        f"{_short(str(name))} {format(x, spec) if isinstance(x, Effect) else number(x, spec)}"
        for name, x in values.items()
    )


def _shown_or_refuted(shown: bool, effect: Effect) -> Holds:
    """A test that finds no lead does not show that there is none; a loss does."""
    return True if shown else False if effect.above() is False else None


def _cells(grid: Grid, classifiers: Sequence[str] = ()) -> pd.DataFrame:
    """Those of whole blocks, for the given classifiers or all of the paper's in the run."""
    classifiers = classifiers or [name for name in grid.classifiers if name in CLASSIFIERS]
    _require(classifiers or CLASSIFIERS, grid.classifiers)
    return grid.whole_cells[grid.whole_cells.classifier.isin(classifiers)]


def _table(
    rows: pd.DataFrame, keys: list[str], measure: str, reducers: Sequence[str]
) -> pd.DataFrame:
    """Means with a column per reducer, for the keys that have them all."""
    table = rows.groupby([*keys, "reducer"])[measure].mean().dropna().unstack()
    _require(reducers, table.columns)
    if (table := table[list(reducers)].dropna()).empty:
        raise UntestableError("a data set with results for all these reducers")
    return table


def _f_scores(grid: Grid, reducers: Sequence[str], classifiers: Sequence[str] = ()) -> pd.DataFrame:
    table = _table(_cells(grid, classifiers), ["block", "classifier"], "f_score", reducers)
    return table.groupby("block").mean()


def _lead(table: pd.DataFrame, reducer: str) -> tuple[str, Effect]:
    """The rival with the highest mean, and the reducer's lead over it."""
    rival = str(table.drop(columns=reducer).mean().idxmax())
    return rival, Effect.of(table[reducer] - table[rival])


def _comparisons(
    grid: Grid, classifiers: Sequence[str], by_threshold: bool = False, avg: str = AVG
) -> list[Comparison]:
    """Among the paper's reducers in the run. Threshold AUC has one value for all thresholds."""
    reducers = [name for name in grid.reducers if name in _six(avg)]
    return [
        grid.comparison(name, measure, reducers, by_threshold and measure != "threshold_auc")
        for name in _cells(grid, classifiers).classifier.unique()
        for measure in PAPER_MEASURES
    ]


def _ahead(comparisons: Sequence[Comparison], other: str) -> int:
    for each in comparisons:
        _require([WAVG, other], each.ranks.index)
    return sum(each.ranks[WAVG] < each.ranks[other] for each in comparisons)


def ranks_best(grid: Grid, by_threshold: bool, avg: str) -> Evidence:
    rival, lead = _lead(_f_scores(grid, _six(avg)), WAVG)
    found = _comparisons(grid.where_run(avg), (), by_threshold, avg)
    ranks = pd.DataFrame([each.ranks for each in found])
    _require([WAVG], ranks.columns)
    wins = int((ranks[WAVG] < ranks.drop(columns=WAVG).min(axis=1)).sum())
    leads = [
        _lead(_table(rows, ["block"], measure, _six(avg)), WAVG)[1].above()
        for _, rows in _cells(grid).groupby("classifier")
        for measure in PAPER_MEASURES
    ]
    measured = (
        f"Best in {wins} of {len(ranks)}. Mean ranks: "
        f"{_listing(ranks.mean().sort_values(kind='stable'), '.2f')}. "
        f"Lead in F over {_short(rival)}: {lead:+.3f}."
    )
    refuted = most_of(leads) is False
    return Evidence(measured, True if wins > len(ranks) / 2 else False if refuted else None)


def averages_lead(grid: Grid, avg: str) -> Evidence:
    table, parts, holds = _f_scores(grid, [avg, WAVG, ARACNE, UNREDUCED]), [], []
    for rival in ARACNE, UNREDUCED:
        leads = {name: Effect.of(table[name] - table[rival]) for name in (avg, WAVG)}
        parts.append(f"over {_short(rival)}: {_listing(leads, '+.3f')}")
        holds += [lead.above() for lead in leads.values()]
    return Evidence(f"Lead in F {'; '.join(parts)}.", all_of(holds))


def beats(other: str, classifiers: Sequence[str], grid: Grid, by_threshold: bool) -> Evidence:
    _, lead = _lead(_f_scores(grid, [WAVG, other], classifiers), WAVG)
    found = _comparisons(grid, classifiers, by_threshold)
    ahead = _ahead(found, other)
    wins = sum(each.beats(WAVG, other) for each in found)
    measured = (
        f"Ahead in {ahead} of {len(found)} comparisons, significantly in {wins}. "
        f"Lead in F: {lead:+.3f}."
    )
    return Evidence(measured, _shown_or_refuted(wins == len(found), lead))


def ranks_ahead(grid: Grid) -> Evidence:
    _, lead = _lead(_f_scores(grid, [WAVG, UNREDUCED], ("jrip", "knn")), WAVG)
    found = _comparisons(grid, ("jrip", "knn"))
    ahead = _ahead(found, UNREDUCED)
    measured = f"Ahead in {ahead} of {len(found)} comparisons. Lead in F: {lead:+.3f}."
    return Evidence(measured, _shown_or_refuted(ahead == len(found), lead))


def _on_dream5(grid: Grid, rows: pd.DataFrame) -> pd.Series:
    datasets = grid.run.table("datasets").reindex(columns=["dataset", "figure"])
    return rows.dataset.isin(datasets.dataset[datasets.figure == DREAM5_FIGURE])


def stabler_than(rivals: Sequence[str], grid: Grid, avg: str) -> Evidence:
    cells, keys = _cells(grid), ["block", "classifier", "reducer"]
    if (cells := cells[~_on_dream5(grid, cells)]).threshold.nunique() < 3:
        raise UntestableError("three thresholds")
    boxes = cells.groupby([*keys, "threshold"]).f_score.mean().groupby(keys)
    ranges = (boxes.quantile(0.75) - boxes.quantile(0.25)).reset_index()
    widths = _table(ranges, ["block"], "f_score", [MIN, avg, WAVG, *rivals])
    gaps = [Effect.of(widths[rival] - widths[own]) for rival in rivals for own in (MIN, avg, WAVG)]
    measured = (
        f"Interquartile ranges: {_listing(widths.mean(), '.3f')}. "
        f"Smallest margin: {min(gaps, key=lambda gap: gap.mean):+.3f}."
    )
    return Evidence(measured, all_of(gap.above() for gap in gaps))


def precision_follows_recall(grid: Grid) -> Evidence:
    precision, recall = (
        _table(_cells(grid), ["block", "classifier"], measure, _six(AVG)).rank(axis=1)
        for measure in ("precision", "recall")
    )
    varying = (precision.nunique(axis=1) > 1) & (recall.nunique(axis=1) > 1)
    if not varying.any():
        raise UntestableError("reducers that differ")
    correlations = precision[varying].corrwith(recall[varying], axis=1)
    effect = Effect.of(correlations.groupby("block").mean())
    return Evidence(f"Spearman's correlation: {effect:.2f}.", effect.above(0.5))


def most_precise_on_dream5(grid: Grid, avg: str) -> Evidence:
    cells = _cells(grid, ["clus"])
    if (cells := cells[_on_dream5(grid, cells)]).empty:
        raise UntestableError(f"a data set with `figure: {DREAM5_FIGURE}`")
    table = _table(cells, ["threshold"], "precision", _six(avg))
    rival, lead = _lead(table, WAVG)
    means = _listing(table.mean().sort_values(ascending=False, kind="stable"), ".3f")
    return Evidence(f"Precision: {means}. Lead over {_short(rival)}: {lead:+.3f}.", lead.above())


def under_noise(change: bool, grid: Grid, avg: str) -> Evidence:
    """The lead over GENERE at the highest noise, or its change from the lowest."""
    reducers, cells = [avg, WAVG, UNREDUCED], _cells(grid)
    table = _table(cells, ["noise", "dataset", "repeat"], "f_score", reducers)
    lowest, highest = table.index.min()[0], table.index.max()[0]
    low, high = table.loc[lowest].align(table.loc[highest], join="inner")
    if lowest == highest or low.empty:
        raise UntestableError("a data set at both the lowest and a higher noise level")
    scores = high - low if change else high
    leads = {name: Effect.of(scores[name] - scores[UNREDUCED]) for name in (avg, WAVG)}
    means = ", ".join(f"{_short(n)} {low[n].mean():.3f} to {high[n].mean():.3f}" for n in reducers)
    measured = (
        f"F from noise {lowest:g} to {highest:g}: {means}. "
        f"{'Change of the lead' if change else f'Lead at {highest:g}'}: {_listing(leads, '+.3f')}."
    )
    return Evidence(measured, all_of(lead.above() for lead in leads.values()))


def _reductions(grid: Grid) -> pd.DataFrame:
    if grid.reductions.empty:
        raise UntestableError("the table of reductions")
    return grid.reductions


def _at_zero(rows: pd.DataFrame) -> pd.DataFrame:
    if (rows := rows[rows.threshold == 0]).empty:
        raise UntestableError("the threshold 0")
    return rows


def _removed(rows: pd.DataFrame, reducers: Sequence[str], whole: bool = False) -> pd.DataFrame:
    """The median over thresholds, as a mean would follow the last, which leaves an edge or two."""
    rows = _at_zero(rows) if whole else rows
    medians = rows.groupby(["block", "repeat", "reducer"]).removed.median().reset_index()
    return _table(medians, ["block"], "removed", reducers)


def remove_most(grid: Grid, avg: str) -> Evidence:
    most = _table(_reductions(grid), ["block", "threshold"], "removed", [avg, WAVG, ARACNE]).max()
    return Evidence(f"At most: {_listing(most, '.1%')}.", bool((most >= 0.95).all()))


def keep_few(grid: Grid, whole: bool, avg: str) -> Evidence:
    table = 1 - _removed(_reductions(grid), [avg, WAVG], whole)
    kept = {name: Effect.of(table[name]) for name in (avg, WAVG)}
    return Evidence(f"Kept: {_listing(kept, '.1%')}.", all_of(k.below(0.05) for k in kept.values()))


def remove_few(grid: Grid, whole: bool, relative: bool) -> Evidence:
    table = _removed(_reductions(grid), [MIN, PROD, WAVG], whole)
    removed = {str(name): Effect.of(shares) for name, shares in table.items()}
    margins = [Effect.of((table[WAVG] if relative else 0.5) - table[name]) for name in (MIN, PROD)]
    return Evidence(f"Removed: {_listing(removed, '.1%')}.", all_of(m.above() for m in margins))


def most_selective(grid: Grid, avg: str, once: bool) -> Evidence:
    rows = _reductions(grid)
    if once:
        halved = 1 - rows.edges_kept / 2 / rows.edges_thresholded
        rows = rows.assign(removed=rows.removed.where(rows.reducer != ARACNE, halved))
    table = _removed(rows, _six(avg)[1:])
    found, others = compare(table), [MIN, PROD, avg]
    apart = found.beats(WAVG, ARACNE) or found.beats(ARACNE, WAVG)
    top = found.ranks[[WAVG, ARACNE]].max() < found.ranks[others].min()
    second = str(table[[WAVG, ARACNE]].mean().idxmin())
    _, margin = _lead(table[[second, *others]], second)
    measured = (
        f"Mean ranks: {_listing(found.ranks, '.2f')}. The two are "
        f"{'' if apart else 'not '}separated, and lead the third by {margin:+.1%}."
    )
    return Evidence(measured, False if apart else _shown_or_refuted(top, margin))


def _embedding_scores(grid: Grid, whole: bool) -> pd.DataFrame:
    """F without reduction by classifier, block and repeat, with a column per embedding."""
    cells = grid.from_primary_inference(grid.all_cells)
    cells = cells[(cells.reducer == UNREDUCED) & (cells.split == grid.split)]
    keys = ["classifier", "block", "repeat"]
    table = (_at_zero(cells) if whole else cells).pivot_table(
        "f_score", [*keys, "threshold"], "embedding"
    )
    if (table := table.reindex(columns=["node2vec", ABLATED]).dropna()).empty:
        raise UntestableError("node2vec, and the DFS ablation")
    return table.groupby(keys).mean()


def _paired(tables: dict[str, pd.DataFrame]) -> Evidence:
    """Whether the first column of each table beats the second."""
    pairs: dict[Hashable, tuple[pd.Series, pd.Series]] = {
        name: (table.iloc[:, 0], table.iloc[:, 1]) for name, table in tables.items()
    }
    tests, parts, holds = paired_tests(pairs), [], []
    for name, (first, second) in pairs.items():
        gain, p_value = Effect.of(first - second), tests.p_adjusted[name]
        parts.append(f"{name} {gain:+.3f}, {'tied' if pd.isna(p_value) else p_statement(p_value)}")
        holds.append(_shown_or_refuted(tests.better[name], gain))
    return Evidence(f"Gain: {'; '.join(parts)}.", all_of(holds))


def beats_dfs(grid: Grid, whole: bool) -> Evidence:
    classifiers = _embedding_scores(grid, whole).groupby("classifier")
    return _paired({str(name): rows.groupby("block").mean() for name, rows in classifiers})


def always_beats_dfs(grid: Grid, whole: bool) -> Evidence:
    table = _embedding_scores(grid, whole)
    cases = (table["node2vec"] - table[ABLATED]).groupby(["classifier", "block"])
    gains = [Effect.of(repeats) for _, repeats in cases]
    wins = sum(gain.mean > 0 for gain in gains)
    worst = min(gains, key=lambda gain: gain.mean)
    measured = f"Higher in {wins} of {counted(len(gains), 'case')}. Least gain in F: {worst:+.3f}."
    return Evidence(measured, all_of(_shown_or_refuted(gain.mean > 0, gain) for gain in gains))


def source_order(grid: Grid) -> Evidence:
    trials = grid.from_primary_inference(grid.run.table("source_order"))
    if trials.empty or (trials := trials[trials.edges_kept > 0]).empty:
        raise UntestableError("trials with random source orders")
    changed = trials[trials.edges_changed > 0]
    measured = f"{len(changed):,} of {counted(len(trials), 'trial')} changed the network."
    if not changed.empty:
        shares = changed.edges_changed / changed.edges_kept
        measured += f" Edges that differ, as a share of those kept: {Effect.of(shares):.0%}."
    return Evidence(measured, changed.empty)


def beats_control(control: str, grid: Grid) -> Evidence:
    _require([WAVG, "clus", control], [*grid.reducers, *grid.classifiers, *grid.controls])
    tables = {}
    for name, measure in ("F", "f_score"), ("average precision", "average_precision"):
        table = complete(grid.table(measure)["clus"][[WAVG, control]])[0].dropna(axis=1, how="all")
        _require([WAVG, control], table.columns)
        tables[name] = table
    return _paired(tables)
