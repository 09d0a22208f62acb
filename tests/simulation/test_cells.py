import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from grnbench.data.errors import UserError
from grnbench.io.sbml import Binding, GeneKinetics, KineticModel, Module
from grnbench.simulation import gnw, sequencing
from grnbench.simulation.cells import STAGE, develop
from grnbench.simulation.population import Population
from grnbench.simulation.simulate import simulate
from grnbench.simulation.trajectories import (
    NO_GENE,
    SHOCKS,
    Cells,
    Lineage,
    mrna_levels,
    take_step,
)
from tests.simulation.test_gnw import drawn


def cells(**options):
    return simulate(**{"genes": 30, "samples": 300, "noise": 0.3, "simulator": "cells"} | options)


def transcription(gene, protein, shift):
    """The mean activation over the on and off states of a gene's modules."""
    chances = np.ones(1)
    for module in gene.modules:
        odds = np.array(
            [(protein[b.regulator] / b.half_saturation) ** b.hill for b in module.bindings]
        )
        activates = np.array([b.activates for b in module.bindings])
        bound, opposing = odds[activates].prod(), odds[~activates].prod() * (~activates).any()
        on = bound / (1 + bound + bound * opposing if module.is_complex else (1 + odds).prod())
        chances = np.concatenate([chances * (1 - on), chances * on])
    return chances @ np.clip(np.add(gene.activations, shift), 0, 1)


def plain_step(model, mrna, protein, shift, noise=0.0, shocks=0.0):
    rates = [(gene.mrna_decay, gene.protein_decay) for gene in model.kinetics]
    kept = np.exp(-gnw.STEP * np.array(rates).T)
    made = list(map(transcription, model.kinetics, [protein] * len(mrna), shift))
    now, aim = np.array([mrna, protein]), np.array([made, mrna])
    spread = noise * np.sqrt((aim + now) * (1 - kept**2) / 2)
    return np.maximum(aim + (now - aim) * kept + spread * shocks, 0)


@pytest.mark.parametrize("seed", range(3))
def test_a_step_follows_its_equations(seed):
    _, model = drawn(14, 50, seed)
    rng = np.random.default_rng(seed)
    before = (rng.random((2, 14, 11)) ** 3).astype(np.float32)
    shift = rng.normal(0, 0.3, (14, 11)).astype(np.float32)
    draws, after = rng.integers(256, size=(2, 14, 9), dtype=np.uint8), before.copy()
    take_step(gnw.flatten(model), np.arange(14), shift, np.log(before[1]), after, 0.4, draws)
    for cell in range(9):
        start = before[..., cell].astype(float)
        expected = plain_step(model, *start, shift[:, cell], 0.4, SHOCKS[draws[..., cell]])
        np.testing.assert_allclose(after[..., cell], expected, atol=2e-4)
    assert np.array_equal(after[..., 9:], before[..., 9:])


def test_each_cell_lives_through_its_own_line():
    network, model = drawn(8, 12, 1)
    circuit, population = gnw.flatten(model), Population(4, 2, 1, 2, 100, 0)
    lineage, made, _ = develop(network, circuit, population, 8, np.unique(network.sources), 1)
    levels = mrna_levels(circuit, lineage, made, noise=0, seed=1)
    for level, kind, age, deleted in zip(levels, *made, strict=True):
        is_deleted = np.arange(8) == deleted
        state = lineage.starts[kind] * ~is_deleted
        for programme in lineage.paths[kind, :age]:
            shift = np.where(is_deleted, -1, lineage.programmes[programme])
            state = plain_step(model, *state, shift)
        np.testing.assert_allclose(level, state[0], atol=0.01)
    assert lineage.paths[:, ::STAGE].tolist() == [
        [4, 0, 0, 0],
        [4, 0, 1, 1],
        [4, 0, 2, 2],
        [4, 0, 1, 3],
    ]


def test_noise_is_the_spread_of_a_gene_that_is_fully_on_and_cells_are_independent():
    switch = (Module((Binding(0, True, 0.5, 2),), False),)
    genes = [GeneKinetics(0.03, 0.03, 0.03, 0.03, *x) for x in [((), (1.0,)), (switch, (1.0, 1.0))]]
    circuit, count = gnw.flatten(KineticModel(("A", "B"), tuple(genes))), 20_000
    lineage = Lineage(np.zeros((1, 2)), np.zeros((1, STAGE), int), np.ones((1, 2, 2)))
    alike = Cells(np.zeros(count, int), np.full(count, STAGE), np.full(count, NO_GENE))
    levels = mrna_levels(circuit, lineage, alike, noise=0.2, seed=1)
    np.testing.assert_allclose(levels.mean(axis=0), 1, atol=0.01)
    np.testing.assert_allclose(levels.std(axis=0), 0.2, atol=0.005)
    related = np.corrcoef([*levels.T, np.roll(levels[:, 0], 1), np.roll(levels[:, 0], 256)])
    assert np.abs(related[0, 1:]).max() < 0.03


def test_threads_change_nothing_and_seeds_do(monkeypatch):
    monkeypatch.setattr(sequencing, "_BLOCK_VALUES", 3000)
    options = {"samples": 700, "batches": 2, "knockouts": 3, "dropout": 0.2}
    one, three, other = (
        cells(**options, **more).expression.values for more in [{}, {"threads": 3}, {"seed": 2}]
    )
    assert np.array_equal(one, three)
    assert not np.array_equal(one, other)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.data(), st.integers(2, 12), st.integers(1, 6), st.floats(0, 10), st.integers(0, 99))
def test_any_population_gives_counts_and_a_table(data, genes, cell_types, noise, seed):
    branches = data.draw(st.integers(0, max(1, cell_types - 1)))
    options = {"cell_types": cell_types, "branches": branches, "batches": 2, "knockouts": 2}
    made = cells(genes=genes, samples=24, noise=noise, seed=seed, **options).expression
    table = made.samples
    assert sparse.issparse(made.matrix)
    assert np.array_equal(made.values, np.abs(made.values).round())
    assert len({*table["cell_type"]}) == cell_types
    assert len({*made.design.experiment}) == 2
    assert sum(map(len, made.design.deleted)) == 12
    for counts, gene in zip(made.values, table["deleted"], strict=True):
        assert not gene or counts[made.genes.index(gene)] == 0
    times = [table[name] for name in table if name.startswith("pseudotime")]
    assert len(times) == branches
    if branches:
        on_branches = np.isfinite(times).sum(axis=0)
        assert np.array_equal(on_branches, np.where(table["cell_type"] == "type1", branches, 1))
    for time in times:  # later types come later
        kinds = table["cell_type"][np.argsort(time)][: np.isfinite(time).sum()]
        assert kinds.tolist() == sorted(kinds)


def test_dropout_only_removes_counts_and_small_ones_more_often():
    whole, some, most = (cells(samples=2000, dropout=x).expression.values for x in (0, 0.3, 0.6))
    for fewer, more, share in [(some, whole, 0.3), (most, some, 0.6)]:
        assert ((fewer == more) | (fewer == 0)).all()
        assert np.count_nonzero(fewer) / np.count_nonzero(whole) == pytest.approx(1 - share, 1e-3)
    lost = np.array([(some[whole == count] == 0).mean() for count in (1, 2)])
    odds = lost / (1 - lost)
    assert odds[0] / odds[1] == pytest.approx(2, rel=0.1)


def test_depth_is_the_mean_and_varies_between_cells_and_batches():
    levels, batches = np.ones((4000, 50), np.float32), np.arange(4000) % 2
    counts = sequencing.sequence(levels, batches, depth=5000, seed=1).toarray()
    totals = counts.sum(axis=1)
    assert totals.mean() == pytest.approx(5000, rel=0.005)
    assert np.log(totals[::2]).std() == pytest.approx(sequencing.DEPTH_SPREAD, rel=0.05)
    ratios = np.log(counts[::2].sum(axis=0) / counts[1::2].sum(axis=0))
    assert ratios.std() == pytest.approx(sequencing.BATCH_GENE_SPREAD * 2**0.5, rel=0.3)


def test_targets_follow_their_regulators_with_the_true_signs():
    made = cells(genes=100, samples=1000, depth=1e5)
    values, truth = made.expression.values, made.truth
    related = np.corrcoef((values / values.sum(axis=1, keepdims=True)).T)
    assert (np.sign(related[truth.sources, truth.targets]) == truth.signs).mean() > 0.7
    bulk = simulate(genes=100, samples=2, noise=0).truth
    assert np.array_equal(truth.targets, bulk.targets)


def test_the_order_of_the_cells_tells_nothing():
    table = cells(samples=3000, batches=2, knockouts=1).expression.samples
    facts = [table["cell_type"] == "type1", table["batch"] == "batch1", table["deleted"] == ""]
    related = np.corrcoef([np.arange(3000), *facts])
    assert np.abs(related - np.eye(4)).max() < 0.06


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cell_types": 0}, "`cell_types` must lie between 1 and 100"),
        ({"branches": 3}, "between 0 and 2 for 3 cell types"),
        ({"batches": 301}, "between 1 and 300 for 300 cells"),
        ({"knockouts": 5, "regulators": 4}, "between 0 and 4 for 300 cells and 4 regulators"),
        ({"depth": float("nan")}, "`depth` must lie"),
        ({"dropout": 50}, "`dropout` must lie between 0 and 0.99"),
        ({"replicates": 2}, "measured once"),
        ({"simulator": "gnw", "dropout": 0.5}, "Only the simulator cells takes 'dropout'"),
    ],
)
def test_impossible_requests_are_refused(options, message):
    with pytest.raises(UserError, match=message):
        cells(**options)
