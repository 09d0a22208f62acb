"""The features of a pair that `stacked` learnt from in 0.1.0."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from grnbench.algorithms.embedding.netmf import netmf
from grnbench.algorithms.prediction.known_edges import KnownEdges, WeightedNeighbours
from grnbench.algorithms.prediction.release_0_1.blend import blend_scores
from grnbench.algorithms.prediction.similarity import DECIMALS, coordinates, nearest, unit_length
from grnbench.algorithms.reduction.inlocanda import inlocanda_wavg
from grnbench.data.expression import Expression
from grnbench.data.genes import ABSENT
from grnbench.data.network import Network
from grnbench.data.reference import EDGE
from grnbench.numerics.arrays import Floats, Indices, Mask, Vectors
from grnbench.numerics.parallel import blocks, parallel_map
from grnbench.numerics.standardised import Standardised, correlations

_STRONG_REGULATORS = 5
_EMBEDDING_DIMENSIONS = 64
_WHITENING_FLOOR = 3.0
_ROW_BLOCK = 128


@dataclass(frozen=True, eq=False)
class LabelFree:
    """All that is computed without labels. Matrices have regulators in rows."""

    row_of: Indices
    scores: Vectors
    correlation: Vectors
    survives: Mask
    vectors: dict[str, Floats]
    similarities: dict[str, Vectors]


def label_free_features(expression: Expression, seed: int, threads: int) -> LabelFree:
    regulators, gene_count = expression.regulators, len(expression.genes)
    row_of = np.full(gene_count, ABSENT, dtype=np.int32)
    row_of[regulators] = np.arange(len(regulators))
    scores = blend_scores(expression, seed, threads)

    data = Standardised.of(expression.matrix, threads)
    reduced = inlocanda_wavg(_strongest(expression, scores))
    plain, whitened = coordinates(data, _WHITENING_FLOOR, seed, threads)
    survives = np.zeros(scores.shape, dtype=bool)
    survives[row_of[reduced.sources], reduced.targets] = True
    embedded = netmf(reduced, dimensions=_EMBEDDING_DIMENSIONS, seed=seed, threads=threads)

    vectors = {
        "plain": plain,
        "whitened": whitened,
        "embedded": unit_length(embedded.astype(float)),
    }
    correlation = correlations(data.only(regulators), data, threads)

    def rounded(rows_of: Callable[[slice], Floats]) -> Vectors:
        matrix = np.empty(scores.shape, dtype=np.float32)
        parts = blocks(len(regulators), _ROW_BLOCK)
        parallel_map(
            lambda rows: np.copyto(matrix[rows], rows_of(rows).round(DECIMALS)), parts, threads
        )
        return matrix

    def similarity(view: Floats) -> Vectors:
        return rounded(lambda rows: abs(view[regulators[rows]] @ view.T))

    return LabelFree(
        row_of,
        rounded(lambda rows: np.sqrt(scores[rows] / (1 - scores[rows]))),  # the additive evidence
        rounded(lambda rows: correlation[rows]),
        survives,
        vectors,
        {view: similarity(vectors[view]) for view in ("whitened", "embedded")},
    )


@dataclass(frozen=True, eq=False)
class Featuriser:
    """Describes pairs by what needs no label, and by their targets' labelled neighbours."""

    label_free: LabelFree
    neighbours: dict[str, WeightedNeighbours]

    def features(self, known: KnownEdges, rows: Indices, targets: Indices) -> dict[str, Floats]:
        free, pairs = self.label_free, (rows, targets)
        reverse = free.row_of[targets], known.reference.sources[rows]
        reversible = reverse[0] != ABSENT
        correlation = free.correlation[pairs]
        features = {
            "score": free.scores[pairs],
            "reverse_score": reversible * free.scores[reverse],
            "correlation": correlation,
            "absolute_correlation": abs(correlation),
            "survives_reduction": free.survives[pairs],
            **{f"{view}_similarity": matrix[pairs] for view, matrix in free.similarities.items()},
            "out_rate": np.log(known.rates)[rows],
            "target_out_degree": reversible * np.log1p(known.out_degrees)[reverse[0]],
            "reverse_edge": reversible & (known.reference.labels[reverse] == EDGE),
            "twin_vote": known.twins[pairs],
            **known.through_regulators(rows, targets, free.scores, free.correlation),
        }
        for view, neighbours in self.neighbours.items():
            features[f"{view}_vote"], features[f"{view}_closest"] = known.votes(*pairs, neighbours)
        return {name: np.asarray(values, np.float64) for name, values in features.items()}


def featuriser_for(label_free: LabelFree, among: Indices, threads: int) -> Featuriser:
    neighbours = {
        view: nearest(vectors, among, threads) for view, vectors in label_free.vectors.items()
    }
    return Featuriser(
        label_free, {view: WeightedNeighbours.of(found) for view, found in neighbours.items()}
    )


def _strongest(expression: Expression, scores: Floats) -> Network:
    """The network of each gene's best few regulators."""
    count = min(_STRONG_REGULATORS, len(scores))
    rows = np.argpartition(scores, -count, axis=0)[-count:].ravel()
    targets = np.tile(np.arange(scores.shape[1]), count)
    sources = expression.regulators[rows]
    return Network.from_edges(
        expression.genes, sources, targets, scores[rows, targets]
    ).thresholded()
