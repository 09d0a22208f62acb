"""The best of `predict`'s edges, with their signs and reasons."""

from dataclasses import replace
from typing import Any

import numpy as np

from grnbench.algorithms.inference.signs import with_signs
from grnbench.api.model import Model
from grnbench.data.expression import Expression
from grnbench.data.genes import ABSENT
from grnbench.data.network import Network
from grnbench.io.cells import Factor
from grnbench.io.writing import Column
from grnbench.numerics.arrays import Pairs
from grnbench.numerics.ranking import best_first


def best(network: Network, top: int | None) -> Network:
    if top is None:
        return network
    kept = np.zeros(network.edge_count, dtype=bool)
    kept[best_first(network.scores, top)] = True
    return network.keep(kept)


def signed(listed: Network, fitted: Model, expression: Expression, threads: int) -> Network:
    known = fitted.known_among(expression).signed_edges if fitted.known else None
    sources = np.union1d(expression.regulators, listed.sources)
    sources = np.union1d(sources, known.sources) if known else sources
    return with_signs(listed, replace(expression, regulators=sources), threads, known)


def reasons(
    stacked: Any, expression: Expression, listed: Network, threads: int
) -> dict[str, Column]:
    pairs = Pairs(listed.sources, listed.targets)
    terms = stacked.explain(expression, pairs, threads)
    names = (
        "; ".join(expression.genes[gene] for gene in genes if gene != ABSENT)
        for genes in stacked.resembled(expression, pairs, threads).tolist()
    )
    return {name: term.round(3) for name, term in terms.items()} | {"resembles": Factor.of(names)}
