"""The precision that `predict` states beside its list."""

from collections.abc import Collection, Mapping

import numpy as np

from grnbench.algorithms.registry import Predictor
from grnbench.api.remarks import edited_remarks
from grnbench.api.runner import Runner
from grnbench.data.errors import UserError, remarks
from grnbench.data.expression import Expression
from grnbench.data.genes import ABSENT
from grnbench.data.network import Network
from grnbench.data.reference import UNKNOWN, Reference
from grnbench.evaluation.calibration import FOLDS, Calibration
from grnbench.evaluation.folds import Split, make_folds
from grnbench.evaluation.groups import coexpression_groups
from grnbench.numerics.arrays import Floats, Indices, Labels, Mask, Pairs
from grnbench.numerics.ranking import best_first
from grnbench.numerics.seeds import derive_seed

SPLITS: tuple[Split, ...] = ("groups", "pairs")


def labels_of(network: Network, reference: Reference) -> Labels:
    rows = np.full(len(reference.genes), ABSENT, dtype=np.int32)
    rows[reference.sources] = np.arange(len(reference.sources))
    rows = rows[network.sources]
    return np.where(rows == ABSENT, np.int8(UNKNOWN), reference.labels[rows, network.targets])


def splits_for(reference: Reference, targets: Indices) -> dict[Split, Mask]:
    """The cross-validation that hides as much as is unknown of each target, where one needs it."""
    is_labelled = (reference.labels != UNKNOWN).any(axis=0)[targets]
    splits = zip(SPLITS, (~is_labelled, is_labelled), strict=True)
    return {split: among for split, among in splits if among.any()}


def calibrate(
    runner: Runner[Predictor],
    expression: Expression,
    reference: Reference,
    splits: Collection[Split],
    groups: Indices | None,
) -> dict[Split, Calibration] | None:
    """None if the known edges are too few to fill the folds."""

    def score(training: Reference, pairs: Pairs) -> Floats:
        return runner(expression, training).predict(expression, pairs, threads=runner.threads)

    if groups is None and "groups" in splits:
        groups = coexpression_groups(expression, reference)
    seed = derive_seed(runner.seed, "precision")
    try:
        folds = {split: make_folds(reference, FOLDS, split, seed, groups) for split in splits}
    except UserError:
        remarks.warning(f"No precision is stated: the known edges are too few for {FOLDS} folds.")
        return None
    with edited_remarks(lambda _: None):  # the fit on all edges has made them
        return {split: Calibration.measure(score, each) for split, each in folds.items()}


def running_precision(
    listed: Network, reference: Reference, calibrations: Mapping[Split, Calibration]
) -> Floats:
    """For each edge, the expected share of true ones from the top of the list down to it."""
    labels = labels_of(listed, reference)
    values = np.empty(listed.edge_count)
    for split, among in splits_for(reference, listed.targets).items():
        values[among] = calibrations[split].probabilities(listed.scores[among], labels[among])
    order = best_first(listed.scores)
    values[order] = np.cumsum(values[order]) / np.arange(1, len(order) + 1)
    return values.round(4)
