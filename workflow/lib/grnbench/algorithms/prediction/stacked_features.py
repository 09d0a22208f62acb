"""Describes pairs for `stacked`, each while its own label is hidden."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from grnbench.algorithms.prediction.boosted_logistic import Examples
from grnbench.algorithms.prediction.known_edges import KnownEdges, WeightedNeighbours
from grnbench.algorithms.prediction.label_free import FOLDS, Features, LabelFree
from grnbench.algorithms.prediction.regulons import RIDGE_VIEWS, Anchors, Regulons
from grnbench.algorithms.prediction.similarity import nearest
from grnbench.data.genes import ABSENT
from grnbench.data.reference import EDGE, NON_EDGE, UNKNOWN, Reference
from grnbench.evaluation.folds import Folds, directions_are_linked, share_folds_with_reverse
from grnbench.numerics.arrays import Indices
from grnbench.numerics.parallel import blocks, parallel_map
from grnbench.numerics.seeds import derive_seed

_RIDGES = [f"{view}_{form}ridge" for view in RIDGE_VIEWS for form in ("", "log_", "relative_")]
PARTS = {
    "scores": (
        *("score", "row_score", "reverse_score", "correlation", "absolute_correlation"),
        *("similarity", "relative_similarity", "similarity_deficit", "best_similarity"),
        *("near_copies", "first_target_similarity", "best_known_score", "explained_correlation"),
    ),
    "degrees": ("out_rate", "regulon_size", "no_known_target", "in_degree", "target_out_degree"),
    "similarity": (
        *_RIDGES,
        *("closest_target", "closest_labelled", "closest_deficit", "mean_similarity"),
        *("coherence", "coherent_similarity", "sign_agreement", "vote", "closest_voter"),
    ),
    "co_regulation": (
        *("co_regulation", "best_co_regulation", "twin_vote"),
        *("shared_regulators", "two_step_paths", "reverse_edge"),
    ),
}
"""The features that each option of `stacked` switches on."""
NEED_REGULATOR = {
    *("out_rate", "regulon_size", "no_known_target", "first_target_similarity"),
    *("co_regulation", "best_co_regulation", "twin_vote", "two_step_paths", *PARTS["similarity"]),
}
"""These say nothing unless the regulator has labelled pairs."""

_MAX_EDGES = 20_000
_EASY_NON_EDGES = {False: 5_000, True: 15_000}
"""By whether the target has labels, whose evidence the drawing cannot foresee."""
_PAIRS_PER_TILE, _MAX_TILE_WIDTH = 1 << 18, 512


class Tile(NamedTuple):
    """Some targets, with regulons that none of them is in."""

    regulons: Regulons
    targets: Indices


@dataclass(frozen=True, eq=False)
class Featuriser:
    free: LabelFree
    anchors: Anchors
    reference: Reference
    seed: int
    threads: int

    @cached_property
    def linked(self) -> bool:
        return directions_are_linked(self.reference)

    def tiles(self, targets: Indices) -> list[Tile]:
        """A labelled target is hidden with its whole group, as a new operon's genes all are."""
        labels = self.reference.labels
        dealt = self.free.folds * (labels != UNKNOWN).any(axis=0)
        folds = Folds(self.reference, np.broadcast_to(dealt, labels.shape), self.linked)
        width = min(_PAIRS_PER_TILE // len(labels) + 1, _MAX_TILE_WIDTH)

        def tiles_of(fold: int) -> list[Tile]:
            known = folds.training(fold) if fold else self.reference
            regulons = Regulons.of(self.free, self.anchors, known)
            held = targets[dealt[targets] == fold]
            return [Tile(regulons, held[part]) for part in blocks(len(held), width)]

        by_fold = parallel_map(tiles_of, np.unique(dealt[targets]).tolist(), self.threads)
        return [tile for tiles in by_fold for tile in tiles]

    def through_labels(
        self, known: KnownEdges, voters: WeightedNeighbours, rows: Indices, targets: Indices
    ) -> Features:
        """For listed pairs, what the other labels of each target and its neighbours say."""
        free, reverse_rows = self.free, self.free.row_of[targets]
        vote, closest = known.votes(rows, targets, voters)
        return {
            "vote": vote,
            "closest_voter": closest,
            "twin_vote": known.twins[rows, targets],
            "out_rate": np.log(known.rates)[rows],
            "target_out_degree": (reverse_rows != ABSENT)
            * np.log1p(known.out_degrees)[reverse_rows],
            **known.through_regulators(rows, targets, free.scores, free.correlation),
        }

    def voters(self) -> WeightedNeighbours:
        labelled = np.flatnonzero((self.reference.labels != UNKNOWN).any(axis=0))
        return _voters(self.free, tuple(labelled.tolist()), self.threads)

    def examples(self, target_seen: bool) -> Examples:
        """The edges and a sample of the non-edges, weighted to stand for all.

        Non-edges that look like edges teach most, and are drawn most often.
        """
        labels, free = self.reference.labels, self.free
        rows = np.flatnonzero((labels != UNKNOWN).any(axis=1)).astype(np.int32)
        targets = np.flatnonzero((labels != UNKNOWN).any(axis=0)).astype(np.int32)
        thinning = min(1, _MAX_EDGES / max(self.reference.edge_count, 1))
        non_edges = max(thinning * np.count_nonzero(labels == NON_EDGE), 1)
        least_rate = _EASY_NON_EDGES[target_seen] / non_edges

        def draw(tile: Tile) -> Features:
            features = tile.regulons.features(rows, tile.targets)
            found = labels[np.ix_(rows, tile.targets)]
            rates = least_rate * (1 + np.exp(features["score"]) / 8)
            rates += 4 * features["pooled_ridge"].clip(min=0) ** 1.5
            rates = np.where(found == EDGE, 1, rates.clip(max=1))
            rng = np.random.default_rng(derive_seed(self.seed, "examples", int(tile.targets[0])))
            cells = np.nonzero((rng.random(found.shape) < thinning * rates) & (found != UNKNOWN))
            features |= {"row": rows[:, None], "target": tile.targets, "rate": rates}
            return {
                name: np.broadcast_to(each, found.shape)[cells] for name, each in features.items()
            }

        parts = parallel_map(draw, self.tiles(targets), self.threads, "Describing known pairs")
        if not parts:
            return Examples({"score": np.zeros(0, np.float32)}, np.zeros(0, bool), np.zeros(0))
        features = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        rows, targets, rates = map(features.pop, ("row", "target", "rate"))
        if target_seen:
            features |= self._cross_fitted(rows, targets)
        # An operon of twenty genes is hardly more evidence than one of two.
        weights = free.weights[targets] / free.weights[np.unique(targets)].mean() / rates
        return Examples(features, labels[rows, targets] == EDGE, weights)

    def _cross_fitted(self, rows: Indices, targets: Indices) -> Features:
        reference, rng = self.reference, np.random.default_rng(derive_seed(self.seed, "pairs"))
        folds = rng.integers(FOLDS, size=reference.labels.shape, dtype=np.uint8)
        if self.linked:  # or the model would learn to copy the reverse label
            folds[:, reference.sources] = np.triu(folds[:, reference.sources])
            share_folds_with_reverse(folds, reference.sources)
        fold_of, voters = folds[rows, targets], self.voters()

        def describe(fold: int) -> Features:
            known = KnownEdges.of(reference.without(folds == fold))
            return self.through_labels(
                known, voters, rows[fold_of == fold], targets[fold_of == fold]
            )

        parts = parallel_map(describe, range(FOLDS), self.threads)
        places = np.argsort(np.argsort(fold_of, kind="stable"))
        return {name: np.concatenate([part[name] for part in parts])[places] for name in parts[0]}


@lru_cache(maxsize=1)  # fitting and predicting ask for the same ones, and so do folds of pairs
def _voters(free: LabelFree, labelled: tuple[int, ...], threads: int) -> WeightedNeighbours:
    among = np.array(labelled, dtype=np.int32)
    return WeightedNeighbours.of(nearest(free.profiles["whitened"], among, threads))
