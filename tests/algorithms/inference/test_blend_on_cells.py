from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import grnbench
from grnbench.algorithms.inference.blend import blend
from grnbench.algorithms.inference.evidence import overlap, trajectories
from grnbench.algorithms.inference.evidence.adjusted import BATCH_PENALTY, Adjusted
from grnbench.algorithms.inference.evidence.shrinkage import standardised_coefficients
from grnbench.algorithms.preprocessing.prepare import prepare
from grnbench.data.errors import UserError
from grnbench.numerics.ranking import best_first
from grnbench.numerics.standardised import Standardised
from grnbench.simulation.simulate import simulate

from .test_blend import design, named, precision

SOME = np.array([1, 4, 7], np.int32)


def best_pairs(network, count):
    best = best_first(network.scores)[:count]
    return {*zip(network.sources[best].tolist(), network.targets[best].tolist(), strict=True)}


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array])
def test_adjusted_correlations_are_those_of_one_weighted_regression_per_gene(stored):
    rng = np.random.default_rng(0)
    matrix = rng.poisson(0.1, (2500, 12)) * rng.random((2500, 12))
    depths, batches = rng.lognormal(4, 1, 2500), rng.integers(3, size=2500)
    data = Adjusted.of(Standardised.of(stored(matrix)), depths, batches, damp_extremes=True)

    z_scores = (matrix - matrix.mean(axis=0)) / matrix.std(axis=0)
    weights = depths / (depths + 3 * 12) / ((z_scores**2).sum(axis=1) + 50)
    roots = np.sqrt(weights / weights.mean())[:, None]
    covariates = roots * np.hstack([np.vander(np.log1p(depths), 3), np.eye(3)[batches]])
    penalties = np.diag([0, 0, 0, *[BATCH_PENALTY] * 3])
    fit = np.linalg.solve(covariates.T @ covariates + penalties, covariates.T @ (roots * matrix))
    residuals = roots * matrix - covariates @ fit
    residuals /= np.linalg.norm(residuals, axis=0)
    np.testing.assert_allclose(data.residuals(), residuals, atol=1e-9)
    np.testing.assert_allclose(data.correlations(SOME), residuals.T[SOME] @ residuals, atol=1e-9)
    members = sparse.csr_array(np.eye(3)[batches].T)
    np.testing.assert_allclose(data.sums(members), members @ residuals, atol=1e-9)


@pytest.mark.parametrize("samples", [15, 80])
def test_overlap_matches_its_definition_from_either_side(samples):
    rng = np.random.default_rng(0)
    matrix = rng.normal(size=(samples, 30)) + rng.normal(size=(samples, 3)) @ rng.random((3, 30))
    data = Adjusted.of(Standardised.of(matrix))
    found = overlap.Overlap.of(data, data.correlations(SOME), SOME, 0.0, 1)

    _, spreads, axes = np.linalg.svd(data.residuals(), full_matrices=False)
    variances, axes = spreads[spreads > 1e-6] ** 2, axes[spreads > 1e-6]
    half = max(overlap.DAMPING * np.median(variances), overlap.MIN_DAMPING * variances.mean())
    damped = axes * np.sqrt(variances / (variances + half))[:, None]
    damped /= np.linalg.norm(damped, axis=0)
    links = (damped.T @ damped - np.eye(30)) ** 3
    degrees = abs(links).sum(axis=0) ** overlap.DEGREE_POWER
    links /= np.outer(degrees, degrees)
    np.fill_diagonal(links, abs(links).max(axis=0))
    cosines = links / np.linalg.norm(links, axis=0)
    for ours, vectors in ((found.summed, links), (found.cosine, cosines)):
        np.testing.assert_allclose(
            ours**3, (vectors.T @ vectors * ~np.eye(30, dtype=bool))[SOME], atol=1e-4
        )


def test_future_scores_match_one_regression_per_target():
    matrix = np.random.default_rng(0).normal(size=(200, 9)).cumsum(axis=0)
    levels = Standardised.of(matrix)
    stages = levels.tile().reshape(50, 4, 9).mean(axis=1)
    ahead = [stages[min(stage + 1, 49) : stage + 6].mean(axis=0) for stage in range(50)]
    future, now = np.repeat(ahead, 4, axis=0), levels.tile()

    def precision_of(genes):
        return np.linalg.inv(
            now.T[genes] @ now[:, genes] + trajectories.PENALTY * np.eye(len(genes))
        )

    expected = np.empty((3, 9))
    for target in range(9):
        genes = [*SOME, *{target} - {*SOME}]
        expected[:, target] = (precision_of(genes) @ now.T[genes] @ future[:, target])[:3]
    expected /= np.sqrt(precision_of(SOME).diagonal())[:, None]
    expected = standardised_coefficients(expected, SOME)
    expected /= (expected**2).mean(axis=1, keepdims=True) ** 0.25
    found = trajectories.future_scores(levels, SOME, [np.arange(200.0)])
    np.testing.assert_allclose(found, expected, rtol=1e-3)


def test_a_mere_drift_along_pseudotime_hides_no_edge():
    rng, times = np.random.default_rng(0), np.linspace(0, 1, 600)
    matrix = rng.normal(size=(600, 60)) + np.outer(times, rng.normal(0, 1.5, 60))
    matrix[:, 40:50] += 0.6 * matrix[:, :10]
    cells = replace(named(matrix, range(20)), samples={"pseudotime": times})
    assert best_pairs(blend(cells), 10) == {(gene, gene + 40) for gene in range(10)}


def test_pseudotime_helps_where_cells_branch():
    def gain(seed):
        made = simulate(genes=40, samples=1000, noise=0.16, simulator="cells", seed=seed)
        both = (blend(prepare(made.expression), pseudotime=is_on) for is_on in (True, False))
        return np.divide(*(precision(network, made.truth) for network in both))

    assert np.mean([gain(seed) for seed in range(4)]) > 1.3


def test_the_times_of_a_population_serve_as_pseudotime():
    cells, times = (
        named(np.random.default_rng(0).normal(size=(200, 9)).cumsum(axis=0)),
        np.arange(200.0),
    )
    expected = blend(replace(cells, samples={"dpt_pseudotime": times})).scores
    np.testing.assert_allclose(
        blend(replace(cells, design=design(200, time=times))).scores, expected
    )
    assert not np.allclose(blend(cells).scores, expected)


def test_a_batch_effect_makes_no_edge():
    rng = np.random.default_rng(0)
    batches, matrix = rng.integers(2, size=600).astype(np.int32), rng.normal(size=(600, 30))
    matrix[:, [0, 20]] += 4 * batches[:, None]
    matrix[:, 21] += 0.5 * matrix[:, 1]
    assert best_pairs(blend(named(matrix, range(10))), 1) == {(0, 20)}
    described = named(matrix, range(10), design(600, experiment=batches))
    assert best_pairs(blend(described), 1) == {(1, 21)}


def test_sparse_and_dense_cells_agree_on_any_number_of_threads():
    rng = np.random.default_rng(0)
    counts = rng.poisson(0.1 * np.exp(rng.normal(size=(2300, 4)) @ rng.random((4, 80)) / 2)) * 1.0
    stored = prepare(named(sparse.csr_array(counts)))
    assert blend(stored).digest == blend(stored, threads=3).digest
    np.testing.assert_allclose(
        blend(stored).scores, blend(prepare(named(counts))).scores, atol=1e-5
    )


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        (lambda hit: {"guide": np.where(hit, "g2", "non-targeting")}, "deleted=guide"),
        (lambda hit: {"g2": hit * 1}, "deleted=g2"),
        (lambda hit: {"KO": np.where(hit, "g2", "")}, None),
    ],
)
def test_a_knock_out_in_cells_finds_a_target_that_levels_miss(table, columns):
    rng = np.random.default_rng(0)
    means, hit = np.full((1000, 40), 2.0), np.arange(1000) < 60
    means[hit, 30] = 0.5
    cells = pd.DataFrame(rng.poisson(means)).add_prefix("g")
    given = {"samples": pd.DataFrame(table(hit)), "columns": columns}
    edges = grnbench.infer(cells, regulators=["g1", "g2", "g3", "g4"], **given)
    assert edges.loc[0, ["regulator", "target", "sign"]].tolist() == ["g2", "g30", 1]


def test_columns_gives_roles_in_a_sample_table():
    cells = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 6))).add_prefix("g")
    facts = pd.DataFrame({"pseudotime": np.arange(120) / 7, "batch": list("ab") * 60})
    renamed = facts.set_axis(["latent", "lane"], axis=1)
    expected = grnbench.infer(cells, samples=facts)
    assert grnbench.infer(cells, samples=renamed, columns="pseudotime=latent,batch=lane").equals(
        expected
    )
    assert not grnbench.infer(cells, samples=renamed).equals(expected)
    with pytest.raises(UserError, match="lane"):
        grnbench.infer(cells, samples=renamed, columns="pseudotime=lane")


def test_chance_meetings_of_rare_genes_do_not_outrank_weak_modules():
    rng = np.random.default_rng(0)
    means = np.r_[np.full(100, 0.4), np.full(300, 15 / 3000)] * rng.gamma(2, 0.5, (3000, 400))
    means[:, :60] *= np.exp(0.45 * rng.normal(size=(3000, 15))).repeat(4, axis=1)
    network = blend(prepare(named(sparse.csr_array(rng.poisson(means) * 1.0))))
    assert max(map(max, best_pairs(network, 50))) < 100


def test_clusters_that_are_equal_as_numbers_stay_apart(tmp_path):
    (table := tmp_path / "samples.tsv").write_text("cluster\tbatch\n" + "1.1\ta\n1.10\ta\n" * 10)
    cells = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 3))).add_prefix("g")
    assert {*grnbench.infer(cells, samples=table, group_by="cluster").group} == {"1.1", "1.10"}
