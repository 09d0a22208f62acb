"""Freshly simulated inputs for each kind of method, and the work that is timed on them."""

from functools import lru_cache
from typing import Any

import numpy as np
from scipy import sparse

from grnbench.algorithms.external.environment import needed
from grnbench.algorithms.plugins.spec import KINDS
from grnbench.algorithms.registry import EMBEDDINGS, INFERENCE, Method
from grnbench.algorithms.structure.discretise import expression_table
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.data.reference import Reference
from grnbench.numerics.parallel import blocks
from grnbench.simulation.simulate import simulate

REGULATORS, SAMPLES, PROGRAMMES = 20, 100, 10
# The rivals that the stage `trees` times, and a reducer that needs a function.
RIVALS = ("genie3", "grnboost2", "ennet", "pidc")
LEFT_OUT = {*(("inference", name) for name in RIVALS), ("reducer", "inlocanda")}


def methods(kind: str) -> list[Method[Any]]:
    """Our own code, and none that runs another package's."""
    ours = (method for method in KINDS[kind] if not needed(method.traits))
    return [method for method in ours if (kind, method.name) not in LEFT_OUT]


@lru_cache(maxsize=3)
def arguments(
    kind: str, genes: int, regulators: int | None = REGULATORS, samples: int = SAMPLES
) -> tuple[Any, ...]:
    made = simulate(genes=genes, regulators=regulators, samples=samples, noise=0.3, seed=genes)
    expression = made.expression
    if kind == "inference":
        return (expression,)
    if kind == "learner":
        return (expression_table(expression),)
    if kind in ("reducer", "embedding"):
        return (INFERENCE["pearson"](expression).thresholded(),)
    training = Reference.from_listed(made.truth, expression.regulators, "all")
    return expression if kind == "predictor" else EMBEDDINGS["random"](made.truth), training


def work(method: Method[Any], given: tuple[Any, ...], threads: int = 1) -> Any:
    """Run a method. One that is fitted then scores all the pairs that it was fitted on."""
    result = method(*given, threads=threads)
    if not hasattr(result, "predict"):
        return result
    features, training = given
    options = {"threads": threads} if threads > 1 else {}
    return result.predict(features, training.examples()[0], **options)


def sparse_cells(genes: int, regulators: int, cells: int) -> tuple[Expression, Reference]:
    """Log counts at uneven depth, a few in a hundred of them above 0.

    The regulators, which come first, follow shared programmes. Each other gene follows two of them.
    """
    rng = np.random.default_rng(1)
    loadings = rng.normal(0, 0.25, (PROGRAMMES, regulators))
    baselines, targets = rng.normal(-3.6, 1.2, genes), np.arange(regulators, genes)
    parents = np.array([rng.choice(regulators, 2, replace=False) for _ in targets])
    parts = []
    for part in blocks(cells, 250):
        count = part.stop - part.start
        rates = np.exp(baselines) * (depths := rng.lognormal(0, 0.3, (count, 1)))
        programmes = np.exp(rng.normal(size=(count, PROGRAMMES)) @ loadings)
        sources = rng.poisson(rates[:, :regulators] * programmes)
        boosts = 1 + 3 * (sources[:, parents[:, 0]] + sources[:, parents[:, 1]])
        counts = np.hstack([sources, rng.poisson(rates[:, regulators:] * boosts)])
        parts.append(sparse.csr_array(counts).multiply(1 / depths).log1p())
    names = tuple(f"g{gene:05}" for gene in range(genes))
    matrix = sparse.vstack(parts, format="csr")
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    expression = Expression(names, matrix, np.arange(regulators, dtype=np.int32))
    truth = Network.from_edges(names, parents.ravel(), targets.repeat(2), np.ones(parents.size))
    return expression, Reference.from_listed(truth, expression.regulators, "all")
