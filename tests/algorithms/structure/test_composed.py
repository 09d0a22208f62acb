import numpy as np
import pytest
from hypothesis import given

from grnbench.algorithms.reduction.apply import reduce_network
from grnbench.algorithms.registry import INFERENCE, REDUCERS
from grnbench.algorithms.structure.fpns import select_neighbours
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.numerics.information import mutual_information
from tests.algorithms.structure.plain import names, random_table, seeds


@given(seeds)
def test_the_reducer_is_fpns_on_the_larger_weight_before_the_threshold(seed):
    scores = np.random.default_rng(seed).random((12, 12)) ** 3
    larger = np.maximum(scores, scores.T)
    selected = select_neighbours(larger, np.arange(12, dtype=np.int32), 3)
    reduced = reduce_network(Network.from_matrix(names(12), scores), REDUCERS["fpns-d3"], 0.5)
    assert np.array_equal(reduced.to_matrix(), larger * (selected | selected.T) * (larger >= 0.5))


def test_the_reducer_ignores_isolated_genes_and_takes_an_empty_network():
    table = random_table(0, count=12)
    network = Network.from_matrix(table.variables, mutual_information(table.codes)).thresholded()
    wider, reducer = network.on_genes(("a", *table.variables, "z")), REDUCERS["fpns-m2"]
    assert reducer(wider).named_edges() == reducer(network).named_edges()
    assert reducer(Network.from_names([], "ab")).edge_count == 0


def test_a_learned_structure_starts_at_the_regulators():
    random = np.random.default_rng(0)
    regulator, other = random.normal(size=(2, 200))
    matrix = np.column_stack([regulator + random.normal(0, 0.2, 200), other, regulator])
    expression = Expression.from_columns(["a", "y", "z"], matrix, regulators=["y", "z"])
    for name in "fphc", "learned":
        assert INFERENCE[name](expression).named_edges() == {("z", "a"): pytest.approx(0.856, 1e-3)}
