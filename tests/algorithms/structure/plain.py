"""Plain statements of the definitions, and random inputs for them."""

import math
from collections import Counter
from itertools import combinations, permutations

import numpy as np
from hypothesis import strategies as st

from grnbench.data.bayesian import BayesianNetwork
from grnbench.data.table import DiscreteTable

seeds = st.integers(0, 10**6)


def names(count):
    return tuple(f"v{index:03}" for index in range(count))


def random_network(seed, count=7, most_parents=3, concentration=0.5):
    random = np.random.default_rng(seed)
    order, states = random.permutation(count), random.integers(2, 5, count)
    parents = [None] * count
    for place, child in enumerate(order):
        size = min(place, random.integers(most_parents + 1))
        parents[child] = random.choice(order[:place], size, replace=False).astype(np.int32)
    tables = [
        random.dirichlet([concentration] * own, tuple(states[given]))
        for own, given in zip(states, parents, strict=True)
    ]
    words = tuple(list("wxyz"[:own]) for own in states)
    return BayesianNetwork(names(count), tuple(parents), tuple(tables), words)


def random_table(seed, samples=200, count=7):
    return random_network(seed, count).sample(samples, seed).varying()


def table_of(**columns):
    return DiscreteTable.from_columns(list(columns), list(columns.values()))


def colliders(arcs):
    return {
        (one, other, child)
        for (one, child), (other, same) in combinations(sorted(arcs), 2)
        if child == same and not {(one, other), (other, one)} & arcs
    }


def equivalents(arcs):
    """The acyclic graphs with the same skeleton and v-structures."""
    orders = permutations({node for arc in arcs for node in arc})
    turned = {frozenset(tuple(sorted(arc, key=order.index)) for arc in arcs) for order in orders}
    return [each for each in turned if colliders(each) == colliders(arcs)]


def counts(table, variables, child=None):
    observed = slice(None) if table.intervened is None else ~table.intervened[child]
    rows = table.codes[list(variables)].T[observed].tolist()
    return Counter(map(tuple, rows))


def dirichlet(table, child, parents, row_prior):
    cell_prior = row_prior / (table.codes[child].max() + 1)
    cells, rows = (counts(table, each, child).values() for each in ([*parents, child], parents))
    return sum(math.lgamma(cell_prior + n) - math.lgamma(cell_prior) for n in cells) - sum(
        math.lgamma(row_prior + n) - math.lgamma(row_prior) for n in rows
    )


def bdeu(table, child, parents, size=1.0):
    rows = math.prod(int(table.codes[parent].max()) + 1 for parent in parents)
    return dirichlet(table, child, parents, size / rows)
