"""Where the study's samples come from: a Bayesian network, a kinetic model or a user's table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from grnbench.algorithms.structure.discretise import LEVELS, expression_table, to_table
from grnbench.data.errors import UserError, examples
from grnbench.data.genes import Genes
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.io.bif import read_bif
from grnbench.io.names import match_genes
from grnbench.io.networks import read_reference
from grnbench.io.observations import read_observations
from grnbench.io.reader import Reader
from grnbench.io.sbml import read_sbml
from grnbench.simulation.bayesian import example_file
from grnbench.simulation.gnw import DREAM_NOISE, simulate_model


@dataclass(frozen=True)
class Source:
    kind: str
    file: Path
    truth: Network
    usual_size: int
    draw: Callable[[int, int], DiscreteTable]
    """Takes the number of samples and a seed."""

    @property
    def variables(self) -> Genes:
        return self.truth.genes


def open_source(settings: Mapping[str, Any], levels: int = LEVELS) -> Source:
    """Read the files of one entry under `structure.networks`."""
    if settings["table"]:
        source = _table(Path(settings["table"]), settings, levels)
    elif settings["sbml"]:
        source = _kinetic(Path(settings["sbml"]), levels)
    else:
        file = Path(settings["bif"] or example_file(settings["example"]))
        network = read_bif(file)
        source = Source("bayesian", file, network.truth, 0, network.sample)
    if settings["trace"] not in (None, *source.variables):
        raise UserError(
            f"`trace` names {settings['trace']!r}, but the variables of {source.file} are "
            f"{examples(source.variables)}."
        )
    return source


def _kinetic(file: Path, levels: int) -> Source:
    model = read_sbml(file)

    def draw(count: int, seed: int) -> DiscreteTable:
        simulated = simulate_model(model, samples=count, noise=DREAM_NOISE, seed=seed)
        return expression_table(simulated.expression, levels)

    return Source("kinetic", file, model.network.thresholded(), len(model.genes), draw)


def _table(file: Path, settings: Mapping[str, Any], levels: int) -> Source:
    reference = Path(settings["reference"])
    with Reader(missing=settings["missing"], columns=settings["columns"]) as reader:
        whole = to_table(read_observations(file, reader), levels=levels)
        listed = read_reference(reference, reader, whole.variables)
        truth = match_genes(listed, whole.variables, str(reference), reader).thresholded()
    if max(settings["samples"] or [0]) > whole.sample_count:
        raise UserError(f"{file} has {whole.sample_count:,} rows, fewer than `samples` asks for.")
    codes = whole.codes[:, np.lexsort(whole.codes)]  # so that the file's order decides no draw

    def draw(count: int, seed: int) -> DiscreteTable:
        rows = np.random.default_rng(seed).permutation(whole.sample_count)[:count]
        return DiscreteTable.from_columns(whole.variables, codes[:, rows])

    return Source("table", file, truth, whole.sample_count, draw)
