from itertools import combinations

import numpy as np
import pytest
from hypothesis import given

from grnbench.data.network import Network
from grnbench.evaluation.graphs import (
    arcs_of,
    equivalence_class,
    neighbour_measures,
    structure_measures,
)
from tests.algorithms.structure.plain import equivalents, random_network, seeds


def network(text):
    return Network.from_names([(arc[0], arc[1], 1.0) for arc in text.split()], "abcd")


def plain_class(arcs):
    return set().union(*equivalents(arcs))


@given(seeds, seeds)
def test_equivalence_classes_and_shd_equal_their_definitions(seed, other_seed):
    learned, truth = random_network(seed, 6).truth, random_network(other_seed, 6).truth
    ours, theirs = plain_class(arcs_of(learned)), plain_class(arcs_of(truth))
    assert equivalence_class(arcs_of(learned)) == ours
    pairs = [{pair, pair[::-1]} for pair in combinations(range(6), 2)]
    measures = structure_measures(learned, truth)
    assert measures["shd"] == sum(pair & ours != pair & theirs for pair in pairs)
    assert measures["ushd"] == sum(bool(pair & ours) != bool(pair & theirs) for pair in pairs)


def test_large_equivalence_classes_equal_pgmpys():
    from pgmpy.base import DAG

    for seed in range(5):
        arcs = arcs_of(random_network(seed, 40).truth)
        theirs = DAG([(str(tail), str(head)) for tail, head in arcs]).to_pdag()
        assert equivalence_class(arcs) == {(int(tail), int(head)) for tail, head in theirs.edges}


def test_a_reversed_chain_costs_f_but_no_distance():
    measures = structure_measures(network("ba bc"), network("ab bc"))
    assert (measures["f_score"], measures["shd"], measures["ushd"]) == (0.5, 0, 0)


def test_arcs_are_compared_where_the_truth_has_a_cycle():
    assert structure_measures(network("ab cb"), network("ab bc ca"))["shd"] == 2


def test_an_equivalence_class_is_at_no_distance_from_its_graphs():
    assert structure_measures(network("ab ba bc cb"), network("ab bc"))["shd"] == 0


def test_each_end_of_a_pair_counts_for_itself():
    selected = np.zeros((4, 4), dtype=bool)
    selected[0, 1] = selected[2, 3] = True
    measures = neighbour_measures(selected, network("ab"))
    assert measures == pytest.approx({"sensitivity": 0.5, "specificity": 0.9})
