"""The false discovery rate of any method's edges, from runs in which some genes are shuffled.

A wholly shuffled matrix would not do. Many methods scale their scores, or favour hubs, or fit a
target for longer once something explains it, so what an unrelated pair scores depends on the real
edges around it. Here each run shuffles a quarter of the genes, all in the same way. A pair with one
gene on each side is then a decoy: unrelated, but among mostly real data.
"""

import math
from collections.abc import Iterator

import numpy as np

from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.evaluation.linked_genes import linked_genes
from grnbench.evaluation.permutations import permutation_within, with_shuffled_genes
from grnbench.evaluation.stability import Infer, expression_pairs
from grnbench.numerics.arrays import Floats, Indices, Mask
from grnbench.numerics.progress import track

PARTS = 4
"""A round has so many runs, and shuffles each gene in one of them."""


def edge_fdr(
    network: Network, infer: Infer, expression: Expression, strata: Indices, rounds: int, seed: int
) -> Floats:
    """For each edge of `infer(expression)`, the lowest rate of a list that reaches down to it."""
    rng = np.random.default_rng(seed)
    is_regulator = np.isin(np.arange(len(expression.genes)), expression.regulators)
    linked = linked_genes(expression, strata, math.ceil(len(is_regulator) / PARTS))
    parts = [part for _ in range(rounds) for part in _parts(linked, is_regulator, rng)]
    cuts = np.unique(network.scores)
    # A row for the decoys whose regulator is shuffled, and one for those whose target is.
    reaching, decoys = np.zeros((2, len(cuts))), np.zeros((2, 1))
    for shuffled in track(parts, "Shuffling genes", len(parts)):
        run = infer(with_shuffled_genes(expression, shuffled, permutation_within(strata, rng)))
        sources, targets = shuffled[run.sources], shuffled[run.targets]
        for kind, side in enumerate((True, False)):
            reaching[kind] += count_reaching(
                run.scores[(sources == side) & (targets != side)], cuts
            )
            decoys[kind] += np.sum(shuffled[is_regulator] == side) * np.sum(shuffled != side)
    # A shuffled gene loses most partners that it is not linked to, so the higher rate counts. The
    # gene that stays loses each of its own in one run of `PARTS`, which the divisor makes up for.
    rate = (reaching / decoys.clip(min=1)).max(axis=0) / (1 - 1 / PARTS)
    # One decoy more than was seen, since a few runs cannot show that there would never be one.
    # Where most genes are regulators, a chance pair tends to be listed both ways.
    unseen = 2 if is_regulator.mean() > 0.5 else 1
    return q_values(network.scores, rate * expression_pairs(expression) + unseen / rounds)


def count_reaching(scores: Floats, cuts: Floats) -> Floats:
    """How many of the scores are at or above each cut."""
    return len(scores) - np.searchsorted(np.sort(scores), cuts).astype(float)


def q_values(scores: Floats, expected_false: Floats) -> Floats:
    """`expected_false` has an entry for each distinct score, ascending. A score of 0 gets 1.

    >>> q_values(np.array([3.0, 2, 2, 1, 0]), np.array([5, 2, 0.3, 0.2])).round(2).tolist()
    [0.1, 0.1, 0.1, 0.5, 1.0]
    """
    cuts, cut_of, counts = np.unique(scores, return_inverse=True, return_counts=True)
    rates = np.where(cuts > 0, expected_false / np.cumsum(counts[::-1])[::-1], 1)
    return np.minimum.accumulate(rates).clip(max=1)[cut_of]


def _parts(linked: Indices, is_regulator: Mask, rng: np.random.Generator) -> Iterator[Mask]:
    """The genes in random parts, which keep linked ones together and share the regulators."""
    regulating = np.bincount(linked, is_regulator) > 0
    places = np.argsort(np.lexsort((rng.random(len(regulating)), regulating)))[linked]
    return (places % PARTS == part for part in range(min(PARTS, len(regulating))))
