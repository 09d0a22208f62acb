"""The stochastic course of each cell's mRNA and protein, for many cells side by side."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grnbench.numerics.arrays import Floats, Offsets, Vectors
from grnbench.numerics.kernels import inline, kernel
from grnbench.numerics.parallel import blocks, parallel_map
from grnbench.numerics.seeds import derive_seed
from grnbench.simulation.gnw import STEP, Circuit

NO_GENE = -1
BLOCK_CELLS = 256
REMEMBERED_HALF_LIVES = 7
"""A gene without targets is followed for only this long, since under 1% of its level is older."""

_quantiles = np.array([NormalDist().inv_cdf((rank + 0.5) / 256) for rank in range(256)])
SHOCKS = (_quantiles / _quantiles.std()).astype(np.float32)
"""A random byte picks one. Drawing normal numbers would take longer than all the rest."""

_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)
_SILENCED = -1.0
_LEAST_PROTEIN = 1e-30


class Lineage(NamedTuple):
    """What the cells of each type go through."""

    programmes: Floats
    """In each row, what is added to every gene's activations."""
    paths: Offsets
    """For each cell type, the programme in force at each step."""
    starts: Floats
    """For each cell type, the first levels: a row for mRNA and one for protein."""


class Cells(NamedTuple):
    """One entry for each cell."""

    types: Offsets
    ages: Offsets
    """The number of steps after which it is measured."""
    deleted: Offsets
    """The gene that it lacks, or `NO_GENE`."""


def mrna_levels(
    circuit: Circuit, lineage: Lineage, cells: Cells, *, noise: float, seed: int, threads: int = 1
) -> Vectors:
    """Follow every cell on its own. Cells in rows, and 1 for a gene that is fully on."""
    oldest_first = np.argsort(-cells.ages, kind="stable")
    levels = np.empty((len(oldest_first), circuit.gain.shape[1]), np.float32)

    def follow(block: slice) -> None:
        rows, rng = oldest_first[block], np.random.default_rng(derive_seed(seed, block.start))
        levels[rows] = _follow(circuit, lineage, Cells(*(c[rows] for c in cells)), noise, rng).T

    parallel_map(follow, blocks(len(levels), BLOCK_CELLS), threads, "Simulating")
    return levels


def _follow(
    circuit: Circuit, lineage: Lineage, cells: Cells, noise: float, rng: np.random.Generator
) -> Vectors:
    """All cells end together, so the younger ones, which come last, join later."""
    regulators = np.unique(circuit.regulator)
    drivers = np.flatnonzero(lineage.programmes.any(axis=0))
    driven = lineage.programmes[:, drivers].T.astype(np.float32)
    remembered = np.ceil(REMEMBERED_HALF_LIVES * math.log(2) / (STEP * circuit.decay[0]))
    remembered[regulators] = np.inf

    state = lineage.starts.astype(np.float32).transpose(1, 2, 0).take(cells.types, axis=2)
    shift, log_protein = np.zeros_like(state)
    mutants = np.flatnonzero(cells.deleted != NO_GENE)
    state[:, cells.deleted[mutants], mutants] = 0
    for left in range(cells.ages[0], 0, -1):
        steps_taken = cells.ages - left
        shift[drivers] = driven[:, lineage.paths[cells.types, steps_taken.clip(0)]]
        shift[cells.deleted[mutants], mutants] = _SILENCED
        log_protein[regulators] = np.log(np.maximum(state[1, regulators], _LEAST_PROTEIN))
        genes = np.flatnonzero(remembered >= left)
        shape = 2, len(genes), int(np.count_nonzero(steps_taken >= 0))
        draws = rng.bit_generator.random_raw(math.prod(shape) // 8 + 1).view(np.uint8)
        draws = draws[: math.prod(shape)].reshape(shape)
        take_step(circuit, genes, shift, log_protein, state, float(noise), draws)
    return state[0]


@kernel
def take_step(
    c: Circuit,
    genes: Offsets,
    shift: Vectors,
    log_protein: Vectors,
    state: Vectors,
    noise: float,
    draws: NDArray[np.uint8],
) -> None:
    """Advance some genes in the first cells. `draws` has a byte for each level that moves.

    Every innermost loop runs over the cells and calls nothing, so that it becomes vector code.
    """
    cells, most_states = draws.shape[2], 1
    for gene in genes:
        most_states = max(most_states, c.state_offsets[gene + 1] - c.state_offsets[gene])
    table, rows = np.empty((most_states, cells), np.float32), np.empty((4, cells), np.float32)
    on, up, down, shocks = rows[0], rows[1], rows[2], rows[3]
    for row, gene in enumerate(genes):
        first, count = c.state_offsets[gene], c.state_offsets[gene + 1] - c.state_offsets[gene]
        for s in range(count):
            activation = np.float32(c.activations[first + s])
            for cell in range(cells):
                table[s, cell] = min(max(activation + shift[gene, cell], _ZERO), _ONE)
        for module in range(c.module_offsets[gene], c.module_offsets[gene + 1]):
            _module_activity(c, module, log_protein, on, up, down)
            count //= 2
            for s in range(count):
                for cell in range(cells):
                    up[cell] = on[cell] * (table[2 * s + 1, cell] - table[2 * s, cell])
                    up[cell] += table[2 * s, cell]
                for cell in range(cells):
                    table[s, cell] = up[cell]

        for kind in (1, 0):  # the protein follows the mRNA as it was before this step
            source = state[0, gene] if kind else table[0]
            gain = np.float32(c.gain[kind, gene])
            kept = np.float32(math.exp(-STEP * c.decay[kind, gene]))
            variance = np.float32(noise * noise) * (_ONE - kept * kept) * _HALF
            for cell in range(cells):
                shocks[cell] = SHOCKS[draws[kind, row, cell]]
            for cell in range(cells):
                now, aim = state[kind, gene, cell], gain * max(source[cell], _ZERO)
                moved = aim + (now - aim) * kept + np.sqrt(variance * (aim + now)) * shocks[cell]
                state[kind, gene, cell] = max(moved, _ZERO)


@inline
def _module_activity(
    c: Circuit, module: int, log_protein: Vectors, on: Vectors, up: Vectors, down: Vectors
) -> None:
    """Fill `on`. A complex sums its activators' log odds in `up`, and the others' in `down`."""
    cells, opposed = len(on), _ZERO
    for cell in range(cells):
        on[cell], up[cell], down[cell] = _ONE, _ZERO, _ZERO
    for b in range(c.binding_offsets[module], c.binding_offsets[module + 1]):
        regulator, hill = c.regulator[b], np.float32(c.hill[b])
        half = np.float32(c.log_half_saturation[b])
        if c.is_complex[module]:
            total = up if c.activates[b] else down
            opposed = opposed if c.activates[b] else _ONE
            for cell in range(cells):
                total[cell] += hill * (log_protein[regulator, cell] - half)
        else:
            slope = -hill if c.activates[b] else hill
            for cell in range(cells):
                on[cell] /= _ONE + _exp(slope * (log_protein[regulator, cell] - half))
    if c.is_complex[module]:
        for cell in range(cells):
            on[cell] = _ONE / (_ONE + _exp(-up[cell]) + opposed * _exp(down[cell]))


@inline
def _exp(x: np.float32) -> np.float32:
    """The 64th power of a short series. Beyond ±20, odds are as good as 0 or infinite."""
    x = min(max(x, np.float32(-20)), np.float32(20)) * np.float32(1 / 64)
    power = _ONE + x * (_ONE + x * (_HALF + x * (np.float32(1 / 6) + x * np.float32(1 / 24))))
    for _ in range(6):
        power *= power
    return power
