"""The recommended predictor, and the duties that it shares with SIRENE."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse, special

from grnbench.algorithms.inference.blend import blend
from grnbench.algorithms.prediction import regulons, stacked_features
from grnbench.algorithms.prediction.label_free import label_free_features
from grnbench.algorithms.prediction.sirene import sirene
from grnbench.algorithms.prediction.stacked import stacked
from grnbench.algorithms.prediction.stacked_features import PARTS, Featuriser
from grnbench.data.errors import UserError
from grnbench.data.expression import Expression
from grnbench.data.genes import positions
from grnbench.data.reference import EDGE, NON_EDGE, UNKNOWN, Reference
from grnbench.evaluation.folds import make_folds
from grnbench.evaluation.ranking import ranking_measures
from grnbench.io import archive
from grnbench.numerics.arrays import Pairs
from grnbench.simulation.simulate import simulate

both = pytest.mark.parametrize("method", [stacked, sirene])


@pytest.fixture(scope="module")
def study():
    made = simulate(genes=150, samples=60, noise=0.3, regulators=20, edges=300, seed=41)
    return made.expression, Reference.from_listed(made.truth, made.expression.regulators, "all")


@pytest.fixture(scope="module")
def fold(study):
    folds = make_folds(study[1], 4, "pairs", seed=1)
    return study[0], folds.training(1), *folds.test(1)


def cross_validate(expression, reference, split):
    folds = make_folds(reference, 4, split, seed=1)
    tests = [folds.test(fold) for fold in (1, 2, 3, 4)]
    probabilities = [
        stacked(expression, folds.training(fold)).predict(expression, pairs)
        for fold, (pairs, _) in enumerate(tests, 1)
    ]
    return np.concatenate(probabilities), np.concatenate([is_edge for _, is_edge in tests])


def precision(scores, is_edge):
    return ranking_measures(scores, is_edge)["average_precision"]


@pytest.mark.parametrize("split", ["pairs", "targets", "regulators"])
def test_it_beats_expression_alone_and_is_calibrated(study, split):
    expression, reference = study
    probabilities, is_edge = cross_validate(expression, reference, split)
    pairs, labels = reference.examples()
    assert precision(probabilities, is_edge) > precision(blend(expression).scores_of(pairs), labels)
    assert probabilities.mean() == pytest.approx(is_edge.mean(), rel=0.25)
    confident = probabilities > 0.5
    assert probabilities[confident].mean() == pytest.approx(is_edge[confident].mean(), abs=0.1)


def test_leaving_examples_out_keeps_the_calibration(study, monkeypatch):
    monkeypatch.setattr(stacked_features, "_MAX_EDGES", 150)
    monkeypatch.setattr(stacked_features, "_EASY_NON_EDGES", {True: 200})
    probabilities, is_edge = cross_validate(*study, "pairs")
    assert probabilities.mean() == pytest.approx(is_edge.mean(), rel=0.25)


def test_a_shuffled_reference_scores_at_chance(study):
    expression, reference = study
    labels, listed = reference.labels.copy(), reference.labels != UNKNOWN
    labels[listed] = np.random.default_rng(0).permutation(labels[listed])
    probabilities, is_edge = cross_validate(expression, replace(reference, labels=labels), "pairs")
    assert ranking_measures(probabilities, is_edge)["auroc"] == pytest.approx(0.5, abs=0.06)
    assert probabilities.max() < 0.6


@pytest.mark.parametrize("linked", [False, True])
def test_no_example_sees_its_own_label(fold, linked, monkeypatch):
    monkeypatch.setattr(stacked_features, "directions_are_linked", lambda _: linked)
    expression, training, *_ = fold
    free = label_free_features(expression, 1, 1)
    row, target = np.argwhere(training.labels == EDGE)[5]
    flipped = training.labels.copy()
    flipped[row, target] = NON_EDGE

    def described(reference):
        featuriser = Featuriser(free, regulons.anchors_for(free, reference, 1), reference, 1, 1)
        return featuriser.examples(True).features  # few enough for every pair to be drawn

    before, after = described(training), described(replace(training, labels=flipped))
    (example,) = np.flatnonzero(before["similarity"] == free.similarity[row, target])
    assert set(before) == set().union(*PARTS.values())
    assert all(before[name][example] == after[name][example] for name in before)
    assert not np.array_equal(before["vote"], after["vote"])
    assert not np.array_equal(before["pooled_ridge"], after["pooled_ridge"])


def test_hiding_anchors_gives_the_regression_on_the_others(study):
    expression, reference = study
    free, is_hidden = label_free_features(expression, 1, 1), np.arange(150) % 4 == 0
    training = reference.without(np.broadcast_to(is_hidden, reference.labels.shape))
    found = regulons.Regulons.of(free, regulons.anchors_for(free, reference, 1), training)
    kernel = np.exp(3 * (np.corrcoef(expression.matrix.T) - 1))[~is_hidden]
    edges = reference.labels[:, ~is_hidden] == EDGE
    mean = edges.mean(axis=1, keepdims=True)
    penalised = kernel[:, ~is_hidden] + 0.2 * np.eye(len(kernel))
    expected = mean + (edges - mean) @ np.linalg.solve(penalised, kernel[:, is_hidden])
    features = found.features(np.arange(20), np.flatnonzero(is_hidden))
    np.testing.assert_allclose(features["plain_ridge"], expected, atol=1e-5)


def test_small_regulons_stay_among_too_many_anchors(study, monkeypatch):
    monkeypatch.setattr(regulons, "MAX_ANCHORS", 60)
    expression, reference = study
    anchors = regulons.anchors_for(label_free_features(expression, 1, 1), reference, 1).genes
    is_edge = reference.labels == EDGE
    assert len(anchors) == 60
    assert np.array_equal(is_edge[:, anchors].any(axis=1), is_edge.any(axis=1))


def test_the_contributions_add_up_to_the_score(fold):
    expression, training, pairs, _ = fold
    fitted = stacked(expression, training, degrees=False)
    terms = fitted.explain(expression, pairs)
    assert [name for name, term in terms.items() if not term.any()] == ["by_degrees"]
    np.testing.assert_allclose(
        special.expit(sum(terms.values())), fitted.predict(expression, pairs)
    )


@both
def test_units_storage_and_threads_change_nothing(method, fold):
    expression, training, pairs, is_edge = fold
    # Without negative values, 0 means no expression, and adding a constant would change that.
    expression = replace(expression, matrix=expression.matrix - 1)
    expected = method(expression, training).predict(expression, pairs)
    assert precision(expected, is_edge) > 2 * is_edge.mean()
    rng = np.random.default_rng(0)
    rescaled = (expression.matrix + rng.normal(size=150)) * 10 ** rng.uniform(-6, 6, 150)
    other = replace(expression, matrix=sparse.csr_array(rescaled))
    found = method(other, training, threads=3).predict(other, pairs, threads=3)
    np.testing.assert_allclose(found, expected, atol=1e-9)


@both
def test_a_saved_model_applies_to_new_genes(method, fold, tmp_path):
    expression, training, pairs, _ = fold
    fitted = method(expression, training)
    archive.save(fitted, tmp_path / "model.npz")
    loaded = archive.load(tmp_path / "model.npz")
    assert np.array_equal(loaded.predict(expression, pairs), fitted.predict(expression, pairs))

    row = (training.labels == EDGE).sum(axis=1).argmax()
    target = np.flatnonzero(training.labels[row] == EDGE)[0]
    noise = np.random.default_rng(0).normal(size=60)
    twin = expression.matrix[:, target] + 0.1 * expression.matrix[:, target].std() * noise
    wider = Expression.from_columns(
        ["0twin", "0noise", *expression.genes],
        np.column_stack([twin, noise, expression.matrix]),
        [expression.genes[gene] for gene in expression.regulators],
    )
    hub = expression.genes[training.sources[row]]
    asked = Pairs(positions([hub, hub], wider.genes), positions(["0twin", "0noise"], wider.genes))
    like_a_target, like_nothing = loaded.predict(wider, asked)
    assert like_a_target > max(0.5, like_nothing)

    narrower = Expression.from_columns(expression.genes[1:], expression.matrix[:, 1:])
    with pytest.raises(UserError, match=f"lacks: '{expression.genes[0]}'"):
        loaded.predict(narrower, asked)


def test_a_regulator_that_a_list_of_edges_omits_counts_as_unstudied(study):
    expression, reference = study
    row = (reference.labels == EDGE).sum(axis=1).argmax()
    hub = np.zeros(reference.labels.shape, bool)
    hub[row] = reference.labels[row] != UNKNOWN
    pairs, _ = reference.examples(hub)
    is_non_edge = replace(reference, labels=np.where(hub, np.int8(NON_EDGE), reference.labels))
    expected = stacked(expression, reference.without(hub)).predict(expression, pairs)
    assert np.array_equal(stacked(expression, is_non_edge).predict(expression, pairs), expected)
    assert expected.max() > 0.5


def test_without_known_edges_it_ranks_as_blend_does(study):
    expression, reference = study
    pairs, _ = reference.examples()
    nothing = reference.without(reference.labels != UNKNOWN)
    probabilities = stacked(expression, nothing).predict(expression, pairs)
    assert (np.diff(probabilities[np.argsort(blend(expression).scores_of(pairs))]) >= 0).all()
    assert np.ptp(probabilities) > 0


@both
@pytest.mark.parametrize("label", [EDGE, NON_EDGE, UNKNOWN])
@pytest.mark.parametrize("matrix", [np.zeros((4, 2)), np.eye(2), np.ones((1, 2))])
def test_degenerate_input_gives_probabilities(method, label, matrix):
    expression = Expression.from_columns("ab", matrix)
    training = Reference(expression.genes, np.int32([0]), np.int8([[UNKNOWN, label]]))
    probabilities = method(expression, training).predict(
        expression, Pairs(*np.int32([[0, 1], [1, 0]]))
    )
    assert ((probabilities >= 0) & (probabilities <= 1)).all()


@pytest.mark.parametrize("part", PARTS)
def test_each_option_removes_its_features(fold, part):
    fitted = stacked(*fold[:2], trees=0, **{part: False})
    everything = {name for names in PARTS.values() for name in names}
    assert set(fitted.models[-1].features) == everything - set(PARTS[part])
