"""How well a gene's expression fits each regulator's known targets, which are its regulon."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from grnbench.algorithms.prediction.label_free import RELATED, Features, LabelFree
from grnbench.algorithms.prediction.similarity import rounded
from grnbench.data.genes import ABSENT
from grnbench.data.reference import EDGE, UNKNOWN, Reference
from grnbench.numerics.arrays import Floats, Indices, Mask, Vectors
from grnbench.numerics.parallel import parallel_map

MAX_ANCHORS = 1500
RIDGE_VIEWS, _PENALTY = ("pooled", "plain"), 0.2
_PRIOR_TARGETS = 0.3


@dataclass(frozen=True, eq=False)
class Anchors:
    """The labelled genes with which others are compared. Only their choice depends on labels."""

    genes: Indices
    profiles: dict[str, Floats]
    precisions: list[Floats]
    """The inverse of each penalised kernel matrix."""
    unrelated: Floats
    """Their similarities, but 0 for related genes."""


def anchors_for(free: LabelFree, training: Reference, threads: int) -> Anchors:
    """If there are too many, the targets of small regulons come first."""
    genes = np.flatnonzero((training.labels != UNKNOWN).any(axis=0))
    rows, targets = np.nonzero(training.labels == EDGE)
    priority = np.bincount(targets, 1 / np.bincount(rows)[rows], len(training.genes))
    genes = np.random.default_rng(0).permutation(genes)  # ties must not follow the names
    genes = genes[np.argsort(-priority[genes], kind="stable")]
    return _anchors(free, tuple(np.sort(genes[:MAX_ANCHORS]).tolist()), threads)


@lru_cache(maxsize=1)  # fitting and predicting ask for the same ones, and so do folds of pairs
def _anchors(free: LabelFree, chosen: tuple[int, ...], threads: int) -> Anchors:
    genes = np.array(chosen, dtype=np.int32)
    profiles = {view: free.profiles[view][genes] for view in RIDGE_VIEWS}
    similar = {view: vectors @ vectors.T for view, vectors in profiles.items()}

    def precision(view: str) -> Floats:
        kernel = _kernel(view, similar[view])
        kernel[np.diag_indices_from(kernel)] += _PENALTY
        return _inverse(kernel)

    unrelated = similar["pooled"] * (rounded(abs(similar["pooled"])) <= RELATED)
    return Anchors(genes, profiles, parallel_map(precision, RIDGE_VIEWS, threads), unrelated)


def _kernel(view: str, similarity: Floats) -> Floats:
    if view == "pooled":  # squared, since a regulator may activate some genes and repress others
        return similarity * (similarity + 0.3)
    return np.exp(3 * (similarity - 1))


def _inverse(matrix: Floats) -> Floats:
    """Of a positive definite matrix, in a third of the work that a general one takes."""
    if not matrix.size:
        return matrix
    lower, _ = lapack.dpotri(
        lapack.dpotrf(matrix.T, lower=True, overwrite_a=True)[0], lower=True, overwrite_c=True
    )
    lower[np.diag_indices_from(lower)] /= 2
    return np.add(lower, lower.T, order="C")


@dataclass(frozen=True, eq=False)
class Regulons:
    """Each regulator with a target among the anchors has a place, and all others share the last."""

    free: LabelFree
    anchors: Anchors
    edges: Any
    """All the known ones, as a sparse matrix."""
    rates: Floats
    """Each regulator's share of edges among its labelled pairs."""
    is_visible: Mask
    """For each anchor, whether it has a label."""
    places: Indices
    members: Any
    """Sparse, by place and anchor, with each known target's weight."""
    shares: Floats
    duals: list[Floats]
    coherence: Floats
    """How alike a regulon's unrelated genes are."""
    own_similarity: Floats
    """How like a regulator its known targets are."""

    @classmethod
    def of(cls, free: LabelFree, anchors: Anchors, reference: Reference) -> Self:
        labels = reference.labels[:, anchors.genes]
        is_visible, rows = (labels != UNKNOWN).any(axis=0), np.flatnonzero((labels == EDGE).any(1))
        places = np.full(len(labels), len(rows), dtype=np.int32)
        places[rows] = np.arange(len(rows))
        is_member = np.vstack([labels[rows] == EDGE, np.zeros(len(anchors.genes), bool)])
        indicators = sparse.csr_array(is_member, dtype=float)
        shares = is_member.sum(axis=1, keepdims=True) / max(is_visible.sum(), 1)

        def dual(precision: Floats) -> Floats:
            """Of the regression on the visible anchors, by block inversion."""
            with_all = indicators @ precision - shares * (is_visible @ precision)
            hidden = precision[~is_visible]
            excess = np.linalg.solve(hidden[:, ~is_visible], with_all[:, ~is_visible].T)
            return with_all - excess.T @ hidden

        weights = is_member * free.weights[anchors.genes]
        members, sizes = sparse.csr_array(weights), weights.sum(axis=1)
        similarity = free.similarity[np.ix_(np.append(rows, 0), anchors.genes)]
        edges = sparse.csr_array(reference.labels == EDGE)
        labelled = np.count_nonzero(reference.labels != UNKNOWN, axis=1)
        return cls(
            free,
            anchors,
            edges,
            (np.diff(edges.indptr) + _PRIOR_TARGETS) / (labelled + 1),
            is_visible,
            places,
            members,
            shares,
            [dual(precision) for precision in anchors.precisions],
            (members @ anchors.unrelated * weights).sum(axis=1) / (sizes**2 + 1),
            (weights * similarity).sum(axis=1) / (sizes + 1),
        )

    def features(self, rows: Indices, targets: Indices) -> Features:
        """The targets must have no label in the reference, or they would find themselves."""
        free, members = self.free, self.members
        found = free.features(rows, targets)
        anchors = self.anchors.profiles
        similar = {view: anchors[view] @ free.profiles[view][targets].T for view in RIDGE_VIEWS}

        def by_row(by_place: Floats) -> Vectors:
            return rounded(by_place).reshape(len(by_place), -1)[self.places[rows]]

        for view, dual in zip(RIDGE_VIEWS, self.duals, strict=True):
            excess = dual @ _kernel(view, similar[view])
            found[f"{view}_ridge"] = ridge = by_row(self.shares + excess)
            found[f"{view}_log_ridge"] = np.log(ridge.clip(min=0) + 0.01)
            found[f"{view}_relative_ridge"] = by_row(excess / np.sqrt(self.shares + 1e-4))

        def closest_of(among: Indices | Mask) -> Floats:
            return similar["pooled"][among].max(axis=0, initial=0)

        regulons = np.split(members.indices, members.indptr[1:-1])
        closest = by_row(np.array([closest_of(regulon) for regulon in regulons]))
        closest_labelled = rounded(closest_of(self.is_visible))
        size, coherence = by_row(members.sum(axis=1) + _PRIOR_TARGETS), by_row(self.coherence)
        mean = by_row(members @ similar["pooled"]) / size
        out_degrees, reverse_rows = np.diff(self.edges.indptr), free.row_of[targets]
        has_no_target, is_regulator = out_degrees[rows, None] == 0, reverse_rows != ABSENT
        reverse = self.edges[reverse_rows][:, free.regulators[rows]].toarray().T
        return found | {
            "closest_target": closest,
            "closest_labelled": closest_labelled,
            "closest_deficit": closest_labelled - closest,
            "mean_similarity": mean,
            "coherence": coherence,
            "coherent_similarity": coherence * mean,
            "sign_agreement": by_row(self.own_similarity) * found["similarity"],
            "out_rate": np.log(self.rates[rows, None]),
            "regulon_size": np.log(size),
            "no_known_target": has_no_target,
            "first_target_similarity": has_no_target * found["relative_similarity"],
            "target_out_degree": is_regulator * np.log1p(out_degrees[reverse_rows]),
            "reverse_edge": is_regulator & reverse,
        }
