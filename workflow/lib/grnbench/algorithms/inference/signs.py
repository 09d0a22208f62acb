"""Activation or repression, for a method that does not tell."""

from dataclasses import replace

import numpy as np

from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.numerics.parallel import one_blas_thread
from grnbench.numerics.standardised import Standardised, correlations


def with_signs(
    network: Network, expression: Expression, threads: int = 1, known: Network | None = None
) -> Network:
    """Its own signs if it has any, and otherwise those of each pair's correlation.

    A regulator's `known` signed targets join its own level, each with its sign, since they show
    its activity better. Their own edges keep their signs.
    """
    if network.signs is not None:
        return network
    data = Standardised.of(expression.matrix, threads)
    activities = data.only(expression.regulators)
    if known:
        from scipy import sparse

        votes = replace(known, scores=np.asarray(known.signs, float)).to_sparse()
        votes = (votes + sparse.eye_array(len(known.genes)))[expression.regulators]
        activities = Standardised.of(expression.matrix @ (votes * data.factors).T, threads)
    with one_blas_thread():
        correlation = correlations(activities, data, threads)
    signs = np.sign(correlation.round(10)).astype(np.int8)
    if known and known.signs is not None:
        signs[np.searchsorted(expression.regulators, known.sources), known.targets] = known.signs
    rows = np.searchsorted(expression.regulators, network.sources)
    return replace(network, signs=signs[rows, network.targets])
