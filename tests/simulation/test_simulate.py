import logging

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grnbench.data.errors import UserError
from grnbench.data.network import Network
from grnbench.io.networks import read_reference
from grnbench.simulation.simulate import TOPOLOGIES, simulate

both = pytest.mark.parametrize("simulator", ["syntren", "gnw"])


def signed_edges(network):
    return dict(zip(network.named_edges(), network.signs.tolist(), strict=True))


@both
@given(genes=st.integers(2, 15), topology=st.sampled_from(TOPOLOGIES), seed=st.integers(0, 99))
def test_small_networks_give_levels_in_range(simulator, genes, topology, seed):
    made = simulate(
        genes=genes, samples=3, noise=0.5, topology=topology, simulator=simulator, seed=seed
    )
    values, truth = made.expression.values, made.truth
    assert values.shape == (3, genes)
    assert ((values >= 0) & (values <= 1)).all()
    assert made.expression.genes == truth.genes == tuple(sorted(truth.genes))
    assert len(truth.named_edges()) == truth.edge_count > 0
    assert (truth.sources != truth.targets).all()
    assert set(truth.signs) <= {-1, 1}


@both
def test_a_seed_fixes_all_but_the_noise(simulator):
    def run(noise, seed=1, replicates=1):
        options = {"simulator": simulator, "seed": seed, "replicates": replicates}
        return simulate(genes=30, samples=40, noise=noise, **options)

    def error(made):
        return np.abs(made.expression.values - clean.expression.values).mean()

    clean, noisy = run(0), run(0.1)
    assert clean.truth.digest == noisy.truth.digest != run(0, seed=2).truth.digest
    np.testing.assert_array_equal(noisy.expression.values, run(0.1).expression.values)
    assert error(run(1e-4)) < 1e-3 < error(run(0.1, replicates=6)) < error(noisy)


@both
def test_a_lone_regulator_moves_its_target_as_its_sign_says(simulator):
    made = simulate(genes=60, edges=57, samples=200, noise=0, simulator=simulator)
    truth, correlation = made.truth, np.corrcoef(made.expression.values.T)
    agreement = correlation[truth.sources, truth.targets] * truth.signs
    assert np.mean(agreement > 0) > 0.85


def test_generated_networks_have_the_asked_size_hubs_and_names_in_no_order():
    made = simulate(genes=1000, edges=1800, regulators=100, samples=1, noise=0)
    truth = made.truth
    assert truth.edge_count == 1800
    assert len(made.expression.regulators) == 100
    assert set(truth.sources) == set(made.expression.regulators)
    assert np.sort(np.diff(truth.offsets))[-10:].sum() > 0.3 * 1800
    assert 0.35 < np.mean(truth.sources < truth.targets) < 0.65


@pytest.fixture
def source():
    chain = [(f"n{number}", f"n{number + 1}", 1.0) for number in range(8)]
    return Network.from_names([*chain, ("n3", "n3", 1.0), ("x", "y", 1.0), ("x", "n0", 0.0)])


@pytest.mark.parametrize("seed", range(5))
def test_a_drawn_subnetwork_is_connected_and_induced(source, seed):
    truth = simulate(genes=5, samples=2, noise=0, topology=source, seed=seed).truth
    assert set(truth.named_edges()) == set(source.on_genes(truth.genes).thresholded().named_edges())
    assert nx.is_connected(nx.Graph(list(truth.named_edges())))
    assert truth.edge_count == 4


@both
def test_the_whole_source_is_simulated_with_all_its_components(source, simulator):
    made = simulate(genes=11, samples=4, noise=0.1, topology=source, simulator=simulator)
    assert made.truth.named_edges() == source.thresholded().named_edges()


def test_neighbour_addition_prefers_genes_that_touch_more_members():
    # The triangle is drawn 4 times in 9 from a, 5 in 6 from b or c, and never from d.
    # An even choice among the neighbours would give 0.46 in all.
    source = Network.from_names([(*pair, 1.0) for pair in ("ab", "ac", "bc", "ad")])
    drawn = [
        simulate(genes=3, samples=1, noise=0, topology=source, seed=seed).truth.genes
        for seed in range(600)
    ]
    assert drawn.count(("a", "b", "c")) / 600 == pytest.approx((4 / 9 + 2 * 5 / 6) / 4, abs=0.04)


def test_an_edge_count_out_of_reach_is_reported(source, caplog):
    with caplog.at_level(logging.WARNING, "grnbench"):
        simulate(genes=5, edges=9, samples=1, noise=0, topology=source)
    assert "4 edges, not 9" in caplog.text


@pytest.mark.parametrize("name", ["EColi_full.sif", "Yeast_full.sif"])
@pytest.mark.parametrize(("genes", "edges"), [(100, 121), (200, 303)])
def test_the_papers_sizes_are_reached_with_the_sources_signs(mirror, name, genes, edges):
    source = read_reference(mirror / "syntren" / "sourceNetworks" / name)
    truth = simulate(genes=genes, edges=edges, samples=10, noise=0.1, topology=source).truth
    assert abs(truth.edge_count - edges) <= 2
    known = signed_edges(source)
    assert all(known[edge] in (0, sign) for edge, sign in signed_edges(truth).items())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"genes": 1}, "`genes` must be at least 2"),
        ({"samples": 0}, "`samples` must be at least 1"),
        ({"noise": -1}, "`noise` must lie between"),
        ({"noise": float("nan")}, "`noise` must lie between"),
        ({"edges": 1000}, "`edges` must lie between 0 and 25"),
        ({"regulators": 11}, "`regulators` must lie between 1 and 10"),
        ({"topology": "hub"}, "no topology 'hub'"),
        ({"simulator": "ode"}, "no simulator 'ode'"),
        ({"topology": Network.from_names([("a", "b", 1.0)])}, "has 2 genes, fewer than the 10"),
        ({"genes": 10**6, "samples": 10**4}, "about 240 GB"),
    ],
)
def test_impossible_requests_are_named(change, message):
    with pytest.raises(UserError, match=message):
        simulate(**{"genes": 10, "samples": 5, "noise": 0.1} | change)
