"""What to believe of an inferred network: the columns and the summary of `--confidence`."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from grnbench.algorithms.preprocessing.depth import depths_of
from grnbench.algorithms.preprocessing.prepare import scale_of
from grnbench.api.remarks import edited_remarks
from grnbench.data.errors import UserError, counted, remarks
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.evaluation.false_discoveries import PARTS, edge_fdr
from grnbench.evaluation.permutations import sample_strata
from grnbench.evaluation.stability import Infer, Stability
from grnbench.numerics.arrays import Floats, Indices
from grnbench.numerics.seeds import derive_seed

USUAL_FDR = 0.05
_BEST_PER_GENE = (0.1, 3)
"""The fewest and the most edges on which halves are compared. Real networks are sparse, although
most pairs in a compendium are associated."""


def check_fdr(fdr: float | None) -> None:
    if fdr is not None and not 0 < fdr <= 1:
        raise UserError(f"`fdr` must lie above 0 and at most at 1, such as 0.05, not {fdr}.")


def strata_of(measured: Expression, prepared: Expression) -> Indices:
    """Counts keep their depth in a shuffle, even if the preparation did not correct for it."""
    if prepared.depths is None and scale_of(measured.matrix) != "other":
        measured = replace(measured, depths=depths_of(measured.matrix)[0])
    return sample_strata(measured if prepared.depths is None else prepared)


@contextmanager
def _repeating(change: str) -> Iterator[None]:
    """The method has made its remarks once already, and an error is not about the given data."""
    try:
        with edited_remarks(lambda _: None):
            yield
    except UserError as error:
        raise UserError(f"Confidence runs the method with {change}, and then: {error}") from error


class Confidence(NamedTuple):
    columns: dict[str, Floats]
    summary: dict[str, float]

    @classmethod
    def of(
        cls,
        network: Network,
        infer: Infer,
        expression: Expression,
        strata: Indices,
        rounds: int,
        seed: int,
    ) -> Self:
        """`network` is what `infer` makes of the whole expression."""
        if 2 * len(np.unique(strata)) >= expression.sample_count:
            remarks.warning(
                "The batches have two samples or fewer on average, so shuffling within them "
                "changes little, and few edges can get a low `fdr`. Give coarser batches, or none."
            )
        with _repeating("some genes shuffled"):
            fdr = edge_fdr(network, infer, expression, strata, rounds, derive_seed(seed, "fdr"))
        found = int(np.count_nonzero(fdr <= USUAL_FDR))
        fewest, most = (math.ceil(each * len(expression.genes)) for each in _BEST_PER_GENE)
        count, splits = min(max(found, fewest), most), rounds * PARTS // 2
        with _repeating("half of the samples"):
            halves = Stability.of(
                infer, expression, strata, count, splits, derive_seed(seed, "halves")
            )
        remarks.info(
            f"{counted(found, 'edge')} at a false discovery rate of {USUAL_FDR}. Agreement between "
            f"two halves of the samples: {halves.agreement:.2f} on the best "
            f"{counted(count, 'edge')}, where chance is {halves.chance:.2g}."
        )
        return cls(
            {"stability": halves.of_edges(network).round(4), "fdr": fdr.round(6).clip(min=1e-6)},
            {"agreement": halves.agreement, "chance": halves.chance, "best_edges": count},
        )
