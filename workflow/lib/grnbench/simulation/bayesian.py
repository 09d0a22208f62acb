"""Samples of Bayesian networks, and the well-known ones on which learners are compared."""

from importlib.util import find_spec
from pathlib import Path

from grnbench.data.bayesian import BayesianNetwork
from grnbench.data.errors import UserError
from grnbench.data.expression import Expression
from grnbench.numerics.seeds import derive_seed
from grnbench.simulation.simulated import Simulated, check_request


def simulate_states(network: BayesianNetwork, samples: int, seed: int) -> Simulated:
    check_request(len(network.variables), samples, noise=0, replicates=1)
    codes = network.draw(samples, derive_seed(seed, "states"))
    return Simulated(
        Expression.from_columns(network.variables, codes.T), network.truth, network.states
    )


def example_file(name: str) -> Path:
    """One of the BIF files that pgmpy ships, found without the seconds that its import takes."""
    package = find_spec("pgmpy")
    assert package
    folder = Path(str(package.origin)).parent / "utils" / "example_models"
    files = {file.name.removesuffix(".bif.gz"): file for file in folder.glob("*.bif.gz")}
    if name not in files:
        known = ", ".join(sorted(files))
        raise UserError(f"There is no example network {name!r}. Choose from: {known}.")
    return files[name]
