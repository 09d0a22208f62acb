"""Our simulated cells beside BoolODE's and SERGIO's: `python -m benchmarks.cell_agreement`."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from benchmarks import cell_models
from grnbench.algorithms.plugins.spec import resolve
from grnbench.algorithms.registry import INFERENCE
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.data.reference import Reference
from grnbench.evaluation.networks import evaluate_network
from grnbench.io.dataset import read_dataset
from grnbench.numerics.arrays import Floats
from grnbench.simulation.cells import develop
from grnbench.simulation.gnw import flatten
from grnbench.simulation.gnw_kinetics import draw_model
from grnbench.simulation.population import Population
from grnbench.simulation.sequencing import drop_out, sequence
from grnbench.simulation.simulate import USUAL_NOISE, simulate
from grnbench.simulation.trajectories import mrna_levels

METHODS: dict[str, dict[str, Any]] = {
    **{name: {} for name in ("pearson", "spearman", "clr", "pidc", "grnboost2")},
    "genie3": {"trees": 30},
}
THEIRS, THEIR_KINETICS, OURS = "theirs", "their kinetics", "ours"
SEEDS = (1, 2, 3)
MEANS = (0.1, 0.3, 1, 3, 10)


def our_levels(network: Network, samples: int, seed: int) -> Floats:
    """The simulator's defaults on a network, up to the sequencing."""
    circuit = flatten(draw_model(network, np.random.default_rng(seed)))
    population = Population(cell_types=3, branches=2, batches=1, knockouts=0, depth=1, dropout=0)
    everyone = np.arange(len(network.genes), dtype=np.int32)
    lineage, cells, _ = develop(network, circuit, population, samples, everyone, seed)
    return mrna_levels(circuit, lineage, cells, noise=USUAL_NOISE["cells"], seed=seed)


def describe(levels: Floats, theirs: Floats, network: Network) -> dict[str, float]:
    levels, truth = levels.astype(np.float64), network.thresholded()
    related, everyone = np.corrcoef(levels.T), np.arange(len(truth.genes), dtype=np.int32)
    on_edges, pairs = related[truth.sources, truth.targets], np.triu_indices_from(related, 1)
    linked = truth.to_sparse().toarray() > 0
    scaled, theirs_scaled = (x / np.quantile(x, 0.99, axis=0) for x in (levels, theirs))
    found = {
        "distance": np.abs(np.sort(scaled, axis=0) - np.sort(theirs_scaled, axis=0)).mean(),
        "means agree": np.corrcoef(levels.mean(axis=0), theirs.mean(axis=0))[0, 1],
        "correlations agree": np.corrcoef(related[pairs], np.corrcoef(theirs.T)[pairs])[0, 1],
        "off": (scaled < 0.1).mean(),
        "slope": np.polyfit(np.log(levels.mean(axis=0)), np.log(levels.var(axis=0)), 1)[0],
        "r of edges": np.abs(on_edges).mean(),
        "r of others": np.abs(related[pairs][~(linked | linked.T)[pairs]]).mean(),
        "signs right": (np.sign(on_edges) == truth.signs).mean(),
    }
    expression = Expression(truth.genes, np.ascontiguousarray(levels), everyone)
    reference = Reference.from_listed(truth, everyone, "all")
    for name, options in METHODS.items():
        inferred = resolve(INFERENCE, name, options, {})(expression)
        found[name] = evaluate_network(inferred, reference)["average_precision"]
    return found


def level_rows() -> Iterator[dict[str, Any]]:
    sets = [("BoolODE, synthetic", cell_models.boolode(name)) for name in cell_models.SYNTHETIC]
    sets += [("BoolODE, curated", cell_models.boolode(name)) for name in cell_models.CURATED]
    for family, (network, theirs, rerun) in [*sets, ("SERGIO", cell_models.sergio())]:
        ours = [(OURS, our_levels(network, len(theirs), seed)) for seed in SEEDS]
        for cells, levels in [(THEIRS, theirs), (THEIR_KINETICS, rerun), *ours]:
            yield {"networks": family, "cells": cells, **describe(levels, theirs, network)}


def count_tables() -> Iterator[tuple[str, Floats]]:
    """Real counts beside our defaults; then DS4, sequenced by SERGIO and by us."""
    yield "10x, real", read_dataset(cell_models.fetched(cell_models.REAL_COUNTS)).expression.values
    for dropout in (0, 0.5):
        options = {"simulator": "cells", "depth": 1000, "dropout": dropout}
        made = simulate(genes=1000, samples=1000, noise=USUAL_NOISE["cells"], **options)
        yield f"ours, dropout {dropout}", made.expression.values

    levels = cell_models.sergio()[1]
    python = cell_models.sergio_python() or sys.exit("SERGIO's package is needed.")
    with TemporaryDirectory() as folder:
        np.save(path := Path(folder, "cells.npy"), levels)
        script = Path(__file__).with_name("peer_scripts") / "sergio_counts.py"
        subprocess.run([python, script, path], check=True)
        theirs = np.load(path)
    yield "DS4, SERGIO's noise", theirs
    # The same depth before dropout, and the same share of zeros after it.
    depth, one_batch = np.exp(4.6 + 0.4**2 / 2), np.zeros(len(levels), int)
    counts = sequence(levels.astype(np.float32), one_batch, depth=depth, seed=1)
    drop_out(counts, 1 - np.count_nonzero(theirs) / counts.nnz, seed=1)
    yield "DS4, our noise", counts.toarray()


def by_mean(counts: Floats) -> "pd.Series[str]":
    """For the genes in each range of mean counts: zeros, variance over mean, and their number."""
    genes = pd.DataFrame(counts)
    facts = pd.DataFrame({"zeros": (genes == 0).mean(), "spread": genes.var() / genes.mean()})
    groups = facts.groupby(pd.cut(genes.mean(), MEANS), observed=True)
    return groups.apply(lambda g: f"{g.zeros.median():.0%}, {g.spread.median():.1f} ({len(g)})")


def main() -> None:
    table = pd.DataFrame(level_rows()).groupby(["networks", "cells"], sort=False).mean()
    scores = table[list(METHODS)]
    published = scores.xs(THEIRS, level="cells")
    agreement = [stats.spearmanr(row, published.loc[key[0]])[0] for key, row in scores.iterrows()]
    for part in (table.drop(columns=list(METHODS)), scores.assign(ranks_agree=agreement)):
        print(part.reset_index().to_markdown(index=False, floatfmt=".2f"), end="\n\n", flush=True)
    print(pd.DataFrame({name: by_mean(counts) for name, counts in count_tables()}).T.to_markdown())


if __name__ == "__main__":
    main()
