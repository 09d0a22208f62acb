from itertools import product

import numpy as np
import pytest
from scipy import sparse
from scipy.stats import chisquare
from sklearn.linear_model import Ridge

from grnbench.algorithms.inference.evidence import selection
from grnbench.algorithms.inference.evidence.adjusted import Adjusted
from grnbench.algorithms.inference.evidence.background import Background
from grnbench.algorithms.inference.evidence.shrinkage import ridge_on_others, ridge_precision
from grnbench.numerics.standardised import Standardised, correlations


def correlate(matrix, regulators):
    data = Standardised.of(matrix)
    regulators = np.array(regulators, np.int32)
    return data, correlations(data.only(regulators), data), regulators


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array])
def test_correlations_match_numpy_across_tiles(stored):
    matrix = np.random.default_rng(0).poisson(0.3, (1500, 530))
    _, correlation, regulators = correlate(stored(matrix), [1, 525])
    np.testing.assert_allclose(correlation, np.corrcoef(matrix.T)[regulators], atol=1e-12)


@pytest.mark.parametrize("target", [2, 5])
def test_ridge_matches_one_regression_per_target(target):
    data, correlation, regulators = correlate(np.random.default_rng(0).random((20, 6)), [0, 2, 3])
    others, levels = regulators != target, data.tile()
    expected = Ridge(0.3).fit(levels[:, regulators[others]], levels[:, target]).coef_
    precision = ridge_precision(correlation[:, regulators], 0.3)
    found = ridge_on_others(correlation, regulators, precision)[others, target]
    np.testing.assert_allclose(found, expected)


def test_the_sampler_agrees_with_enumerating_every_model():
    """The sampler plugs in the residual variance, so the agreement is close and not exact."""
    rng, samples = np.random.default_rng(3), 60
    matrix = rng.normal(size=(200, 6))
    matrix[:, 1] += matrix[:, 0]
    matrix[:, 5] += 0.25 * matrix[:, 0] + 0.2 * matrix[:, 1] + 0.25 * matrix[:, 2]
    _, correlation, regulators = correlate(matrix, range(5))
    among = correlation[:, :5] + selection.NOISE * np.eye(5)

    def evidence(model):
        chosen = np.flatnonzero(model)
        gram, with_target = among[np.ix_(chosen, chosen)], correlation[chosen, 5]
        variance = 1 + selection.NOISE - with_target @ np.linalg.solve(gram, with_target)
        occam = np.eye(len(chosen)) + gram * samples * selection.SLAB_VARIANCE / variance
        prior_odds = selection.EXPECTED_REGULATORS / (5 - selection.EXPECTED_REGULATORS)
        return prior_odds ** len(chosen) * variance ** (-samples / 2) / np.linalg.det(occam) ** 0.5

    models = np.array(list(product((0, 1), repeat=5)))
    weights = np.array([evidence(model) for model in models])
    found = selection.inclusion_probabilities(correlation, regulators, samples, hubs=False, seed=1)[
        :, 5
    ]
    np.testing.assert_allclose(found, weights @ models / weights.sum(), atol=0.08)


def test_hidden_factors_lower_the_trust_in_selection_but_a_measured_hub_does_not():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(400, 100))
    hidden = noise + rng.normal(size=(400, 5)) @ rng.normal(0, 0.5, (5, 100))
    hub = noise + np.outer(noise[:, 0], np.r_[0, np.full(99, 0.5)])
    plain, confounded, driven = (
        Background.of(Adjusted.of(data), correlation, regulators, seed=1)
        for data, correlation, regulators in (correlate(m, range(20)) for m in (noise, hidden, hub))
    )
    assert plain.plain < 0.001 < 0.03 < driven.plain
    assert max(plain.hidden, driven.hidden) < 0.008 < 0.022 < confounded.hidden
    assert confounded.effective_samples < plain.effective_samples < 400


def test_the_vectorised_exponential_is_the_usual_one():
    powers = np.linspace(0, 60, 2001, dtype=np.float32)
    found = [selection.exponential(power) for power in powers]
    np.testing.assert_allclose(found, np.exp(powers.clip(max=50).astype(float)), rtol=1e-5)


def test_skipping_windows_draws_as_often_as_one_draw_per_regulator_would():
    """With unrelated regulators and no information, each is drawn at its prior odds."""
    count, genes = 150, 4000
    odds = np.resize(np.float32([0.001, 0.002, 0.02, 0.005]), count)
    chains = selection._Chains.start(np.zeros((count, genes)), np.full(genes, -1, np.int32), 1)
    drawn = np.zeros(count)
    for _ in range(10):
        chains.variances[:] = 1e9
        chains.sweep(np.eye(count, dtype=np.float32) * 1.1, odds, samples=1, weight=0)
        drawn += np.count_nonzero(chains.coefficients, axis=0)
    expected = 10 * genes * odds / (1 + odds)
    assert chisquare(drawn, expected, sum_check=False).pvalue > 0.001
