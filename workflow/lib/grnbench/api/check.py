"""What the readers understand of a data set."""

from typing import Any, Unpack

from grnbench.algorithms.preprocessing.prepare import prepare
from grnbench.api.returned import public
from grnbench.data.reference import Candidates
from grnbench.io.dataset import read_dataset
from grnbench.io.options import Reading
from grnbench.io.reader import Reader
from grnbench.io.sources import Source
from grnbench.numerics.parallel import available_threads


class Findings(list[tuple[str, str]]):
    def to_python(self) -> Any:
        import pandas as pd

        return pd.DataFrame(self, columns=["topic", "finding"])


@public
def check(
    expression: Source,
    *,
    regulators: Source | None = None,
    truth: Source | None = None,
    samples: Source | None = None,
    candidates: Candidates | None = None,
    **reading: Unpack[Reading],
) -> Findings:
    """Read a data set as every other function would, and tell what was understood.

    Args:
        expression: The expression table.
        regulators: The genes that may be the source of an edge. By default all may.
        truth: The reference network.
        samples: A table about the samples, such as DREAM5's chip features.
        candidates: The pairs that the reference judges: the `labelled` ones, those among the
            `reference`'s genes, those of them `outgoing` from its regulators, or `all`. By
            default `labelled` if a pair is labelled 0, and otherwise `reference`.
        **reading: `columns`, `layer`, `genes_in`, `missing`, `duplicates` and the other options
            of [reading](formats.md#options). Each settles something that would stop it.

    Returns:
        (pandas.DataFrame): The columns `topic` and `finding`.
    """
    with Reader(available_threads(), **reading) as reader:
        files = {"reference": truth, "regulators": regulators, "samples": samples}
        dataset = read_dataset(expression, reader, **files, candidates=candidates)
    prepare(dataset.expression, reading.get("normalise"), reader)
    return Findings(reader.findings)
