"""`python -m benchmarks.precision [REPEATS]`: `predict`'s stated precision beside the true one."""

import logging
import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

import grnbench
from benchmarks.data import dream5, public
from grnbench.data.errors import remarks
from grnbench.data.expression import Expression
from grnbench.data.reference import EDGE, NON_EDGE, Reference
from grnbench.evaluation.groups import named_groups
from grnbench.io.dataset import Dataset, read_dataset
from grnbench.io.frames import expression_frame
from grnbench.io.groups import read_groups
from grnbench.io.reader import Reader
from grnbench.numerics.arrays import Indices

HIDDEN_SHARE = 0.2
LENGTHS = (100, 200, 500, 1000)
SAME_OPERON = 0.6
"""In B. subtilis, for genes that are neighbours on the chromosome and correlate this much."""


def organisms() -> Iterator[tuple[str, Dataset, Indices]]:
    """Each with its operons, of which `predict` is told nothing."""
    ecoli = dream5(3)
    genes = ecoli.expression.genes
    names = read_groups(public("dream5/net3/net3_gene_ids.tsv"), genes, Reader())
    yield "E. coli", ecoli, named_groups(genes, names, prefix=3)

    levels, reference, regulators = (
        public(f"bsubtilis-inferelator/{name}")
        for name in ("expression.tsv.gz", "gold_standard.tsv.gz", "tf_names.tsv")
    )
    study = read_dataset(
        levels, Reader(unmatched="drop"), reference=reference, regulators=regulators
    )
    table = expression_frame(study.expression)
    is_joined = table.corrwith(table.shift(axis=1)) > SAME_OPERON
    yield "B. subtilis", study, np.cumsum(~is_joined.to_numpy(), dtype=np.int32)


def labelled(reference: Reference) -> pd.DataFrame:
    (sources, targets), is_edge = reference.examples()
    genes = np.array(reference.genes)
    return pd.DataFrame(
        {"regulator": genes[sources], "target": genes[targets], "label": 1 * is_edge}
    )


def stated_and_shown(expression: Expression, known: Reference, truth: Reference) -> pd.DataFrame:
    """At each length of the list of new edges among the reference's candidates."""
    candidates, ends = labelled(truth), ["regulator", "target"]
    found = grnbench.predict(
        expression_frame(expression),
        labelled(known),
        regulators=[expression.genes[gene] for gene in expression.regulators],
        pairs=candidates[ends],
        new_only=True,
        top=max(LENGTHS),
    )
    shown = found.astype(dict.fromkeys(ends, str)).merge(candidates).label.expanding().mean()
    table = pd.DataFrame({"stated": found.precision, "shown": shown})
    return table.iloc[np.array(LENGTHS) - 1].set_axis(LENGTHS)


def main(repeats: int = 1) -> None:
    remarks.setLevel(logging.ERROR)
    for name, study, operons in organisms():
        truth = study.reference
        assert truth is not None
        for repeat in range(repeats):
            rng, shape = np.random.default_rng(repeat), truth.labels.shape
            in_hidden_operon = (rng.random(operons.max() + 1) < HIDDEN_SHARE)[operons]
            is_missed = (rng.random(shape) < HIDDEN_SHARE) & (truth.labels == EDGE)
            for hidden, known in {
                "operons": truth.without(np.broadcast_to(in_hidden_operon, shape)),
                "edges": replace(
                    truth, labels=np.where(is_missed, np.int8(NON_EDGE), truth.labels)
                ),
            }.items():
                table = stated_and_shown(study.expression, known, truth)
                cells = (
                    f"{n}: {stated:.2f} / {shown:.2f}" for n, stated, shown in table.itertuples()
                )
                print(name, hidden, *cells, sep="\t", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
