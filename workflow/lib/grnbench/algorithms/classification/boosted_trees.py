"""Gradient-boosted trees on gene pairs, fitted by LightGBM."""

from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

import numpy as np
import scipy
from annotated_types import Ge, Gt, Le

from grnbench.algorithms.boosting import ONE_QUIET_THREAD, import_lightgbm
from grnbench.algorithms.classification.boxes import Boxes, Condition, checked, constant, finite
from grnbench.algorithms.classification.estimator import pair_matrix
from grnbench.algorithms.registry import CLASSIFIERS, Classifier
from grnbench.data.reference import EDGE, NON_EDGE, Reference
from grnbench.data.storable import storable
from grnbench.numerics.arrays import Floats, Indices, Offsets, Pairs, Vectors
from grnbench.numerics.bits import ONE, Bits, lowest_bit
from grnbench.numerics.kernels import kernel
from grnbench.numerics.seeds import DEFAULT_SEED

_Path: TypeAlias = tuple[Condition, ...]
SETTINGS = {
    "objective": "binary",
    "num_leaves": 31,
    "max_bin": 63,
    "feature_fraction": 0.25,
    # With rare edges the curvature is tiny, and unchecked Newton steps overshoot.
    "lambda_l2": 1.0,
    "max_delta_step": 4.0,
    "deterministic": True,
    **ONE_QUIET_THREAD,
}


@storable("boosted-trees")
@dataclass(frozen=True, eq=False)
class BoostedTrees:
    """A box for each leaf of each tree. A pair's log-odds are the sum over the boxes it lies in."""

    boxes: Boxes
    values: Floats

    @classmethod
    def of(cls, booster: Any, shift: float) -> "BoostedTrees":
        leaves = [leaf for tree in _leaves_of(booster) for leaf in tree]
        paths, values = zip(((), shift), *leaves, strict=True)
        return cls(Boxes.of(paths), np.array(values, np.float64))

    def predict(self, vectors: Vectors, pairs: Pairs) -> Floats:
        log_odds = _sum_boxes(*self.boxes.members(vectors), self.values, *checked(pairs, vectors))
        return scipy.special.expit(log_odds)


@CLASSIFIERS.register("lightgbm", citation="Ke et al. 2017, NeurIPS")
def boosted_trees(
    vectors: Vectors,
    training: Reference,
    *,
    trees: Annotated[int, Ge(1)] = 100,
    learning_rate: Annotated[float, Gt(0), Le(1)] = 0.1,
    sample: Annotated[int, Ge(1)] = 100_000,
    seed: int = DEFAULT_SEED,
) -> Classifier:
    """Gradient-boosted trees, on a sample of the pairs when there are very many.

    About `sample` pairs of each class are drawn at most. Each enters with an offset that undoes
    its source's sampling rates, so the trees learn the odds among all pairs.
    """
    lightgbm = import_lightgbm()
    edge_counts, other_counts = (
        np.array([np.count_nonzero(row == label) for row in training.labels], np.int64)
        for label in (EDGE, NON_EDGE)
    )
    if not edge_counts.any() or not other_counts.any():
        return constant(float(edge_counts.any()))
    # Half the sample goes to the sources with edges, where the classes are hardest to tell apart.
    quotas = np.ceil(sample * (edge_counts / edge_counts.sum() + 1 / len(edge_counts)) / 2)
    rng = np.random.default_rng(seed)
    edges, edge_rates = _draw(training, EDGE, edge_counts, quotas, rng)
    others, other_rates = _draw(training, NON_EDGE, other_counts, quotas, rng)

    rows, targets = np.divmod(np.concatenate([edges, others]), len(training.genes))
    prior = np.log(edge_counts.sum() / other_counts.sum())
    data = lightgbm.Dataset(
        pair_matrix(finite(vectors), Pairs(training.sources[rows], targets)),
        np.repeat([1, 0], [len(edges), len(others)]),
        init_score=prior + np.log(edge_rates / other_rates)[rows],
    )
    settings = SETTINGS | {"learning_rate": learning_rate, "seed": seed}
    return BoostedTrees.of(lightgbm.train(settings, data, trees), prior)


def _draw(
    training: Reference, label: int, counts: Offsets, quotas: Floats, rng: np.random.Generator
) -> tuple[Offsets, Floats]:
    """Cells of the label matrix with one label, and the share of them drawn in each row."""
    sizes = counts if counts.sum() <= quotas.sum() else np.minimum(counts, quotas).astype(np.int64)
    cells = [
        row * len(labels) + rng.choice(np.flatnonzero(labels == label), size, replace=False)
        for row, (labels, size) in enumerate(zip(training.labels, sizes, strict=True))
    ]
    return np.concatenate(cells), np.maximum(sizes, 1) / np.maximum(counts, 1)


@kernel
def _sum_boxes(
    as_source: Bits, as_target: Bits, values: Floats, sources: Indices, targets: Indices
) -> Floats:
    sums = np.zeros(len(sources))
    for pair in range(len(sources)):
        source, target, total = np.uint32(sources[pair]), np.uint32(targets[pair]), 0.0
        for word in range(as_source.shape[1]):
            shared = as_source[source, word] & as_target[target, word]
            while shared:
                total += values[np.uint64(64 * word + lowest_bit(shared))]
                shared &= shared - ONE
        sums[pair] = total
    return sums


def _leaves_of(booster: Any) -> list[list[tuple[_Path, float]]]:
    """Each tree's leaves from left to right: the conditions that lead there, and the value."""

    def below(node: dict[str, Any], path: _Path) -> list[tuple[_Path, float]]:
        if "leaf_value" in node:
            return [(path, node["leaf_value"])]
        above = Condition(node["split_feature"], node["threshold"], True)
        left = below(node["left_child"], (*path, above.negated()))
        return left + below(node["right_child"], (*path, above))

    return [below(tree["tree_structure"], ()) for tree in booster.dump_model()["tree_info"]]
