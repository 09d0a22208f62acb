"""The recommended predictor: learns from known edges how to weigh each kind of feature."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import Annotated, Any, TypeAlias

import numpy as np
import scipy
from annotated_types import Ge, Le

from grnbench.algorithms.prediction.boosted_logistic import BASELINE, BoostedLogistic, Examples
from grnbench.algorithms.prediction.fitted import as_fitted, fitted_genes, on_regulators
from grnbench.algorithms.prediction.known_edges import KnownEdges
from grnbench.algorithms.prediction.label_free import label_free_features
from grnbench.algorithms.prediction.regulons import anchors_for
from grnbench.algorithms.prediction.similarity import rounded
from grnbench.algorithms.prediction.stacked_features import NEED_REGULATOR, PARTS, Featuriser, Tile
from grnbench.algorithms.registry import PREDICTORS
from grnbench.data.errors import UserError
from grnbench.data.expression import Design, Expression, SampleTable
from grnbench.data.genes import ABSENT
from grnbench.data.reference import EDGE, NON_EDGE, UNKNOWN, Reference
from grnbench.data.storable import storable
from grnbench.io.headings import role_of
from grnbench.numerics.arrays import Floats, Indices, Pairs
from grnbench.numerics.parallel import one_blas_thread, parallel_map
from grnbench.numerics.seeds import DEFAULT_SEED

_PRIOR_WEIGHTS = {"score": 0.5}
_RESEMBLED = 3
_CASES = tuple(product((False, True), repeat=2))
"""Whether the regulator, and whether the target, has any labelled pair."""
Parts: TypeAlias = Sequence[Collection[str]]


class _LazyModels(Sequence[BoostedLogistic]):
    """A model for each of `_CASES`. A fold of a cross-validation usually needs one of them."""

    def __init__(self, fit: Callable[[bool, bool], BoostedLogistic]) -> None:
        self._fit = cache(fit)

    def __len__(self) -> int:
        return len(_CASES)

    def __getitem__(self, case: Any) -> Any:
        with one_blas_thread():
            return self._fit(*_CASES[case])


@storable("stacked-regulons")
@dataclass(frozen=True, eq=False)
class Stacked:
    """A model for each of `_CASES`, with the known edges that its features are read from."""

    training: Reference
    """With a row for every regulator."""
    design: Design | None
    pseudotimes: SampleTable
    models: Sequence[BoostedLogistic]
    named_regulators: bool
    seed: int

    def predict(self, expression: Expression, pairs: Pairs, *, threads: int = 1) -> Floats:
        """The probability of each edge; 0 for a self-loop, or if the source is no regulator."""
        (log_odds,) = self._log_odds(
            expression, pairs, [{BASELINE}.union(*PARTS.values())], threads
        )
        return scipy.special.expit(log_odds, out=log_odds)

    def explain(self, expression: Expression, pairs: Pairs, threads: int = 1) -> dict[str, Floats]:
        """A baseline and the contribution of each kind of evidence, whose sum is the log-odds."""
        terms = self._log_odds(expression, pairs, [[BASELINE], *PARTS.values()], threads)
        return dict(zip([BASELINE, *(f"by_{part}" for part in PARTS)], terms, strict=True))

    def resembled(self, expression: Expression, pairs: Pairs, threads: int = 1) -> Indices:
        """For each pair, the regulator's known targets most like its target, or `ABSENT`."""
        expression, reference = self._aligned(expression)
        free = label_free_features(expression, self.seed, threads)
        profiles, rows = free.profiles["whitened"], free.row_of[pairs.sources]
        found = np.full((len(rows), _RESEMBLED), ABSENT, dtype=np.int32)
        for row in np.intersect1d(rows, np.nonzero(reference.labels == EDGE)[0]):
            known, asked = np.flatnonzero(reference.labels[row] == EDGE), rows == row
            similar = rounded(profiles[pairs.targets[asked]] @ profiles[known].T)
            similar[pairs.targets[asked, None] == known] = 0
            best = np.argsort(-similar, kind="stable")[:, :_RESEMBLED]
            is_alike = np.take_along_axis(similar, best, axis=1) > 0
            found[asked, : best.shape[1]] = np.where(is_alike, known[best], ABSENT)
        return found

    def _aligned(self, expression: Expression) -> tuple[Expression, Reference]:
        regulators = fitted_genes(self.training.genes, expression)[self.training.sources]
        expression = as_fitted(expression, regulators, self.design, self.pseudotimes)
        return expression, on_regulators(self.training, expression)

    def _log_odds(self, expression: Expression, pairs: Pairs, parts: Parts, threads: int) -> Floats:
        """A row for each part, computed for all the pairs' regulators against all their targets."""
        expression, reference = self._aligned(expression)
        is_seen = (reference.labels != UNKNOWN).any(axis=0)
        is_source, is_target = (np.bincount(ends, minlength=len(is_seen)) > 0 for ends in pairs)
        rows = np.flatnonzero(is_source[expression.regulators]).astype(np.int32)
        terms = np.full((len(parts), len(rows) + 1, len(is_seen)), -np.inf)
        for seen in (False, True):
            targets = np.flatnonzero(is_target & (is_seen == seen)).astype(np.int32)
            if len(rows) and len(targets):
                hide = seen and self.named_regulators
                with one_blas_thread():
                    featuriser = _featuriser(expression, reference, hide, self.seed, threads)
                    self._fill(terms, parts, featuriser, seen, rows, targets)
        sources, places = expression.regulators[rows], np.full(len(is_seen), len(rows), np.int32)
        places[sources] = np.arange(len(rows))
        terms[:, places[sources], sources] = -np.inf
        return terms[:, places[pairs.sources], pairs.targets]

    def _fill(
        self,
        terms: Floats,
        parts: Parts,
        featuriser: Featuriser,
        target_seen: bool,
        rows: Indices,
        targets: Indices,
    ) -> None:
        row_seen = (featuriser.reference.labels != UNKNOWN).any(axis=1)[rows]
        models = {seen: self.models[_CASES.index((seen, target_seen))] for seen in set(row_seen)}
        labels = (KnownEdges.of(featuriser.reference), featuriser.voters()) if target_seen else None

        def fill(tile: Tile) -> None:
            features = tile.regulons.features(rows, tile.targets)
            shape = height, width = len(rows), len(tile.targets)
            if labels:
                listed = np.repeat(rows, width), np.tile(tile.targets, height)
                for name, values in featuriser.through_labels(*labels, *listed).items():
                    features[name] = values.reshape(shape)
            for seen, model in models.items():
                places = np.flatnonzero(row_seen == seen)
                table = np.empty((len(model.features), len(places) * width), dtype=np.float32)
                for values, name in zip(table, model.features, strict=True):
                    values[:] = np.broadcast_to(features[name], shape)[places].ravel()
                for term, names in zip(terms, parts, strict=True):
                    found = model.contribution(table, names)
                    term[np.ix_(places, tile.targets)] = found.reshape(-1, width)

        parallel_map(fill, featuriser.tiles(targets), featuriser.threads, "Scoring pairs")


@PREDICTORS.register("stacked", citation="grnbench")
def stacked(
    expression: Expression,
    training: Reference,
    *,
    scores: bool = True,
    degrees: bool = True,
    similarity: bool = True,
    co_regulation: bool = True,
    trees: Annotated[int, Ge(0), Le(10_000)] = 100,
    seed: int = DEFAULT_SEED,
    threads: int = 1,
) -> Stacked:
    """Recommended: stacks expression scores with what the known edges say about their neighbours.

    Args:
        expression: Levels in any unit, dense or sparse.
        training: The known edges and non-edges.
        scores: Use `blend`'s scores and correlations.
        degrees: Use how many edges the two genes are known to have.
        similarity: Use the target's similarity in expression to the regulator's known targets.
        co_regulation: Use the target's other known regulators.
        trees: How many boosted trees at most correct the logistic regression.
        seed: For every random choice.
        threads: Changes no number.
    """
    switches = scores, degrees, similarity, co_regulation
    names = {name for part, on in zip(PARTS.values(), switches, strict=True) if on for name in part}
    if not names:
        raise UserError(f"stacked needs some features. Switch on one of: {', '.join(PARTS)}.")
    expression = as_fitted(expression, training.sources, None, {})
    training = on_regulators(training, expression)
    named = len(expression.regulators) < len(expression.genes)
    label_free_features(expression, seed, threads)  # so that too large a table is refused now

    @cache
    def examples(target_seen: bool) -> tuple[Examples, set[str]]:
        featuriser = _featuriser(expression, training, target_seen and named, seed, threads)
        # With linked directions, a regulator without labels has none as a target either.
        silent = NEED_REGULATOR | ({"shared_regulators"} if featuriser.linked else set())
        return featuriser.examples(target_seen), silent

    def fit(row_seen: bool, target_seen: bool) -> BoostedLogistic:
        found, silent = examples(target_seen)
        fit_on = partial(_fit, found, seed)
        if row_seen:
            return fit_on(names, trees)
        # Most examples come from a few hubs, and a new regulator may be unlike them.
        return fit_on(names - silent).averaged_with(fit_on(names & {"score"}))

    facts = expression.samples.items()
    pseudotimes = {name: cells for name, cells in facts if role_of(name, ["pseudotime"])}
    return Stacked(training, expression.design, pseudotimes, _LazyModels(fit), named, seed)


def _fit(examples: Examples, seed: int, names: set[str], trees: int = 0) -> BoostedLogistic:
    usable = {name: values for name, values in examples.features.items() if name in names}
    return BoostedLogistic.fit(examples._replace(features=usable), _PRIOR_WEIGHTS, trees, seed)


def _featuriser(
    expression: Expression, training: Reference, hide_unstudied: bool, seed: int, threads: int
) -> Featuriser:
    free = label_free_features(expression, seed, threads)
    known = _without_unstudied(training) if hide_unstudied else training
    return Featuriser(free, anchors_for(free, training, threads), known, seed, threads)


def _without_unstudied(training: Reference) -> Reference:
    """Hide the row of a named regulator that has only non-edges: nobody has studied it yet."""
    is_non_edge = training.labels == NON_EDGE
    is_non_edge[np.arange(len(is_non_edge)), training.sources] = True
    unstudied = is_non_edge[:, (training.labels != UNKNOWN).any(axis=0)].all(axis=1)
    return training.without(np.broadcast_to(unstudied[:, None], is_non_edge.shape))
