"""Search over orders of the variables, in which each variable takes its parents from before it.

Moving one variable in the order can turn many arcs at once, which single-arc moves cannot do
without first losing score.
"""

import math
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np

from grnbench.algorithms.structure.counting import NO_VARIABLE
from grnbench.algorithms.structure.dag import Dag, dag_of
from grnbench.algorithms.structure.families import Families, refit, toggle
from grnbench.algorithms.structure.scores import Scorer
from grnbench.numerics.arrays import Floats, Offsets
from grnbench.numerics.kernels import kernel, subroutine


class Solution(NamedTuple):
    dag: Dag
    scores: Floats
    """Of each variable's family."""


class Order(NamedTuple):
    places: Floats
    allowed: Offsets
    """The candidates that stand before each variable, as a bit mask."""
    chosen: Offsets
    scores: Floats
    offsets: Offsets
    links: Offsets
    """In compressed rows: a variable's neighbour, its bit here, and this variable's bit there."""


def anneal(
    scorer: Scorer, families: Families, start: Dag, temperatures: Floats, seed: int
) -> Solution:
    """Move every variable once at each temperature."""
    candidates, rng = families.candidates, np.random.default_rng(seed)
    count = len(candidates)
    graph = {child: start.parents_of(child).tolist() for child in rng.permutation(count).tolist()}
    places = np.argsort(list(TopologicalSorter(graph).static_order())).astype(np.float64)
    bits = (1 << np.arange(candidates.shape[1])) * (candidates != NO_VARIABLE)
    allowed = (bits * (places[candidates] < places[:, None])).sum(axis=1)
    chosen, scores = np.zeros(count, dtype=np.int64), np.zeros(count)
    for child, row in enumerate(candidates):
        held = bits[child] @ (row[:, None] == start.parents_of(child)).any(axis=1)
        chosen[child], scores[child] = refit(scorer, families, child, held, allowed[child])

    order = Order(places, allowed, chosen, scores, *_links(candidates, bits))
    for temperature in temperatures:
        turns, draws = rng.permutation(count), rng.random((count, 2))
        _sweep(scorer, families, order, turns, draws, temperature)
        places[places.argsort(kind="stable")] = np.arange(count)

    children, columns = np.nonzero(bits & chosen[:, None])
    dag = dag_of(candidates[children, columns], children, count)
    return Solution(dag._replace(required=start.required), scores)


def recombined(one: Solution, other: Solution) -> Solution:
    """The better of two solutions, part by part.

    The parts are the strongly connected components of the two graphs laid over each other. A
    cycle would have to lie within one of them, and so within one solution.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    arcs = np.hstack([one.dag.arcs(), other.dag.arcs()])
    overlay = coo_array((np.ones(arcs.shape[1]), tuple(arcs)), shape=(len(one.scores),) * 2)
    _, parts = connected_components(overlay, connection="strong")
    taken = (np.bincount(parts, other.scores - one.scores) > 0)[parts]
    dag = Dag(
        np.where(taken[:, None], other.dag.parents, one.dag.parents),
        np.where(taken, other.dag.degrees, one.dag.degrees),
        one.dag.required,
    )
    return Solution(dag, np.where(taken, other.scores, one.scores))


def _links(candidates: Offsets, bits: Offsets) -> tuple[Offsets, Offsets]:
    count = len(candidates)
    children, columns = np.nonzero(bits)
    parents = candidates[children, columns]
    pairs, at = np.unique(
        [children * count + parents, parents * count + children], return_inverse=True
    )
    links = np.zeros((len(pairs), 3), dtype=np.int64)
    links[:, 0] = pairs % count
    links[at[0], 1] = links[at[1], 2] = bits[children, columns]
    return np.searchsorted(pairs, np.arange(count + 1) * count), links


@kernel
def _sweep(
    scorer: Scorer,
    families: Families,
    order: Order,
    turns: Offsets,
    draws: Floats,
    temperature: float,
) -> None:
    """Put each variable into a gap between its neighbours, drawn by the score that results."""
    places, allowed, chosen, scores = order.places, order.allowed, order.chosen, order.scores
    gains, required = np.zeros(len(turns) + 1), families.required
    own, own_scores = np.zeros(len(turns) + 1, np.int64), np.zeros(len(turns) + 1)
    theirs, their_scores = np.zeros(len(turns) + 1, np.int64), np.zeros(len(turns) + 1)
    for mover in turns:
        links = order.links[order.offsets[mover] : order.offsets[mover + 1]]
        home = _sort_links(links, places, places[mover])
        for gap in range(len(links) + 1):
            gains[gap] = -np.inf
        gains[home], own[home], own_scores[home] = 0.0, chosen[mover], scores[mover]
        for direction in range(-1, 2, 2):
            gap, open_to = home, allowed[mover]
            while 0 <= gap + direction <= len(links):
                link, beyond = gap + min(direction, 0), gap + direction
                other, bit, bit_there = links[link, 0], links[link, 1], links[link, 2]
                if bit & required[mover] or bit_there & required[other]:
                    break  # passing it would turn a required arc
                open_to ^= bit
                own[beyond], own_scores[beyond] = own[gap], own_scores[gap]
                if bit & (open_to | own[gap]):
                    own[beyond], own_scores[beyond] = toggle(
                        scorer, families, mover, own[gap], own_scores[gap], open_to, bit
                    )
                theirs[link], their_scores[link] = chosen[other], scores[other]
                open_there = allowed[other] ^ bit_there
                if bit_there & (open_there | chosen[other]):
                    theirs[link], their_scores[link] = toggle(
                        scorer, families, other, chosen[other], scores[other], open_there, bit_there
                    )
                gains[beyond] = (
                    gains[gap]
                    + own_scores[beyond]
                    - own_scores[gap]
                    + their_scores[link]
                    - scores[other]
                )
                gap = beyond
        gap = _draw(gains[: len(links) + 1], temperature, draws[mover, 0])
        chosen[mover], scores[mover] = own[gap], own_scores[gap]
        for link in range(min(gap, home), max(gap, home)):
            other = links[link, 0]
            chosen[other], scores[other] = theirs[link], their_scores[link]
            allowed[mover] ^= links[link, 1]
            allowed[other] ^= links[link, 2]
        low = places[links[gap - 1, 0]] if gap else -2.0 * len(turns)
        high = places[links[gap, 0]] if gap < len(links) else 3.0 * len(turns)
        places[mover] = low + (high - low) * (0.25 + draws[mover, 1] / 2)


@subroutine
def _sort_links(links: Offsets, places: Floats, place: float) -> int:
    """Sort by place, and count the neighbours that stand before `place`."""
    before = 0
    for unsorted in range(len(links)):
        before += places[links[unsorted, 0]] < place
        at = unsorted
        while at and places[links[at - 1, 0]] > places[links[at, 0]]:
            for column in range(3):
                links[at - 1, column], links[at, column] = links[at, column], links[at - 1, column]
            at -= 1
    return before


@subroutine
def _draw(gains: Floats, temperature: float, draw: float) -> int:
    best, total = -np.inf, 0.0
    for gain in gains:
        best = max(best, gain)
    for gap in range(len(gains)):
        total += math.exp((gains[gap] - best) / temperature)
        gains[gap] = total
    gap = 0
    while gains[gap] <= draw * total:
        gap += 1
    return gap
