"""The recommended methods and other choices, in a module light enough for the help texts."""

from typing import Literal, TypeAlias

from grnbench.algorithms.structure.default import DEFAULT_LEARNER

DEFAULT_METHODS = {
    "inference": "blend",
    "embedding": "node2vec",
    "predictor": "stacked",
    "learner": DEFAULT_LEARNER,
}
DEFAULT_ROUNDS = 5
DEFAULT_RESAMPLES = 100
ExportFormat: TypeAlias = Literal[
    "edges", "decoupler", "decoupler-unsigned", "pyscenic", "regulators"
]
