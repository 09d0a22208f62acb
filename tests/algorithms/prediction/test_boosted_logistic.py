import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from grnbench.algorithms.prediction import symmetric_trees
from grnbench.algorithms.prediction.boosted_logistic import BASELINE, BoostedLogistic, Examples
from grnbench.algorithms.prediction.symmetric_trees import SymmetricTrees

RNG = np.random.default_rng(0)
TABLE = RNG.normal(size=(2, 3000)).astype(np.float32)
TABLE = (TABLE - TABLE.mean(axis=1, keepdims=True)) / TABLE.std(axis=1, keepdims=True)
IS_EDGE = TABLE[0] + TABLE[1] ** 2 + RNG.logistic(size=3000) > 2
WEIGHTS = RNG.uniform(0.5, 2, 3000)


def test_the_regression_matches_scikit_learn_and_trees_add_what_it_misses():
    examples = Examples(dict(zip("ab", TABLE, strict=True)), IS_EDGE, WEIGHTS)
    linear, boosted = (BoostedLogistic.fit(examples, {}, trees, 1) for trees in (0, 50))
    expected = LogisticRegression(C=1 / 100).fit(TABLE.T, IS_EDGE, WEIGHTS)
    np.testing.assert_allclose(linear.weights, expected.coef_[0], atol=0.005)
    right = [
        ((model.contribution(TABLE, [BASELINE, *"ab"]) > 0) == IS_EDGE).mean()
        for model in (linear, boosted)
    ]
    assert right[1] > right[0] + 0.03


def test_a_tree_matches_its_definition():
    start = TABLE[0].astype(float)
    tree = SymmetricTrees.fit(TABLE, IS_EDGE, WEIGHTS, start, 1, seed=1)
    slopes, curvatures = WEIGHTS * (IS_EDGE - expit(start)), WEIGHTS * expit(start) * expit(-start)
    penalty, rate = symmetric_trees._PENALTY, symmetric_trees._LEARNING_RATE
    nodes, values, by_feature = np.zeros(3000, int), np.zeros(3000), np.zeros((2, 3000))

    def gain(children):
        return sum(
            np.bincount(children, slopes) ** 2 / (np.bincount(children, curvatures) + penalty)
        )

    for feature, threshold in zip(tree.features[0], tree.thresholds[0], strict=True):
        cuts = np.quantile(TABLE[feature, IS_EDGE], (np.arange(31) + 0.5) / 31, method="lower")
        best = max(gain(2 * nodes + (TABLE[feature] > cut)) for cut in cuts)
        nodes = 2 * nodes + (TABLE[feature] > threshold)
        assert gain(nodes) > best - 1e-6
        slope, curvature = (np.bincount(nodes, each)[nodes] for each in (slopes, curvatures))
        step = (rate * slope + penalty * values) / (curvature + penalty) - values
        values += step
        by_feature[feature] += step
    for counted, expected in zip(np.eye(2, dtype=bool), by_feature, strict=True):
        np.testing.assert_allclose(tree.log_odds(TABLE, counted), expected, atol=1e-12)
