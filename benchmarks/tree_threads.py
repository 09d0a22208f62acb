"""The tree ensembles on two threads beside one, in wall time. Needs two idle cores."""

from collections.abc import Iterator
from functools import partial

from benchmarks.inputs import arguments, sparse_cells
from benchmarks.measure import Row
from benchmarks.threads import compared
from grnbench.algorithms.registry import INFERENCE
from grnbench.data.expression import Expression
from grnbench.data.network import Network


def rows() -> Iterator[Row]:
    (bulk,), cells = arguments("inference", 320, 150, 400), sparse_cells(1_600, 200, 3_000)[0]
    for name, expression, trees in (
        ("genie3", bulk, 160),
        ("genie3", cells, 4),
        ("grnboost2", arguments("inference", 4_000, 150, 400)[0], 5000),
        ("grnboost2", cells, 5000),
        ("ennet", bulk, 2400),
    ):
        infer(name, *arguments("inference", 40), 1, 1)
        kind = "sparse cells" if expression is cells else "samples"
        size = (
            f"{len(expression.genes):,} genes, {expression.sample_count:,} {kind}, {trees:,} trees"
        )
        yield compared(f"inference {name}", size, partial(infer, name, expression, trees), 1.8)


def infer(name: str, expression: Expression, trees: int, threads: int) -> Network:
    return INFERENCE[name].function(expression, trees=trees, threads=threads)
