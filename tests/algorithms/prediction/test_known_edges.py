import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from grnbench.algorithms.prediction import similarity
from grnbench.algorithms.prediction.known_edges import KnownEdges, WeightedNeighbours
from grnbench.data.reference import EDGE, UNKNOWN, Reference
from grnbench.numerics.standardised import Standardised


@given(st.integers(0, 1000))
def test_features_match_their_definitions(seed):
    rng = np.random.default_rng(seed)
    sources, everyone = np.int32([1, 2, 4, 7]), np.arange(9, dtype=np.int32)
    labels = rng.integers(-1, 2, (4, 9), dtype=np.int8)
    labels[np.arange(4), sources] = UNKNOWN
    row, target = np.int32(rng.integers(4, size=1)), np.int32(rng.integers(9, size=1))
    labels[row, target] = UNKNOWN
    known = KnownEdges.of(Reference(tuple("abcdefghi"), sources, labels))
    scores, correlation = rng.random((2, 4, 9), dtype=np.float32)
    edges = (labels == EDGE).astype(float)
    own, others = edges[row[0]], edges[:, target[0]]
    overlaps = others * (edges @ own) / (edges.sum(axis=1) + 2)
    expected = {
        "in_degree": others.sum(),
        "co_regulation": overlaps.sum(),
        "best_co_regulation": overlaps.max(),
        "explained_correlation": max(others * correlation[row, sources] * correlation.T[target[0]]),
        "best_known_score": max(others * scores[:, target[0]]),
        "shared_regulators": others @ edges[:, sources[row[0]]],
        "two_step_paths": others @ own[sources],
    }
    for name, found in known.through_regulators(row, target, scores, correlation).items():
        np.testing.assert_allclose(found, expected[name], rtol=1e-5, err_msg=name)

    similar = others @ edges / np.sqrt((others.sum() + 0.5) * (edges.sum(axis=0) + 0.5))
    if not np.isclose(similar, 0.4).any():
        weights = np.where((similar > 0.4) & (everyone != target), similar**4, 0)
        twins = weights @ own / (weights.sum() + 0.1)
        np.testing.assert_allclose(known.twins[row, target], twins, rtol=1e-5)

    vectors = similarity.unit_length(rng.normal(size=(9, 3)))
    neighbours = WeightedNeighbours.of(similarity.nearest(vectors, everyone))
    similar = np.where(everyone == target, -np.inf, vectors @ vectors[target[0]])
    guessed = np.where(labels[row[0]] == UNKNOWN, known.rates[row], own)
    expected = np.average(guessed, weights=np.exp(12 * similar)), similar[own > 0].max(initial=0)
    np.testing.assert_allclose(np.ravel(known.votes(row, target, neighbours)), expected, atol=1e-4)


def test_coordinates_keep_correlations_when_samples_are_many():
    matrix = np.random.default_rng(0).normal(size=(1100, 3)) @ np.random.default_rng(1).random(
        (3, 9)
    )
    plain, _ = similarity.coordinates(Standardised.of(matrix), 1.0, seed=1)
    np.testing.assert_allclose(plain @ plain.T, np.corrcoef(matrix.T), atol=1e-9)


def test_nearest_genes_are_those_of_a_full_sort_with_ties_by_name():
    rng = np.random.default_rng(0)
    vectors = similarity.unit_length(rng.integers(-2, 3, (600, 3)).astype(float))
    among = np.flatnonzero(rng.random(600) < 0.7).astype(np.int32)
    similar = (vectors @ vectors[among].T).round(similarity.DECIMALS)
    similar[among, np.arange(len(among))] = -np.inf
    best = np.argsort(-similar, kind="stable")[:, : similarity.NEIGHBOURS]
    found = similarity.nearest(vectors, among, threads=2)
    assert np.array_equal(found.genes, among[best])
    np.testing.assert_allclose(found.similarities, np.take_along_axis(similar, best, axis=1))
