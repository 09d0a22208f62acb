"""`genie3` and `grnboost2` beside scikit-learn; `ennet` beside its published scores; and `pidc`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse

from benchmarks.data import dream4, dream5, public
from benchmarks.inputs import arguments, sparse_cells
from benchmarks.measure import Row, Timing, measure
from benchmarks.tree_peers import prepared
from grnbench.algorithms.inference.ennet import ennet
from grnbench.algorithms.inference.genie3 import genie3
from grnbench.algorithms.inference.grnboost2 import grnboost2
from grnbench.algorithms.inference.pidc import pidc
from grnbench.algorithms.inference.trees.boosting import boosting
from grnbench.algorithms.inference.trees.forest import forest
from grnbench.algorithms.inference.trees.per_target import Regressions
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.data.reference import Reference
from grnbench.evaluation.dream import dream_measures
from grnbench.evaluation.ranking import ranking_measures
from grnbench.io.dataset import Dataset, read_dataset
from grnbench.numerics.arrays import Indices

Study = tuple[Expression, Reference]
FITS = {"genie3": forest, "grnboost2": partial(boosting, learning_rate=0.01, paired=False)}
METHODS, GOALS = {"genie3": genie3, "grnboost2": grnboost2}, {"genie3": 10, "grnboost2": 30}
MORE_SEEDS = 6
ENNET_DREAM4, ENNET_NET1 = (0.179, 0.262, 0.287), 0.438
"""From the tables of AntoinePassemiers/PORTIA-Manuscript."""


def rows() -> Iterator[Row]:
    warm_up()
    for part in (speeds, accuracies, human_scale, published):
        yield from part()


def warm_up() -> None:
    expression = sparse_cells(30, 10, 500)[0]
    for method in (genie3, grnboost2, ennet):
        method(expression, trees=1)
    pidc(expression)


def speeds() -> Iterator[Row]:
    chen = read_dataset(
        public("mccalla-bengrn/scRNA/chen_rna_filtered_log2.tsv.gz"),
        regulators=public("mccalla-bengrn/hESC_Chen_TFs.tsv"),
    ).expression
    chen = replace(chen, matrix=sparse.csr_array(chen.matrix))
    cells = sparse_cells(2_000, 1_600, 10_000)[0]
    for label, expression, forests, trees, boosted in (
        ("DREAM5 E. coli", dream5(3).expression, 2, 1000, 40),
        ("Chen's 385 stem cells", chen, 4, 1000, 200),
        ("10,000 simulated cells, 1,600 regulators", cells, 2, 10, 4),
    ):
        yield speed("genie3", label, expression, forests, trees)
        yield speed("grnboost2", label, expression, boosted, 5000)


def speed(name: str, label: str, expression: Expression, count: int, trees: int) -> Row:
    """Both on the same targets. Ours is charged their share of the binning, which is done once.

    The peer runs with two seeds, the first on a dense matrix and the second on a sparse one where
    the data are sparse, and its faster run counts.
    """
    targets, ours = on_some_targets(name, expression, count, trees)
    first, second = (
        measure(partial(prepared(name, expression, targets, dense, trees), seed))
        for seed, dense in ((1, True), (2, False))
    )
    agreement = np.corrcoef([each.result.ravel() for each in (ours, first, second)])
    across, within = agreement[0, 1:].mean(), agreement[1, 2]
    note = f"r = {across:.3f} with the peer, {within:.3f} between its seeds"
    size = f"{label}: {count} targets" + (f", {trees:,} trees" if name == "genie3" else "")
    peer = min(first, second, key=lambda timing: timing.seconds)
    return Row(name, size, ours, "scikit-learn", peer, GOALS[name], note)


def on_some_targets(
    name: str, expression: Expression, count: int, trees: int
) -> tuple[Indices, Timing]:
    setup = measure(partial(Regressions.of, expression), keep=lambda _: None)
    regressions = Regressions.of(expression)
    others = np.setdiff1d(regressions.targets, expression.regulators)
    targets = np.random.default_rng(1).choice(others, count, replace=False)
    fit = partial(regressions.one_by_one, partial(FITS[name], trees=trees), targets, 1)
    timing = measure(fit, keep=lambda scores: scores[:, targets])
    share = count / len(regressions.targets)
    return targets, replace(timing, seconds=timing.seconds + share * setup.seconds)


def accuracies() -> Iterator[Row]:
    for label, studies in (
        ("DREAM4 1–3", [(each.expression, each.reference) for each in map(dream4, (1, 2, 3))]),
        ("2,000 simulated cells, 20 regulators", [sparse_cells(60, 20, 2_000)]),
    ):
        yield accuracy("genie3", f"{label}, 100 trees", studies, trees=100, seeds=1)
        yield accuracy("grnboost2", label, studies, trees=5000, seeds=3)


def accuracy(name: str, size: str, studies: list[Study], trees: int, seeds: int) -> Row:
    """Whole networks. Ours is cheap, so further seeds show how much a seed matters."""

    def ours(expression: Expression, seed: int) -> Network:
        return METHODS[name](expression, trees=trees, seed=seed)

    def peer(expression: Expression, seed: int) -> Network:
        genes = np.arange(len(expression.genes), dtype=np.int32)
        scores = prepared(name, expression, genes, True, trees)(seed)
        return Network.from_matrix(expression.genes, scores, expression.regulators)

    own, other = (measure(partial(precisions, infer, studies, seeds)) for infer in (ours, peer))
    many = precisions(ours, studies, MORE_SEEDS * seeds)
    note = (
        f"average precision {np.mean(many):.3f} ± {np.std(many, ddof=1):.3f} over {len(many)} "
        f"seeds, against {np.mean(other.result):.3f} over {seeds}"
    )
    return Row(name, size, own, "scikit-learn", other, GOALS[name], note)


def precisions(
    infer: Callable[[Expression, int], Network], studies: list[Study], seeds: int
) -> list[float]:
    """For each seed, the mean over the studies."""
    return [
        float(np.mean([precision(infer(data, seed), truth) for data, truth in studies]))
        for seed in range(1, seeds + 1)
    ]


def precision(network: Network, reference: Reference) -> float:
    pairs, is_edge = reference.examples()
    return ranking_measures(network.scores_of(pairs), is_edge)["average_precision"]


def human_scale() -> Iterator[Row]:
    expression = sparse_cells(20_000, 1_600, 10_000)[0]
    timing = measure(partial(grnboost2, expression, threads=2), clock="wall", keep=lambda _: None)
    density = expression.matrix.nnz / np.prod(expression.matrix.shape)
    note = f"wall time on two threads; {density:.1%} of the values are above 0"
    size = "20,000 genes, 1,600 regulators, 10,000 sparse cells"
    yield Row("grnboost2", size, timing, goal=None, note=note)


def published() -> Iterator[Row]:
    (cells,) = arguments("inference", 1_000, None, 1_000)
    timing = measure(partial(pidc, cells), keep=lambda _: None)
    yield Row("pidc", "1,000 genes, 1,000 samples without zeros", timing, goal=None)

    for number, score in enumerate(ENNET_DREAM4, 1):
        yield published_row(f"DREAM4 {number}", dream4(number), precision, score)
    yield published_row("DREAM5 net1, with its knock-outs", dream5(1), dream5_aupr, ENNET_NET1)


def published_row(
    size: str, study: Dataset, score: Callable[[Network, Reference], float], figure: float
) -> Row:
    """Each challenge has its own measure: DREAM4 scores all pairs, and DREAM5 the best 100,000."""
    timing = measure(
        partial(ennet, study.expression), keep=lambda network: score(network, study.reference)
    )
    return Row("ennet", size, timing, goal=None, note=f"{timing.result:.3f}; published {figure}")


def dream5_aupr(network: Network, reference: Reference) -> float:
    return dream_measures(network, reference)["dream_aupr"]
