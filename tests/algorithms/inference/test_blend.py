from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from grnbench.algorithms.inference.blend import blend
from grnbench.algorithms.inference.ennet import ennet
from grnbench.algorithms.inference.evidence.time_lags import steps
from grnbench.algorithms.inference.genie3 import genie3
from grnbench.algorithms.inference.grnboost2 import grnboost2
from grnbench.data.errors import UserError
from grnbench.data.expression import Design, Expression
from grnbench.data.reference import Reference
from grnbench.evaluation.dream import dream_measures
from grnbench.evaluation.ranking import ranking_measures
from grnbench.io.dataset import read_dataset
from grnbench.numerics.ranking import best_first
from grnbench.simulation.simulate import simulate

METHODS = {
    "blend": blend,
    "genie3": lambda expression, **more: genie3(expression, trees=10, **more),
    "grnboost2": lambda expression, **more: grnboost2(expression, trees=40, **more),
    "ennet": lambda expression, **more: ennet(expression, trees=100, **more),
}
every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


def named(matrix, regulators=None, design=None):
    names = [f"g{gene:04}" for gene in range(matrix.shape[1])]
    chosen = None if regulators is None else [names[gene] for gene in regulators]
    return Expression.from_columns(names, matrix, chosen, design)


def design(count, **fields):
    zeros, nothing = np.zeros(count, np.int32), ((),) * count
    return replace(Design(zeros, zeros, np.full(count, np.nan), zeros, nothing, nothing), **fields)


def planted(samples=120):
    """Gene 0 activates genes 3 and 4, gene 1 represses gene 5, and the rest is noise."""
    matrix = np.random.default_rng(0).normal(size=(samples, 8))
    matrix[:, [3, 4]] += 2 * matrix[:, [0]]
    matrix[:, 5] -= 2 * matrix[:, 1]
    return matrix


def precision(network, truth):
    pairs, is_edge = Reference.from_listed(truth, candidates="all").examples()
    return ranking_measures(network.scores_of(pairs), is_edge)["average_precision"]


@every_method
def test_a_planted_regulator_is_its_targets_best(method):
    scores = method(named(planted(), [0, 1, 2])).to_matrix()
    assert scores[:, 3:6].argmax(axis=0).tolist() == [0, 0, 1]


@pytest.mark.parametrize("name", ["blend", "genie3", "grnboost2"])  # ENNET favours the hub's edges
def test_planted_edges_rank_first(name):
    network = METHODS[name](named(planted(), [0, 1, 2]))
    best = best_first(network.scores)[:3]
    assert network.edge_count == 3 * 7
    assert set(zip(network.sources[best], network.targets[best], strict=True)) == {
        (0, 3), (0, 4), (1, 5),
    }  # fmt: skip


def test_signs_tell_activation_from_repression():
    network = blend(named(planted(), [0, 1, 2]))
    signs = replace(network, scores=network.signs.astype(float)).to_matrix()
    assert (signs[0, 3], signs[0, 4], signs[1, 5]) == (1, 1, -1)


@every_method
def test_units_gene_order_storage_and_threads_change_nothing(method):
    matrix, rng = planted(40), np.random.default_rng(1)
    expression = named(matrix)
    rescaled = (matrix + rng.normal(0, 30, 8)) * 10.0 ** rng.integers(-200, 200, 8)
    order = rng.permutation(8)
    shuffled = Expression.from_columns([expression.genes[gene] for gene in order], matrix[:, order])
    expected = method(expression).scores
    for other in (named(rescaled), shuffled, named(sparse.csr_array(matrix))):
        np.testing.assert_allclose(method(other, threads=3).scores, expected, atol=1e-9)
    assert not np.array_equal(method(expression, seed=2).scores, expected)


def test_threads_change_nothing_across_blocks(monkeypatch):
    monkeypatch.setattr("grnbench.algorithms.inference.evidence.selection._VISITS_PER_THREAD", 1)
    expression = named(np.random.default_rng(0).normal(size=(1100, 600)), range(5))
    assert blend(expression).digest == blend(expression, threads=3).digest


@every_method
@pytest.mark.parametrize("level", [0.0, 0.1])
def test_a_constant_gene_ranks_last_and_changes_no_other_pair(method, level):
    matrix = planted(30)
    scores = method(named(np.column_stack([matrix, np.full(30, level)]))).to_matrix()
    assert not scores[8].any()
    assert not scores[:, 8].any()
    np.testing.assert_allclose(scores[:8, :8], method(named(matrix)).to_matrix(), atol=1e-9)


@given(st.integers(1, 7), st.integers(1, 5), st.integers(0, 1000))
def test_any_small_table_gives_scores_in_range(samples, genes, seed):
    rng = np.random.default_rng(seed)
    matrix = rng.integers(0, 3, (samples, genes)).astype(float)
    deleted = tuple(("g0000",) * int(rng.integers(2)) for _ in range(samples))
    described = design(samples, deleted=deleted, time=np.arange(samples, dtype=float))
    network = blend(named(matrix, design=described))
    assert network.edge_count == genes * (genes - 1)
    assert ((network.scores >= 0) & (network.scores <= 1)).all()


@every_method
@pytest.mark.parametrize("samples", [1, 2, 3])
def test_two_genes_in_very_few_samples(method, samples):
    assert np.isfinite(method(named(planted(samples)[:, :2])).scores).all()


def test_a_knock_out_is_compared_with_the_controls_of_its_own_experiment():
    rng = np.random.default_rng(0)
    experiment = np.repeat(np.arange(10, dtype=np.int32), 6)
    matrix = rng.normal(0, 2, (10, 40))[experiment] + rng.normal(0, 0.3, (60, 40))
    matrix[:3, 20] -= 3  # the target, which is lost among the differences between experiments
    matrix[:6, 21] -= 6  # a batch effect, which the controls share
    deleted = (("g0000",),) * 3 + ((),) * 57
    expression = named(matrix, range(8), design(60, experiment=experiment, deleted=deleted))
    network = blend(expression)
    best = best_first(network.scores)[0]
    assert (network.sources[best], network.targets[best], network.signs[best]) == (0, 20, 1)
    assert best_first(blend(expression, perturbations=False).scores)[0] != best


def test_time_tells_cause_from_effect():
    matrix = np.random.default_rng(0).normal(size=(100, 10))
    matrix[1:, 7] -= matrix[:-1, 2]
    shuffle = np.random.default_rng(1).permutation(100)
    expression = named(matrix[shuffle], design=design(100, time=shuffle.astype(float)))
    network = blend(expression)
    best = best_first(network.scores)[0]
    assert (network.sources[best], network.targets[best], network.signs[best]) == (2, 7, -1)
    assert best_first(blend(expression, time_lags=False).scores)[0] != best


def test_steps_stay_within_one_culture():
    time = np.array([0, 1, 0, 1, np.nan, 2, 2])
    replicate = np.array([0, 0, 1, 1, 0, 0, 0], np.int32)
    deleted = ((),) * 6 + (("a",),)
    found = steps(design(7, time=time, replicate=replicate, deleted=deleted))
    assert sorted(found.tolist()) == [[0, 1], [1, 5], [2, 3]]


def test_selection_and_hubs_each_help_on_a_network_with_hubs():
    made = simulate(genes=100, samples=200, noise=0.3, seed=31)
    full, without_hubs, without_selection = (
        precision(blend(made.expression, **options), made.truth)
        for options in ({}, {"hubs": False}, {"selection": False})
    )
    assert full > without_hubs > without_selection


def test_refusals_name_the_remedy():
    with pytest.raises(UserError, match="Switch one"):
        blend(named(planted()), shrinkage=False, selection=False, overlap=False)
    with pytest.raises(UserError, match=r"GB.*Name the regulators"):
        blend(named(np.zeros((2, 20_000))))


@pytest.mark.parametrize(("number", "ending", "goal"), [(1, ".gz", 0.48), (3, "", 0.165)])
def test_dream5(mirror, number, ending, goal):
    folder = mirror / "dream5" / f"net{number}"
    study = read_dataset(
        folder / f"net{number}_expression_data.tsv.gz",
        reference=folder / f"DREAM5_NetworkInference_GoldStandard_Network{number}.tsv{ending}",
        regulators=folder / f"net{number}_transcription_factors.tsv",
        samples=folder / f"net{number}_chip_features.tsv",
    )
    assert dream_measures(blend(study.expression), study.reference)["dream_aupr"] > goal
