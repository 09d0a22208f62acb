"""The classes that the saved file names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from grnbench.algorithms.prediction.fitted import as_fitted, fitted_genes, on_regulators
from grnbench.algorithms.prediction.known_edges import KnownEdges
from grnbench.algorithms.prediction.release_0_1.features import featuriser_for, label_free_features
from grnbench.algorithms.prediction.release_0_1.forest import Forest
from grnbench.data.expression import Design, Expression
from grnbench.data.genes import ABSENT
from grnbench.data.reference import UNKNOWN, Reference
from grnbench.data.storable import storable
from grnbench.numerics.arrays import Floats, Mask, Pairs
from grnbench.numerics.parallel import blocks, one_blas_thread, parallel_map

_PAIR_BLOCK = 1 << 16


@storable("boosted-logistic")
@dataclass(frozen=True, eq=False)
class Regression:
    features: tuple[str, ...]
    weights: Floats
    intercept: float
    trees: Forest | None

    def log_odds(self, features: Mapping[str, Floats], among: Mask) -> Floats:
        table = np.empty((len(self.features), np.count_nonzero(among)))
        total = np.full(table.shape[1], self.intercept)
        for name, weight, row in zip(self.features, self.weights, table, strict=True):
            total += weight * features[name].compress(among, out=row)
        return total + self.trees.log_odds(table) if self.trees else total


@storable("stacked")
@dataclass(frozen=True, eq=False)
class Stacked:
    training: Reference
    design: Design | None
    models: Sequence[Regression]
    """At twice whether the regulator has a labelled pair, plus whether the target has."""
    sampling_log_odds: float
    seed: int

    def predict(self, expression: Expression, pairs: Pairs, *, threads: int = 1) -> Floats:
        genes = fitted_genes(self.training.genes, expression)
        expression = as_fitted(expression, genes[self.training.sources], self.design, {})
        reference = on_regulators(self.training, expression)
        is_labelled = reference.labels != UNKNOWN
        seen_rows, seen_targets = is_labelled.any(axis=1), is_labelled.any(axis=0)
        with one_blas_thread():
            free = label_free_features(expression, self.seed, threads)
            labelled = np.flatnonzero(seen_targets).astype(np.int32)
            featuriser = featuriser_for(free, labelled, threads)
        known, probabilities = KnownEdges.of(reference), np.zeros(len(pairs.sources))

        def fill(block: slice) -> None:
            sources, targets = pairs.sources[block], pairs.targets[block]
            possible = (free.row_of[sources] != ABSENT) & (sources != targets)
            rows, targets = free.row_of[sources[possible]], targets[possible].astype(np.int32)
            features, log_odds = featuriser.features(known, rows, targets), np.empty(len(rows))
            for case, model in enumerate(self.models):
                among = 2 * seen_rows[rows] + seen_targets[targets] == case
                log_odds[among] = model.log_odds(features, among)
            probabilities[block][possible] = scipy.special.expit(log_odds + self.sampling_log_odds)

        parallel_map(fill, blocks(len(probabilities), _PAIR_BLOCK), threads, "Scoring pairs")
        return probabilities
