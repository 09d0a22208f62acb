"""One run with sample sizes, a sweep and a method in focus."""

import numpy as np
import pytest

import grnbench
from grnbench.data.axes import INSTANCE
from grnbench.io.archive import load
from tests.studies import FILES, TINY, Study

TOP = """
def top(expression, count):
    scores = expression.corr().abs().stack().rename_axis(["regulator", "target"])
    return scores.reset_index(name="score").query("regulator != target").nlargest(count, "score")
"""


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    settings = {
        **TINY,
        "datasets": {"parts": {**FILES, "sample_sizes": [20, 6]}, "whole": FILES},
        "reducers": [],
        "rankings": [{"name": "top", "method": "mine.py:top", "sweep": {"count": [10, 50]}}],
        "focus": "top",
        "predictors": ["degree"],
    }
    study = Study(tmp_path_factory.mktemp("varied"), settings)
    study.write("mine.py", TOP)
    study.run()
    return study


def test_subsets_are_nested_and_share_their_folds(varied):
    def stored(rule, file):
        return [load(varied.out / f"work/{rule}/parts/0.0/0.0/{n}/1/{file}") for n in (6, 20)]

    few, many = stored("dataset", "expression.npz")
    assert few.sample_count == 6
    assert set(map(tuple, few.values)) < set(map(tuple, many.values))
    assert np.array_equal(*(folds.assignment for folds in stored("folds", "pairs/folds.npz")))


@pytest.mark.parametrize("table", ["datasets", "rankings", "predictors", "curves", "costs"])
def test_tables_give_the_real_number_of_samples(varied, table):
    conditions = varied.table(table)[["dataset", "samples"]].drop_duplicates().values.tolist()
    assert conditions == [["parts", 6], ["parts", 20], ["whole", 20]]


def test_a_sweep_runs_each_value(varied):
    assert varied.table("sweeps").values.tolist() == [
        ["inference", f"top[count={count}]", "top", "count", count] for count in (10, 50)
    ]
    rows = varied.table("rankings").query("dataset == 'whole'").set_index("inference")
    assert rows.auroc["top[count=10]"] != rows.auroc["top[count=50]"]


def test_a_kept_edge_list_scores_as_the_table_says(varied):
    rows = varied.table("networks").merge(varied.table("rankings"), on=[*INSTANCE, "inference"])
    assert len(rows) == 9
    genes = (varied.folder / "expression.tsv").read_text().partition("\n")[0].split()
    for row in rows.itertuples():
        scored = grnbench.score(
            varied.out / row.file,
            varied.folder / "reference.tsv",
            candidates="all",
            regulators=genes,
        )
        assert scored["average_precision"] == pytest.approx(row.average_precision)


def test_each_ranking_has_a_precision_curve(varied):
    curves = varied.table("curves").query("split == 'all' and dataset == 'whole'")
    assert set(curves.method) == {"pearson", "top[count=10]", "top[count=50]"}
    last = curves.query("method == 'top[count=10]' and recall == 1").precision.item()
    assert last == pytest.approx(varied.table("rankings").chance[0], abs=1e-4)


def test_a_subset_of_all_samples_scores_as_the_whole(varied):
    rows = varied.table("rankings").query("inference == 'pearson'")
    few, many, whole = rows.average_precision
    assert few != many == whole
