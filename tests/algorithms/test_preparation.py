from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import grnbench
from grnbench.algorithms.preprocessing.prepare import prepare, scale_of
from grnbench.data.errors import UserError
from grnbench.data.expression import Expression


def named(matrix):
    return Expression.from_columns([f"g{gene:03}" for gene in range(matrix.shape[1])], matrix)


def counts(cells=400, genes=200, mean=1.0, seed=0):
    """Depth varies widely, and genes 0 to 9 each drive the gene ten places on."""
    rng = np.random.default_rng(seed)
    levels = rng.normal(size=(cells, genes))
    levels[:, 10:20] = 0.9 * levels[:, :10] + 0.44 * levels[:, 10:20]
    means = rng.lognormal(np.log(mean), 1, genes)
    means[:20] = 2 * mean
    return rng.poisson(means * np.exp(0.6 * levels) * rng.lognormal(0, 0.8, (cells, 1))) * 1.0


def frame(matrix):
    return pd.DataFrame(matrix, columns=named(matrix).genes)


@pytest.mark.parametrize("method", ["blend", "pearson"])
def test_depth_does_not_make_the_best_edges(method):
    def found(**more):
        best = grnbench.infer(frame(counts()), method=method, top=20, **more)
        ends = best[["regulator", "target"]].map(lambda name: int(name[1:]))
        return ((ends.max(axis=1) < 20) & (abs(ends.regulator - ends.target) == 10)).sum()

    assert found() >= 18
    assert method == "blend" or found(normalise="none") <= 10


def test_cells_are_prepared_as_scanpy_does():
    import scanpy

    matrix = sparse.csr_array(counts())
    cells = scanpy.AnnData(sparse.csr_matrix(matrix, copy=True))
    scanpy.pp.normalize_total(cells)
    scanpy.pp.log1p(cells)
    kept = scanpy.pp.filter_genes(cells, min_cells=10, inplace=False)[0]
    np.testing.assert_allclose(prepare(named(matrix)).values, cells.X.toarray() * kept, rtol=1e-6)


def test_one_abundant_gene_does_not_move_the_others_in_bulk_data():
    matrix = np.outer(np.arange(1, 31), np.arange(10, 50)) * 1.0
    matrix[::2, 0] *= 1000
    assert np.ptp(prepare(named(matrix)).values[:, 1:], axis=0).max() < 1e-9


@given(st.integers(1, 60), st.integers(1, 30), st.sampled_from([0.05, 1, 50]), st.integers(0, 99))
def test_storage_changes_nothing_and_the_input_is_left_alone(cells, genes, mean, seed):
    matrix = np.random.default_rng(seed).poisson(mean, (cells, genes)) * 1.0
    stored = named(sparse.csr_array(matrix))
    prepared = prepare(stored)
    assert sparse.issparse(prepared.matrix)
    assert np.isfinite(prepared.values).all()
    np.testing.assert_allclose(prepared.values, prepare(named(matrix)).values)
    np.testing.assert_array_equal(stored.matrix.toarray(), matrix)


@pytest.mark.parametrize(
    ("change", "scale"),
    [
        (lambda values: values, "counts"),
        (lambda values: 1e6 * values / values.sum(axis=1, keepdims=True), "linear"),
        (np.log1p, "other"),
        (lambda values: values - 1, "other"),
        (lambda values: values.clip(max=2), "other"),
        (lambda values: 1000.5 + np.log1p(values), "other"),
    ],
)
def test_the_scale_is_told_from_the_values(change, scale):
    matrix = change(counts(mean=20))
    assert scale_of(matrix) == scale_of(sparse.csr_array(matrix)) == scale


@pytest.mark.parametrize("change", [lambda x: x, np.log1p, lambda x: x - x.mean(axis=0)])
@pytest.mark.parametrize("method", ["blend", "pearson", "clr"])
def test_genes_of_a_few_cells_rank_last(change, method):
    matrix = counts(100, 30)
    matrix[:, 28:] = 0
    matrix[:3, 28:] = 5
    edges = grnbench.infer(frame(change(matrix)), method=method)
    assert not edges.score[edges.regulator.eq("g028") | edges.target.eq("g029")].any()


def test_an_empty_cell_stays_empty():
    matrix = counts(mean=100)
    matrix[3] = 0
    prepared = prepare(named(matrix))
    assert not prepared.values[3].any()
    assert prepared.subset(np.array([3, 4])).depths.tolist() == [0, prepared.depths[4]]


def test_check_states_what_is_done():
    def stated(matrix, **more):
        found = grnbench.check(frame(matrix), **more)
        return " ".join(found.finding[found.topic == "preparation"])

    assert "median depth" in stated(counts())
    assert "as they are" in stated(np.log1p(counts()))
    assert "median depth" in stated(np.log1p(counts()), normalise="counts")
    assert "fewer than 20 genes" in stated(counts()[:, :5])
    assert stated(counts(), normalise="none") == "none, as asked"


def test_a_users_method_gets_prepared_values():
    def method(expression):
        np.testing.assert_allclose(expression, prepare(named(counts())).values)
        return pd.DataFrame({"regulator": ["g000"], "target": ["g010"], "score": [1.0]})

    assert grnbench.infer(frame(counts()), method=method).score[0] == 1


def test_a_users_preparation_is_aligned_by_name():
    def roots(expression, samples):
        return expression.iloc[::-1, :0:-1] ** 0.5 + samples.shift_by.to_numpy()[0]

    matrix = counts(30, 20)
    expression = replace(named(matrix), samples={"shift_by": np.ones(30)})
    expected = (matrix**0.5 + 1) * (np.arange(20) > 0)
    np.testing.assert_array_equal(prepare(expression, roots).values, expected)


@pytest.mark.parametrize(
    ("normalise", "message"),
    [
        ("log", "one of 'auto', 'counts', 'none'"),
        ("counts", "some are negative"),
        (lambda expression: expression[1:], "the index that it was given"),
        (lambda expression: expression.add_prefix("x"), "unknown genes: 'xg000'"),
        (lambda expression: expression.where(expression > 0), "missing or infinite"),
    ],
)
def test_refusals_name_the_cause(normalise, message):
    with pytest.raises(UserError, match=message):
        grnbench.infer(frame(counts(30, 20) - 1), normalise=normalise)
