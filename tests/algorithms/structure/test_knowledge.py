"""Forbidden and required arcs, interventions, and the directions that they settle."""

from dataclasses import replace
from itertools import permutations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grnbench.algorithms.registry import LEARNERS
from grnbench.algorithms.structure.counting import NO_VARIABLE, prepare
from grnbench.algorithms.structure.dag import KNOWLEDGE
from grnbench.algorithms.structure.directions import are_reversible
from grnbench.algorithms.structure.scores import family_score, score_families, scorer_for
from grnbench.data.errors import UserError
from grnbench.evaluation.graphs import arcs_of, reversible_arcs
from tests.algorithms.structure import plain
from tests.algorithms.structure.plain import random_network, random_table, seeds, table_of

every_learner = pytest.mark.parametrize(
    "learner", [each for each in LEARNERS if KNOWLEDGE in each.traits], ids=lambda each: each.name
)


def with_random_arcs(table, seed):
    """They have nothing to do with the data, so a search would rather break them."""
    count, rng = len(table.variables), np.random.default_rng(seed)
    required = random_network(seed + 1, count, most_parents=2).truth.to_matrix().T > 0
    required &= rng.random((count, count)) < 0.6
    forbidden = (rng.random((count, count)) < 0.3) & ~required
    return replace(table, required=required, forbidden=forbidden)


@every_learner
@settings(max_examples=6)
@given(seeds)
def test_forbidden_and_required_arcs_hold(learner, seed):
    table = with_random_arcs(random_table(seed, count=9), seed)
    found = learner(table).to_matrix().T > 0
    assert found[table.required].all()
    assert not found[table.forbidden].any()
    assert nx.is_directed_acyclic_graph(nx.DiGraph(found))


@settings(max_examples=6)
@given(seeds)
def test_annealing_finds_the_best_permitted_network(seed):
    table = with_random_arcs(random_table(seed, 300, count=5), seed)
    scorer, count = scorer_for(prepare(table), "adaptive"), len(table.variables)
    families = [
        {
            frozenset(np.flatnonzero(marks)): family_score(scorer, child, np.flatnonzero(marks))
            for marks in map(np.array, product([False, True], repeat=count))
            if marks[table.required[child]].all() and not marks[table.forbidden[child]].any()
            if not marks[child]
        }
        for child in range(count)
    ]
    best = max(
        sum(
            max((s for given, s in families[child].items() if given <= {*order[:at]}), default=-1e9)
            for at, child in enumerate(order)
        )
        for order in permutations(range(count))
    )
    found = LEARNERS["anneal"](table).to_matrix().T
    total = sum(families[at][frozenset(np.flatnonzero(row))] for at, row in enumerate(found))
    assert total == pytest.approx(best)


def test_more_required_parents_than_allowed_are_refused():
    table = random_table(1)
    required = np.zeros((len(table.variables),) * 2, dtype=bool)
    required[0, 1:3] = True
    with pytest.raises(UserError, match="2 arcs into 'v000'"):
        LEARNERS["hc"].function(replace(table, required=required), max_parents=1)


@given(seeds, st.sampled_from([20, 65, 3000]), st.integers(0, 5), st.sampled_from([0.1, 0.9, 1]))
def test_a_family_is_scored_without_the_samples_in_which_its_child_was_set(
    seed, size, degree, share
):
    table, rng = random_table(seed, size, count=9), np.random.default_rng(seed)
    table = replace(table, intervened=rng.random(table.codes.shape) < share)
    child, *others = rng.permutation(len(table.variables)).tolist()
    parents, extras = others[:degree], others[degree:]
    scores, scorer = np.zeros(len(extras) + 1), scorer_for(prepare(table))
    score_families(
        scorer, child, np.array(parents, np.int64), np.array([*extras, NO_VARIABLE]), scores
    )
    families = [*([*parents, extra] for extra in extras), parents]
    assert scores == pytest.approx([plain.bdeu(table, child, each) for each in families], abs=1e-4)


@every_learner
@pytest.mark.parametrize("chain", ["abc", "cba"])
@pytest.mark.parametrize("share", [0.5, 1])
def test_setting_the_first_of_a_chain_tells_its_directions(learner, chain, share):
    rng = np.random.default_rng(0)
    was_set = rng.random(2000) < share
    flips = rng.random((3, 2000)) < [np.where(was_set, 0.9, 0.2), [0.1] * 2000, [0.1] * 2000]
    table = table_of(**dict(zip(chain, flips.cumsum(axis=0) % 2, strict=True)))
    assert are_reversible(table, LEARNERS["hc"](table)).tolist() == [True, True]
    table = replace(table, intervened=np.array([was_set & (name == chain[0]) for name in "abc"]))
    network = learner(table)
    assert set(network.named_edges()) == {tuple(chain[:2]), tuple(chain[1:])}
    assert not are_reversible(table, network).any()


@settings(max_examples=150)
@given(seeds)
def test_reversible_arcs_equal_their_definition(seed):
    rng = np.random.default_rng(seed)
    order = rng.permutation(5).tolist()
    arcs = {(a, b) for at, a in enumerate(order) for b in order[at + 1 :] if rng.random() < 0.8}
    settled = {arc for arc in sorted(arcs) if rng.random() < 0.25}
    turned = set().union(*(each for each in plain.equivalents(arcs) if settled <= each))
    assert reversible_arcs(arcs, settled) == {arc for arc in arcs if arc[::-1] in turned}


def test_prior_knowledge_settles_a_direction():
    table = table_of(a=[0, 1] * 20, b=[1, 0] * 20)
    b_to_a = np.array([[False, True], [False, False]])
    only_b = np.array([1], np.int32)
    for known in {"required": b_to_a}, {"forbidden": b_to_a.T}, {"regulators": only_b}:
        network = LEARNERS["hc"](told := replace(table, **known))
        assert (arcs_of(network), are_reversible(told, network).any()) == ({(1, 0)}, False)
