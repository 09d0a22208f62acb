import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from grnbench.evaluation.counts import threshold_auc
from grnbench.evaluation.statistics import (
    ALPHA,
    block_means,
    compare,
    complete,
    paired_tests,
    pool_folds,
)


def tied_table():
    return pd.DataFrame([[0.9, 0.5, 0.5]] * 4, index=list("wxyz"), columns=list("abc"))


@st.composite
def tables_with_ties(draw):
    shape = draw(st.integers(2, 14)), draw(st.integers(3, 6))
    values = np.random.default_rng(draw(st.integers(0, 999))).integers(0, 4, shape)
    values[0, :2] = -1, 9
    return pd.DataFrame(values + np.arange(shape[1]), columns=list("abcdef"[: shape[1]]))


def test_ties_share_ranks_and_correct_friedman():
    result = compare(tied_table())
    assert result.ranks.to_dict() == {"a": 1, "b": 2.5, "c": 2.5}
    assert result.statistic == pytest.approx(8)
    assert result.p_value == pytest.approx(0.0183, abs=5e-5)
    assert result.critical_difference == pytest.approx(1.657, abs=5e-4)
    assert not result.beats("a", "b")


@given(tables_with_ties())
def test_friedman_is_scipys_and_nemenyi_agrees_with_the_critical_difference(table):
    result = compare(table)
    expected = stats.friedmanchisquare(*table.T.to_numpy())
    assert (result.statistic, result.p_value) == pytest.approx(tuple(expected))
    ranks = result.ranks[table.columns].to_numpy()
    apart = abs(ranks[:, None] - ranks) > result.critical_difference
    assert (apart == (result.pairwise.to_numpy() < ALPHA)).all()


def test_two_methods_and_measures_where_lower_is_better():
    table = pd.DataFrame({"slow": np.arange(8.0) + 1, "fast": np.arange(8.0)})
    result = compare(table, higher_is_better=False)
    assert result.statistic == pytest.approx(8)
    assert result.beats("fast", "slow")
    assert not result.beats("slow", "fast")


def test_rounding_error_breaks_no_tie():
    assert compare(pd.DataFrame({"a": [0.1 + 0.2] * 3, "b": [0.3] * 3})).obstacle


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (tied_table() * 0, "all methods tie"),
        (tied_table()[:1], "a test needs 6 blocks, and this comparison has 1"),
        (tied_table()[["a"]], "fewer than two methods"),
        (tied_table() * np.nan, "fewer than two methods"),
        (pd.DataFrame(), "fewer than two methods"),
    ],
)
def test_a_comparison_that_cannot_be_tested_says_why(table, reason):
    result = compare(table)
    assert reason in result.statement
    assert "nan" not in result.statement.lower()
    assert not result.beats("a", "b")


def test_a_missing_score_leaves_out_its_block_by_name():
    table = tied_table()
    table.loc["x", "a"] = np.nan
    result = compare(table)
    assert (result.blocks, result.ranks["a"]) == (3, 1)
    assert "No score for a on x" in result.missing
    assert result.missing.endswith("leave out x.")


def test_a_method_that_is_mostly_missing_costs_the_others_no_block():
    table = tied_table()
    table.loc[["w", "x", "y"], "c"] = np.nan
    kept, note = complete(table)
    assert kept.equals(table[["a", "b"]])
    assert "c on w, x, y" in note


def test_scattered_gaps_leave_the_methods_that_have_none():
    table = tied_table().assign(d=0.1)
    table.loc[["w", "x"], "a"] = table.loc[["y", "z"], "b"] = np.nan
    kept, note = complete(table)
    assert kept.equals(table[["c", "d"]])
    assert note.endswith("leave out a, b.")


def test_repeats_are_averaged_into_one_block():
    rows = [(b, m, r + (m == "a")) for b in "wxyz" for m in "ab" for r in range(10)]
    means = block_means(pd.DataFrame(rows, columns=["block", "method", "f"]), ["method"], ["f"])
    table = means.pivot(index="block", columns="method", values="f")
    assert compare(table).blocks == 4
    assert table.loc["w"].tolist() == [5.5, 4.5]


def test_a_mean_over_fewer_cells_is_not_compared():
    cells = pd.DataFrame({"block": "w", "method": ["a", "a", "b"], "f": [0.9, 0.1, 0.8]})
    assert block_means(cells, ["method"], ["f"]).method.tolist() == ["a"]


def test_counts_are_pooled_before_dividing_and_unfinished_cells_are_dropped():
    columns = ["method", "tp", "fp", "fn", "tn", "average_precision"]
    rows = [("a", 1, 0, 3, 9, 0.2), ("a", 2, 7, 2, 2, 0.4), ("b", 4, 0, 0, 9, 1.0)]
    scores = pd.DataFrame(rows, columns=columns)
    scores = scores.assign(
        dataset="d", noise=0.0, dropout=0.0, samples=9, repeat=1, split="pairs", auroc=0.5
    )
    (cell,) = pool_folds(scores, ["method"]).itertuples()
    assert (cell.method, cell.precision, cell.recall) == ("a", 3 / 10, 3 / 8)
    assert (cell.f_score, cell.average_precision) == pytest.approx((1 / 3, 0.3))


def test_threshold_auc_sorts_its_points_and_closes_the_curve():
    tp, fp = np.array([8, 2, 6]), np.array([5, 1, 1])
    area = 0.1 * 0.2 / 2 + 0.4 * (0.6 + 0.8) / 2 + 0.5 * (0.8 + 1) / 2
    assert threshold_auc(tp, fp, 10 - tp, 10 - fp) == pytest.approx(area)
    assert threshold_auc([0], [0], [10], [10]) == 0.5
    assert np.isnan(threshold_auc([0], [1], [0], [10]))


def test_wilcoxon_is_corrected_over_the_pairs_that_can_be_tested():
    base = pd.Series(np.zeros(8))
    gains = pd.Series(np.arange(1.0, 9))
    mixed = gains * [1, -1, 1, -1, 1, -1, 1, 1]
    pairs = {"up": gains, "down": -gains, "mixed": mixed, "tied": base}
    tests = paired_tests({name: (scores, base) for name, scores in pairs.items()})
    assert tests.p_value["up"] == pytest.approx(2 / 2**8)
    assert tests.p_adjusted["up"] == pytest.approx(2 / 2**8 * 3 / 2)
    assert tests.p_adjusted["mixed"] == pytest.approx(stats.wilcoxon(mixed).pvalue)
    assert tests.better.tolist() == [True, False, False, False]
    assert np.isnan(tests.p_value["tied"])


def test_wilcoxon_takes_only_the_blocks_that_both_have():
    (test,) = paired_tests({"x": (pd.Series([3, 9, 2]), pd.Series([1, np.nan, 4]))}).itertuples()
    assert (test.blocks, test.first, test.wins, test.losses) == (2, 2.5, 1, 1)
