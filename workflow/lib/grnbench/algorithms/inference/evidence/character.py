"""What kind of data it is, told from the values alone, and so what each evidence is worth."""

from dataclasses import dataclass

from grnbench.algorithms.inference.evidence.background import Background

HALF_ZEROS = 0.04
"""In bulk data the median gene is never zero, and in single cells a tenth of the time or more."""
HALF_NEGATIVE = 0.2
"""Activation and repression alone leave about half of the strongest links negative."""
HALF_HIDDEN = 0.013
HALF_GENES = 50
"""A few genes form no modules."""
HALF_REGULATORS = 100
"""A trajectory has few turns, and so cannot tell many regulators apart."""
MAX_SELECTION, SELECTION_IN_CELLS = 0.9, 0.3
PSEUDOTIME = 4.0
NEGATIVE_DISCOUNT = 0.25


def rising(value: float, half: float) -> float:
    """A smooth switch from 0 to 1, which passes one half at `half`."""
    return value**4 / (value**4 + half**4)


@dataclass(frozen=True)
class Character:
    genes: int
    regulators: int
    cells: float
    """From 0 for bulk data to 1 for single cells."""
    negative_share: float
    background: Background

    @property
    def modular(self) -> float:
        """How far the genes move in modules, whose members rise and fall together."""
        return (1 - rising(self.negative_share, HALF_NEGATIVE)) * rising(self.genes, HALF_GENES)

    @property
    def noisy_modules(self) -> float:
        """The same in single cells, where a pair's own correlation is mostly noise."""
        return self.modular * self.cells

    @property
    def selection(self) -> float:
        """Selection takes the proxies of hidden factors for hubs, and needs clear correlations."""
        most = MAX_SELECTION + (SELECTION_IN_CELLS - MAX_SELECTION) * self.cells
        return most * (1 - rising(self.background.hidden, HALF_HIDDEN)) * (1 - self.noisy_modules)

    @property
    def pseudotime(self) -> float:
        few_regulators = 1 / (1 + (self.regulators / HALF_REGULATORS) ** 2)
        return PSEUDOTIME * few_regulators * (1 - self.noisy_modules)

    @property
    def repression(self) -> float:
        """What a negative edge is worth beside a positive one."""
        return 1 - NEGATIVE_DISCOUNT * self.modular
