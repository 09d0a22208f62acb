"""Expression data from a network whose edges are known."""

from dataclasses import replace
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from grnbench.data.errors import UserError, examples
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.io.sbml import KineticModel
from grnbench.numerics.arrays import Indices
from grnbench.numerics.seeds import DEFAULT_SEED, derive_seed
from grnbench.simulation.population import population_of
from grnbench.simulation.simulated import Simulated, check_request
from grnbench.simulation.syntren import measure
from grnbench.simulation.topology import SHAPES, generate, subnetwork

Simulator: TypeAlias = Literal["syntren", "gnw", "cells"]
SIMULATORS: tuple[str, ...] = get_args(Simulator)
TOPOLOGIES = tuple(SHAPES)
USUAL_NOISE = {"syntren": 0.1, "gnw": 1.0, "cells": 0.16}
"""The middle level of the INLOCANDA paper, DREAM's, and BoolODE's."""


def simulate(
    *,
    genes: int,
    samples: int,
    noise: float,
    topology: str | Network | KineticModel = "hubs",
    edges: int | None = None,
    regulators: int | None = None,
    replicates: int = 1,
    simulator: str = "syntren",
    seed: int = DEFAULT_SEED,
    threads: int = 1,
    **cell_options: Any,
) -> Simulated:
    """Simulate samples or cells. A seed fixes the network, kinetics and conditions at any noise.

    Args:
        genes: The size of the network.
        samples: The number of conditions or cells.
        noise: For `syntren`, the standard deviation of log-normal noise; for `gnw`, a multiple of
            the noise in the DREAM challenges; for `cells`, the relative spread of a gene that is
            fully on.
        topology: One of `TOPOLOGIES`, a network from which a connected part is drawn, or a
            whole model with its own kinetics.
        edges: The number of edges, self-loops aside: exact if generated, and otherwise close.
        regulators: How many genes of a generated network may have targets. If given, the
            expression data names them as its regulators; otherwise every gene is a candidate.
        replicates: How many measurements of each condition are averaged.
        simulator: One of `SIMULATORS`.
        seed: The source of every random choice.
        threads: For `cells`. They change no number.
        cell_options: The fields of `Population`.
    """
    check_request(genes, samples, noise, replicates)
    if simulator not in SIMULATORS:
        raise UserError(f"There is no simulator {simulator!r}. Choose from {examples(SIMULATORS)}.")
    sizes = {"genes": genes, "samples": samples, "replicates": replicates}
    population = population_of(simulator, regulators=regulators, **sizes, **cell_options)
    topology_rng, design_rng, noise_rng = (
        np.random.default_rng(derive_seed(seed, part)) for part in ("wiring", "design", "noise")
    )
    network, candidates = _network(topology, genes, edges, regulators, topology_rng)

    if simulator == "syntren":
        matrix = measure(
            network,
            samples=samples,
            noise=noise,
            replicates=replicates,
            design_rng=design_rng,
            noise_rng=noise_rng,
        )
        return Simulated(Expression(network.genes, matrix, candidates), network.thresholded())

    from grnbench.simulation.gnw import simulate_model  # numba loads only when needed
    from grnbench.simulation.gnw_kinetics import draw_model

    if isinstance(topology, KineticModel):
        model = topology
    else:  # DREAM has no self-loops, but they are how a cell remembers its fate
        model = draw_model(network if population else network.thresholded(), design_rng)
    if population:
        from grnbench.simulation.cells import simulate_cells

        return simulate_cells(
            model,
            population,
            samples=samples,
            noise=noise,
            regulators=candidates,
            seed=seed,
            threads=threads,
        )
    made = simulate_model(model, samples=samples, noise=noise, replicates=replicates, seed=seed)
    return Simulated(replace(made.expression, regulators=candidates), made.truth)


def _network(
    topology: str | Network | KineticModel,
    genes: int,
    edges: int | None,
    regulators: int | None,
    rng: np.random.Generator,
) -> tuple[Network, Indices]:
    """The signed network, and the genes that the data will name as regulators."""
    everyone = np.arange(genes, dtype=np.int32)
    if isinstance(topology, KineticModel):
        return topology.network, everyone
    if isinstance(topology, Network):
        if regulators is not None:
            raise UserError(
                "`regulators` shapes a generated topology, but a source network has its own. "
                "Leave it out."
            )
        return subnetwork(topology, genes, edges, rng), everyone
    if topology not in SHAPES:
        raise UserError(
            f"There is no topology {topology!r}. Choose from {examples(TOPOLOGIES)}, or give a "
            "network."
        )
    network, allowed = generate(SHAPES[topology], genes, edges, regulators, rng)
    return network, everyone if regulators is None else allowed
