"""The ablation of node2vec: the same skip-gram on depth-first visiting orders."""

import numpy as np

from grnbench.algorithms.embedding.moves import TRIES, Moves, alias_tables, draw, walkable
from grnbench.algorithms.embedding.options import Count, Dimensions, Length, Sinks
from grnbench.algorithms.embedding.skipgram import train, walk_rounds
from grnbench.algorithms.registry import EMBEDDINGS
from grnbench.data.genes import ABSENT
from grnbench.data.network import Network
from grnbench.numerics.arrays import Floats, Indices, Vectors
from grnbench.numerics.bits import Bits, add, empty_sets, has
from grnbench.numerics.kernels import kernel, subroutine
from grnbench.numerics.parallel import blocks
from grnbench.numerics.seeds import DEFAULT_SEED

_BATCH = 256
"""Searches that advance in turn, so that their reads from memory overlap."""


@EMBEDDINGS.register("dfs", citation="Pio et al. 2020")
def dfs(
    network: Network,
    *,
    dimensions: Dimensions = 128,
    walks: Count = 10,
    length: Length = 80,
    window: Count = 10,
    epochs: Count = 1,
    sinks: Sinks = "step-back",
    seed: int = DEFAULT_SEED,
) -> Vectors:
    """Skip-gram vectors from depth-first visiting orders.

    Each next gene is drawn by weight among the unvisited ones; without any, the search backtracks.
    """
    corpus = visiting_orders(walkable(network, sinks), walks, length, seed)
    return train(corpus, len(network.genes), dimensions, window, epochs, seed)


def visiting_orders(network: Network, rounds: int, length: int, seed: int) -> Indices:
    moves = alias_tables(network)

    def complete(orders: Indices, rng: np.random.Generator) -> None:
        for block in blocks(len(orders), _BATCH):
            _visit(moves, orders[block], empty_sets(_BATCH, len(network.genes)), rng)

    return walk_rounds(network, complete, rounds, length, seed)


@kernel
def _visit(moves: Moves, orders: Indices, visited: Bits, rng: np.random.Generator) -> None:
    offsets, targets, weights, cutoffs, aliases = moves
    paths, depths = np.empty(orders.shape, np.int32), np.empty(len(orders), np.int64)
    for search in range(len(orders)):
        paths[search, 0], depths[search] = orders[search, 0], 0
        add(visited, search, orders[search, 0])
    for step in range(1, orders.shape[1]):
        for search in range(len(orders)):
            depth, chosen = depths[search], ABSENT
            while depth >= 0 and chosen == ABSENT:
                start, end = offsets[paths[search, depth]], offsets[paths[search, depth] + 1]
                for _ in range(min(TRIES, (end - start) // 4)):
                    gene = draw(targets, cutoffs, aliases, start, end, rng.random())
                    if not has(visited, search, gene):
                        chosen = gene
                        break
                else:
                    row, uniform = slice(start, end), rng.random()
                    chosen = _weigh_unvisited(targets[row], weights[row], visited, search, uniform)
                depth += -1 if chosen == ABSENT else 1
            depths[search] = depth
            if chosen != ABSENT:
                paths[search, depth] = orders[search, step] = chosen
                add(visited, search, chosen)


@subroutine
def _weigh_unvisited(
    targets: Indices, weights: Floats, visited: Bits, search: int, uniform: float
) -> int:
    """Draw among the unvisited targets by adding up their weights; `ABSENT` without any."""
    total = 0.0
    for move in range(len(targets)):
        total += weights[move] * (not has(visited, search, targets[move]))
    chosen, point = ABSENT, uniform * total
    for move in range(len(targets) if total else 0):
        if not has(visited, search, targets[move]):
            chosen, point = targets[move], point - weights[move]
            if point < 0:
                break
    return chosen
