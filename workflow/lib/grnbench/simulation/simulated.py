"""What a simulator returns."""

from collections.abc import Sequence
from dataclasses import dataclass

from grnbench.data.errors import UserError
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.io.cells import Factor

MAX_VALUES = 300_000_000
MAX_NOISE = 10.0
_BYTES_PER_VALUE = 24


@dataclass(frozen=True, eq=False)
class Simulated:
    """Expression data and the network that made it."""

    expression: Expression
    truth: Network
    """The true edges with score 1 and their signs, on the same genes, without self-loops."""
    states: tuple[Sequence[str], ...] = ()
    """For a Bayesian network, each variable's states. The expression then has their positions."""

    def state_columns(self) -> list[Factor]:
        codes = self.expression.matrix.T.astype("int32")
        return [Factor(list(names), row) for names, row in zip(self.states, codes, strict=True)]


def check_request(genes: int, samples: int, noise: float, replicates: int) -> None:
    """Refuse sizes and noise levels that cannot be simulated."""
    counts = [("genes", genes, 2), ("samples", samples, 1), ("replicates", replicates, 1)]
    for name, count, least in counts:
        if count < least:
            raise UserError(f"`{name}` must be at least {least}, but is {count}.")
    if not 0 <= noise <= MAX_NOISE:
        raise UserError(f"`noise` must lie between 0 and {MAX_NOISE:g}, but is {noise}.")
    if (values := genes * samples * replicates) > MAX_VALUES:
        raise UserError(
            f"{genes:,} genes × {samples * replicates:,} measurements make {values:,} values "
            f"(about {values * _BYTES_PER_VALUE / 1e9:,.0f} GB while simulating), and the limit is "
            f"{MAX_VALUES:,}. Ask for fewer genes, samples or replicates."
        )
