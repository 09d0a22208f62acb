"""The probabilities of a learned network, under the names that its states have in the table."""

import math
from collections.abc import Sequence

import numpy as np

from grnbench.data.bayesian import BayesianNetwork
from grnbench.data.errors import UserError
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.io.observations import Variable
from grnbench.numerics.arrays import Floats, Indices

MAX_PROBABILITIES = 1_000_000


def fitted_network(
    network: Network, table: DiscreteTable, columns: Sequence[Variable]
) -> BayesianNetwork:
    """`columns` are those that the table was made of."""
    by_name, sources = {column.name: column for column in columns}, network.sources
    parents = tuple(sources[network.targets == child] for child in range(len(table.variables)))
    return BayesianNetwork(
        table.variables,
        parents,
        tuple(_probabilities(table, child, given) for child, given in enumerate(parents)),
        tuple(map(_state_names, map(by_name.__getitem__, table.variables), table.codes)),
    )


def _probabilities(table: DiscreteTable, child: int, parents: Indices) -> Floats:
    """The posterior mean under BDeu's prior of one sample, so that nothing is impossible."""
    codes = table.codes[[*parents, child]]
    shape = (codes.max(axis=1) + 1).tolist()
    if (size := math.prod(shape)) > MAX_PROBABILITIES:
        raise UserError(
            f"With {len(parents)} parents, {table.variables[child]!r} needs {size:,} "
            f"probabilities, and the limit is {MAX_PROBABILITIES:,}. Allow fewer parents with the "
            "learner's option `max_parents` or `candidates`."
        )
    if table.intervened is not None:
        codes = codes[:, ~table.intervened[child]]
    cells = np.ravel_multi_index(tuple(codes), shape)
    counts = np.bincount(cells, minlength=size).reshape(shape) + 1 / size
    return counts / counts.sum(axis=-1, keepdims=True)


def _state_names(column: Variable, codes: Indices) -> list[str]:
    """A word or a number as it stands, and a level as the range of its values."""
    gap = ["missing"] if column.gaps.any() else []
    members = [column.values[codes == state] for state in range(len(gap), codes.max() + 1)]
    if column.words:
        return gap + [column.words[values[0]] for values in members]
    ranges = [sorted({values.min(), values.max()}) for values in members]
    bounds = [bound for ends in ranges for bound in ends]
    is_cut = len(bounds) > len(ranges) and any(bound % 1 for bound in bounds)
    digits = next(
        digits
        for digits in range(4 if is_cut else 15, 18)
        if len({f"{bound:.{digits}g}" for bound in bounds}) == len(bounds)
    )
    return gap + ["_to_".join(f"{bound:.{digits}g}" for bound in ends) for ends in ranges]
