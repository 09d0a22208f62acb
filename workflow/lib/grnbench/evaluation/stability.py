"""How much of a network stays when it is inferred from random halves of the samples."""

from collections.abc import Callable
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from grnbench.data.errors import UserError, counted
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.evaluation.permutations import halves
from grnbench.numerics.arrays import Floats, Indices, Offsets
from grnbench.numerics.progress import track

Infer: TypeAlias = Callable[[Expression], Network]
FEWEST_SAMPLES = 10
STUDY_SPLITS = 5


class BestEdges(NamedTuple):
    """The start of a ranking. Edges that tie at the cut share the places that are left."""

    pairs: Offsets
    """Each as one number, ascending."""
    shares: Floats

    @classmethod
    def of(cls, network: Network, count: int) -> Self:
        scores = network.scores
        cut = np.partition(scores, -count)[-count] if count < len(scores) else 0
        best = network.keep((scores >= cut) & (scores > 0))
        tied = best.scores == cut
        share = (count - int(np.sum(~tied))) / max(int(np.sum(tied)), 1)
        return cls(_pair_numbers(best), np.where(tied, share, 1.0))

    def shared_with(self, other: Self) -> float:
        _, own, theirs = np.intersect1d(self.pairs, other.pairs, True, return_indices=True)
        return float(np.sum(self.shares[own] * other.shares[theirs]))


class Stability(NamedTuple):
    """The best edges of both halves of each split."""

    splits: list[tuple[BestEdges, BestEdges]]
    best_edges: int
    """How many edges are the best."""
    chance: float
    """The agreement of two random rankings."""

    @classmethod
    def of(
        cls,
        infer: Infer,
        expression: Expression,
        strata: Indices,
        count: int,
        splits: int,
        seed: int,
    ) -> Self:
        rng = np.random.default_rng(seed)
        subsets = [rows for _ in range(splits) for rows in halves(strata, rng)]
        best = [
            BestEdges.of(infer(expression.subset(rows)), count)
            for rows in track(subsets, "Halving the samples", len(subsets))
        ]
        chance = count / max(expression_pairs(expression), count)
        return cls(list(zip(best[::2], best[1::2], strict=True)), count, chance)

    @property
    def agreement(self) -> float:
        """The share of one half's best edges that are also the other's, as a mean over splits."""
        return (
            float(np.mean([one.shared_with(other) for one, other in self.splits])) / self.best_edges
        )

    def of_edges(self, network: Network) -> Floats:
        """For each edge, the share of the halves that have it among their best."""
        pairs, totals = _pair_numbers(network), np.zeros(network.edge_count)
        for half in (half for split in self.splits for half in split if len(pairs)):
            places = np.searchsorted(pairs, half.pairs).clip(max=len(pairs) - 1)
            listed = pairs[places] == half.pairs
            totals[places[listed]] += half.shares[listed]
        return totals / (2 * len(self.splits))


def expression_pairs(expression: Expression) -> int:
    """The pairs of a regulator and another gene."""
    return len(expression.regulators) * (len(expression.genes) - 1)


def study_best_edges(expression: Expression) -> int:
    """On how many edges all methods are compared. Of too many, chance would share most."""
    return max(min(len(expression.genes), expression_pairs(expression) // 10), 1)


def check_halves(samples: int, what: str) -> None:
    if samples < FEWEST_SAMPLES:
        raise UserError(
            f"{what} has {counted(samples, 'sample')}, too few to halve or to shuffle. Confidence "
            f"and stability need at least {FEWEST_SAMPLES}."
        )


def _pair_numbers(network: Network) -> Offsets:
    return network.sources.astype(np.int64) * len(network.genes) + network.targets
