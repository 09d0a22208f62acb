from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from grnbench.data.expression import Design, Expression
from grnbench.data.network import Network
from grnbench.evaluation.false_discoveries import q_values
from grnbench.evaluation.linked_genes import correlations_within, linked_genes
from grnbench.evaluation.permutations import (
    halves,
    permutation_within,
    sample_strata,
    with_shuffled_genes,
)
from grnbench.evaluation.stability import BestEdges, Stability

STRATA = st.lists(st.integers(0, 4), min_size=1, max_size=30).map(np.array)
RNG = st.integers(0, 1000).map(np.random.default_rng)


def design(batches, deleted=None):
    nothing, zeros = ((),) * len(batches), np.zeros(len(batches), np.int32)
    return Design(np.array(batches), zeros, zeros * np.nan, zeros, deleted or nothing, nothing)


@given(STRATA, RNG)
def test_a_permutation_stays_within_strata(strata, rng):
    order = permutation_within(strata, rng)
    assert sorted(order) == list(range(len(strata)))
    assert (strata[order] == strata).all()


@given(STRATA, RNG)
def test_halves_share_every_stratum_evenly(strata, rng):
    first, second = halves(strata, rng)
    assert sorted([*first, *second]) == list(range(len(strata)))
    sizes = [np.bincount(strata[half], minlength=5) for half in (first, second)]
    assert abs(sizes[0] - sizes[1]).max() <= 1


def test_lone_samples_are_halved_at_random_too():
    rng = np.random.default_rng(1)
    assert len({tuple(halves(np.arange(20), rng)[0]) for _ in range(5)}) == 5


def test_strata_are_ranges_of_depth_within_batches():
    batches, depths = np.arange(800) % 2, np.random.default_rng(1).permutation(800) + 1.0
    plain = Expression.from_columns("AB", np.ones((800, 2)), design=design(batches))
    assert (sample_strata(plain) == batches).all()
    strata = sample_strata(replace(plain, depths=depths))
    assert set(np.bincount(strata)) == {20}
    assert (np.diff(strata[np.lexsort((depths, batches))]) >= 0).all()


def test_without_counts_the_genes_seen_stand_for_depth():
    seen = np.arange(100) // 10 + 1
    matrix = csr_array(0.5 * (np.arange(10) < seen[:, None]))
    assert (sample_strata(Expression.from_columns("ABCDEFGHIJ", matrix)) == seen - 1).all()


def test_shuffled_genes_take_their_knock_outs_along():
    values, order = np.array([[0.0, 1], [2, 0], [3, 4]]), np.array([2, 0, 1])
    knocked = design([0, 0, 0], (("A",), ("B",), ()))
    for matrix in (values, csr_array(values)):
        expression = Expression.from_columns("AB", matrix, design=knocked)
        shuffled = with_shuffled_genes(expression, np.array([True, False]), order)
        assert shuffled.values.tolist() == [[3, 1], [0, 0], [2, 4]]
        assert shuffled.design.deleted == ((), ("A", "B"), ())
        assert (expression.values == values).all()


def test_genes_are_linked_by_what_the_strata_do_not_explain():
    rng, strata = np.random.default_rng(1), np.arange(200) % 2
    values = rng.normal(size=(200, 6)) + 5 * strata[:, None]
    values[:, 2:5] += values[:, [0]] * [3, 2, 1]
    centred = values - np.array([values[strata == each].mean(axis=0) for each in (0, 1)])[strata]
    for matrix in (values, csr_array(values)):
        expression = Expression.from_columns("ABCDEF", matrix, "AB")
        within = correlations_within(expression, strata)
        np.testing.assert_allclose(within, np.corrcoef(centred.T)[:2], atol=1e-9)
    for largest, with_a in [(6, [0, 2, 3, 4]), (3, [0, 2, 3])]:
        linked = linked_genes(expression, strata, largest)
        assert np.flatnonzero(linked == linked[0]).tolist() == with_a
        assert len({*linked}) == 7 - len(with_a)


@given(st.lists(st.integers(0, 6), min_size=1, max_size=30), RNG)
def test_a_q_value_is_the_lowest_rate_of_a_list_that_holds_the_edge(scores, rng):
    scores = np.array(scores, float)
    cuts = np.unique(scores)
    false = rng.uniform(0, 5, len(cuts))
    rates = {cut: n / np.sum(scores >= cut) for cut, n in zip(cuts, false, strict=True) if cut}
    plain = [min([1, *(rate for cut, rate in rates.items() if cut <= each)]) for each in scores]
    np.testing.assert_allclose(q_values(scores, false), plain)


def test_ties_at_the_cut_share_the_places_and_zeros_get_none():
    network = Network.from_names([("A", "B", 2), ("A", "C", 1), ("B", "A", 0), ("B", "C", 1)])
    assert BestEdges.of(network, 2).shares.tolist() == [1, 0.5, 0.5]
    assert BestEdges.of(network, 9).shares.tolist() == [1, 1, 1]


def test_a_method_that_ranks_nothing_agrees_by_chance_alone():
    expression = Expression.from_columns("ABCDE", np.ones((10, 5)))
    flat = Network.from_matrix(expression.genes, np.ones((5, 5)))
    stability = Stability.of(lambda _: flat, expression, np.zeros(10, int), 4, 2, seed=1)
    np.testing.assert_allclose([stability.agreement, stability.chance], 4 / 20)
    np.testing.assert_allclose(stability.of_edges(flat), 4 / 20)
