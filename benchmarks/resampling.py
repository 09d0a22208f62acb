"""`learn --confidence` beside bnlearn's `boot.strength`, with the same learner and score."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Row, measure
from benchmarks.structure_peers import boot_strength, sample
from grnbench.algorithms.registry import LEARNERS
from grnbench.algorithms.structure.resampling import arc_confidence
from grnbench.api.defaults import DEFAULT_RESAMPLES


def rows() -> Iterator[Row]:
    for count in 500, 5_000:
        table, truth = sample("alarm", count)
        for name in "hc", "mmhc":
            learner, strata = LEARNERS[name], np.zeros(count, np.int32)
            network = learner(table)
            work = partial(arc_confidence, network, learner, table, strata, DEFAULT_RESAMPLES, 1)
            ours, peer = measure(work, repeats=2), boot_strength(table, name, DEFAULT_RESAMPLES)
            note = f"{network.edge_count} arcs, of {truth.edge_count} true ones"
            note += f"; a bootstrap sample gives the peer {peer.result['arcs']:.0f}" if peer else ""
            size = f"alarm, {count:,} samples, {DEFAULT_RESAMPLES} resamples"
            yield Row(f"learn {name} --confidence", size, ours, "boot.strength", peer, 10, note)
