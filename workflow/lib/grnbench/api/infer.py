"""A network from expression alone."""

from typing import Unpack

from grnbench.algorithms.registry import INFERENCE
from grnbench.api.defaults import DEFAULT_METHODS
from grnbench.api.returned import Edges, public
from grnbench.api.runner import MethodName, Options, Runner, check_count
from grnbench.data.limits import check_size
from grnbench.io.dataset import read_dataset
from grnbench.io.options import Reading
from grnbench.io.sources import Source, name_of
from grnbench.numerics.seeds import DEFAULT_SEED


@public
def infer(
    expression: Source,
    *,
    regulators: Source | None = None,
    samples: Source | None = None,
    method: MethodName = DEFAULT_METHODS["inference"],
    options: Options = None,
    top: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> Edges:
    """Score every regulator against every other gene, without known edges.

    Args:
        expression: The expression table.
        regulators: The genes that may be the source of an edge. By default all may.
        samples: A table about the samples, such as DREAM5's chip features.
        method: An inference method's name, or your own function.
        options: The method's options.
        top: How many of the best edges to return. By default all.
        seed: The source of every random choice.
        threads: By default all available cores. It changes no number.
        **reading: How the files are read, as for `check`.

    Returns:
        (pandas.DataFrame): The columns `regulator`, `target` and `score`, best first; and
            `sign` if the method tells.
    """
    check_count("top", top)
    runner = Runner(INFERENCE, method, options, seed, threads, reading)
    with runner.reader as reader:
        measured = read_dataset(
            expression, reader, regulators=regulators, samples=samples
        ).expression
    pairs = len(measured.regulators) * len(measured.genes)
    check_size(name_of(expression, "expression"), pairs=pairs)
    return Edges(runner(runner.prepared(measured)), top, runner.threads)
