"""Random kinetics for any signed network, from the distributions that GeneNetWeaver uses."""

import math

import numpy as np

from grnbench.data.network import Network
from grnbench.io.sbml import Binding, GeneKinetics, KineticModel, Module
from grnbench.simulation.topology import incoming

MAX_MODULES = 8
"""A gene has a state for every subset of its modules."""
WEAK = 0.25
"""The activation below which a gene counts as off."""


def draw_model(network: Network, rng: np.random.Generator) -> KineticModel:
    """Kinetics with the network's edges and signs, self-loops included."""
    inputs = incoming(network)
    assert inputs.signs is not None
    edges = list(zip(inputs.targets.tolist(), (inputs.signs > 0).tolist(), strict=True))
    rows = zip(inputs.offsets[:-1], inputs.offsets[1:], strict=True)
    return KineticModel(network.genes, tuple(_gene(edges[a:b], rng) for a, b in rows))


def _gene(inputs: list[tuple[int, bool]], rng: np.random.Generator) -> GeneKinetics:
    groups: list[list[tuple[int, bool]]] = []
    for index in rng.permutation(len(inputs)):
        chosen = rng.integers(min(len(groups) + 1, MAX_MODULES))
        if chosen == len(groups):
            groups.append([])
        groups[chosen].append(inputs[index])

    # A module takes the sign of most of its inputs, and the others switch it off.
    enhances = [
        sum(1 if raises else -1 for _, raises in group) + rng.uniform(-0.5, 0.5) > 0
        for group in groups
    ]
    modules = tuple(_module(*both, rng) for both in zip(groups, enhances, strict=True))
    mrna, protein = (math.log(2) / _bounded_normal(rng, 5, 50) for _ in range(2))
    return GeneKinetics(mrna, mrna, protein, protein, modules, _activations(enhances, rng))


def _module(inputs: list[tuple[int, bool]], enhances: bool, rng: np.random.Generator) -> Module:
    bindings = tuple(
        Binding(regulator, raises == enhances, rng.uniform(0.01, 1), _truncated(rng, 2, 2, 1, 10))
        for regulator, raises in inputs
    )
    return Module(bindings, is_complex=rng.random() < 0.5)


def _activations(enhances: list[bool], rng: np.random.Generator) -> tuple[float, ...]:
    """Modules add their effects to a basal level, and together can switch the gene on and off."""
    effects = np.array([_bounded_normal(rng, WEAK, 1) for _ in enhances])
    up, down = np.flatnonzero(enhances), np.flatnonzero(np.logical_not(enhances))
    leak = _truncated(rng, 0, 0.05, 0, WEAK)
    basal = 1.0 if not len(up) else _bounded_normal(rng, WEAK, 1 - WEAK) if len(down) else leak
    if len(up) and (highest := basal + effects[up].sum()) < 1:
        effects[up[effects[up].argmin()]] += 1 - highest
    if len(down) and (lowest := basal - effects[down].sum()) > WEAK:
        effects[down[effects[down].argmin()]] += lowest - leak
    effects[down] *= -1

    states = [basal]
    for effect in effects.tolist():
        states += [state + effect for state in states]
    return tuple(min(max(state, 0.0), 1.0) for state in states)


def _bounded_normal(rng: np.random.Generator, low: float, high: float) -> float:
    return _truncated(rng, (low + high) / 2, (high - low) / 6, low, high)


def _truncated(
    rng: np.random.Generator, mean: float, deviation: float, low: float, high: float
) -> float:
    while not low <= (value := rng.normal(mean, deviation)) <= high:
        pass
    return value
