"""What can be asked of the single-cell simulator."""

from dataclasses import dataclass
from typing import Any

from grnbench.data.errors import UserError, counted, examples

MAX_CELL_TYPES = 100
MAX_DEPTH = 10_000_000
MAX_DROPOUT = 0.99
COUNTS_PER_GENE = 5


@dataclass(frozen=True)
class Population:
    """The cells, and how they are sequenced. `grnbench.simulate` explains each field."""

    cell_types: int
    branches: int
    batches: int
    knockouts: int
    depth: float
    dropout: float


def population_of(
    simulator: str,
    *,
    genes: int,
    samples: int,
    regulators: int | None,
    replicates: int,
    **options: Any,
) -> Population | None:
    """Check the options, and fill in those that are None. Bulk simulators have no population."""
    given = {name: value for name, value in options.items() if value is not None}
    if simulator != "cells":
        if names := [name for name, value in given.items() if (name, value) != ("dropout", 0)]:
            raise UserError(f"Only the simulator cells takes {examples(names)}, not {simulator}.")
        return None
    if replicates != 1:
        raise UserError("A cell is measured once. Leave out `replicates`.")

    cell_types = given.get("cell_types", min(3, samples))
    most_branches = max(1, cell_types - 1)
    defaults = {"cell_types": cell_types, "branches": min(2, most_branches), "batches": 1}
    defaults |= {"knockouts": 0, "depth": COUNTS_PER_GENE * genes, "dropout": 0.0}
    population = Population(**defaults | given)
    cells, candidates = counted(samples, "cell"), regulators or genes
    limits = {
        "cell_types": (1, min(samples, MAX_CELL_TYPES), f" for {cells}"),
        "branches": (0, most_branches, f" for {counted(cell_types, 'cell type')}"),
        "batches": (1, samples, f" for {cells}"),
        "knockouts": (
            0,
            min(candidates, samples // 2),
            f" for {cells} and {counted(candidates, 'regulator')}",
        ),
        "depth": (1, MAX_DEPTH, ""),
        "dropout": (0, MAX_DROPOUT, ""),
    }
    for name, (least, most, reason) in limits.items():
        if not least <= (value := getattr(population, name)) <= most:
            raise UserError(
                f"`{name}` must lie between {least} and {most:,}{reason}, but is {value}."
            )
    return population
