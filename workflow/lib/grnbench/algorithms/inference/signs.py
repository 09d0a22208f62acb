"""Activation or repression, for a method that does not tell."""

from dataclasses import replace

import numpy as np

from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.numerics.parallel import one_blas_thread
from grnbench.numerics.standardised import Standardised, correlations


def with_signs(network: Network, expression: Expression, threads: int = 1) -> Network:
    """Its own signs if it has any, and otherwise those of each pair's correlation."""
    if network.signs is not None:
        return network
    data = Standardised.of(expression.matrix, threads)
    with one_blas_thread():
        correlation = correlations(data.only(expression.regulators), data, threads)
    signs = np.sign(correlation.round(10)).astype(np.int8)
    rows = np.searchsorted(expression.regulators, network.sources)
    return replace(network, signs=signs[rows, network.targets])
