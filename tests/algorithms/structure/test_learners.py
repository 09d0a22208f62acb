from dataclasses import replace
from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grnbench.algorithms.external.environment import needed
from grnbench.algorithms.registry import LEARNERS
from grnbench.algorithms.structure.climbers import hill_climbing, sparse_candidate
from grnbench.algorithms.structure.counting import counted_work, prepare
from grnbench.algorithms.structure.recommended import annealed_orders
from grnbench.algorithms.structure.scores import family_score, scorer_for
from grnbench.data.table import DiscreteTable
from grnbench.evaluation.graphs import arcs_of, structure_measures
from tests.algorithms.structure import plain
from tests.algorithms.structure.plain import random_network, random_table, seeds, table_of

# Other projects' programs make none of these promises, and tests install nothing.
OURS = [learner for learner in LEARNERS if not needed(learner.traits)]
every_learner = pytest.mark.parametrize("learner", OURS, ids=lambda each: each.name)


def total(table, arcs, score="bdeu"):
    scorer = scorer_for(prepare(table), score)
    families = [[tail for tail, head in arcs if head == child] for child in table.regulators]
    return sum(family_score(scorer, child, parents) for child, parents in enumerate(families))


def one_move_away(arcs, count):
    moved = [arcs ^ {arc} for arc in permutations(range(count), 2)]
    moved += [arcs ^ {arc, arc[::-1]} for arc in arcs]
    return [each for each in moved if nx.is_directed_acyclic_graph(nx.DiGraph(list(each)))]


@settings(max_examples=25)
@given(seeds, st.sampled_from([0, 15]), st.sampled_from(["bdeu", "bic"]))
def test_hill_climbing_ends_where_no_single_move_gains(seed, patience, score):
    table = random_table(seed, 500)
    arcs = arcs_of(hill_climbing(table, score=score, patience=patience))
    nearby = [total(table, each, score) for each in one_move_away(arcs, len(table.variables))]
    assert max(nearby) <= total(table, arcs, score) + 1e-6


@settings(max_examples=15)
@given(seeds)
def test_the_tabu_list_never_ends_lower(seed):
    table = random_table(seed, 500, count=12)
    greedy = hill_climbing(table, tabu=0, patience=0)
    assert total(table, arcs_of(hill_climbing(table))) >= total(table, arcs_of(greedy))


@every_learner
def test_order_of_columns_rows_and_states_and_threads_change_nothing(learner):
    table, random = random_table(1, 300, count=70), np.random.default_rng(0)
    columns, rows = random.permutation(len(table.variables)), random.permutation(300)
    renumbered = [random.permutation(4)[table.codes[column, rows]] for column in columns]
    shuffled = DiscreteTable.from_columns([table.variables[at] for at in columns], renumbered)
    network = learner(table)
    assert learner(shuffled, threads=2).digest == network.digest
    assert nx.is_directed_acyclic_graph(nx.DiGraph(list(arcs_of(network))))
    assert network.scores.min() > 0
    assert network.scores.max() < 1


@every_learner
def test_only_regulators_are_parents(learner):
    regulators = np.array([1, 4, 5, 8, 11], dtype=np.int32)
    network = learner(replace(random_table(2, 500, count=14), regulators=regulators))
    assert network.edge_count
    assert np.isin(network.sources, regulators).all()


@every_learner
def test_a_constant_column_changes_nothing(learner):
    table = random_table(4)
    wider = DiscreteTable.from_columns(["a", *table.variables], [[0] * 200, *table.codes])
    assert learner(wider).named_edges() == learner(table).named_edges()


@every_learner
def test_degenerate_tables(learner):
    assert learner(table_of(a=[0, 0], b=[0, 1])).edge_count == 0
    assert learner(table_of(a=[1], b=[0])).genes == ("a", "b")
    assert learner(table_of(a=[0, 1] * 20, b=[0, 0, 1, 1] * 10)).edge_count == 0
    assert learner(table_of(a=[0, 1] * 20, b=[1, 0] * 20)).edge_count == 1


def test_an_arc_scores_by_what_is_lost_without_it():
    table = random_table(5, 500)
    network = hill_climbing(table)
    scorer, odds = scorer_for(prepare(table), "adaptive"), []
    for tail, head in zip(network.sources, network.targets, strict=True):
        parents = network.sources[network.targets == head]
        rest = parents[parents != tail]
        odds.append(np.exp(family_score(scorer, head, parents) - family_score(scorer, head, rest)))
    assert network.scores == pytest.approx(np.log1p(odds) / (np.log1p(odds) + 20), abs=1e-6)


@every_learner
def test_arcs_in_pure_noise_score_little_and_a_clear_arc_much(learner):
    noise = np.random.default_rng(0).integers(0, 3, (50, 30))
    network = learner(DiscreteTable.from_columns(plain.names(50), noise))
    assert network.scores.max(initial=0) < 0.35
    assert learner(table_of(a=[0, 1] * 200, b=[1, 0] * 200)).scores[0] > 0.9


def test_parent_limits_hold():
    table = random_table(6, 3000, count=12)
    assert np.bincount(hill_climbing(table).targets).max() > 2
    assert np.bincount(hill_climbing(table, max_parents=1).targets).max() == 1
    assert np.bincount(sparse_candidate(table, candidates=2).targets).max() == 2


@settings(max_examples=8)
@given(seeds)
def test_annealing_finds_the_best_network_of_five_variables(seed):
    table = random_table(seed, 300, count=5)
    scorer, count = scorer_for(prepare(table), "adaptive"), len(table.variables)
    scores = {
        (child, mask): family_score(scorer, child, [at for at in range(count) if mask >> at & 1])
        for child in range(count)
        for mask in range(1 << count)
        if not mask >> child & 1
    }
    best = {0: 0.0}  # by the set of variables that an order starts with
    for chosen in range(1, 1 << count):
        best[chosen] = max(
            best[chosen ^ 1 << last] + score
            for (last, mask), score in scores.items()
            if chosen >> last & 1 and mask & chosen == mask
        )
    found = total(table, arcs_of(annealed_orders(table)), "adaptive")
    assert found == pytest.approx(best[(1 << count) - 1])


def test_annealing_is_closer_to_generated_networks_than_the_papers_learners():
    distances = dict.fromkeys(["anneal", "hc", "mmhc", "fphc-d3"], 0)
    for seed in range(3):
        network = random_network(seed, 25)
        table = network.sample(2000, seed)
        for name in distances:
            distances[name] += structure_measures(LEARNERS[name](table), network.truth)["shd"]
    assert distances.pop("anneal") < min(distances.values())


@pytest.mark.parametrize(
    ("learner", "tests", "scores"), [("hc", 0, 6 + 6), ("mmhc", 6, 6), ("fphc-d1", 3, 6)]
)
def test_work_is_counted_on_independent_variables(learner, tests, scores):
    """A variable is scored with each candidate, and alone before and after the search.

    MMPC tests a pair from both ends.
    """
    rows = np.arange(80)
    table = table_of(a=rows & 1, b=rows >> 1 & 1, c=rows >> 2 & 1)
    method = LEARNERS[learner]
    with counted_work() as work:
        method.function(table, **method.options, patience=0)
    method(table)
    assert work.tolist() == [tests, scores]
