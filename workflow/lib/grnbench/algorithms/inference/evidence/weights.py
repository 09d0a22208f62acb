"""What each kind of evidence is worth, from what kind of data it is. The values alone tell that."""

from typing import NamedTuple

import numpy as np

from grnbench.numerics.arrays import Floats, Mask, Offsets


class Constants(NamedTuple):
    """Each `half_` is where a switch passes one half."""

    half_negative: float = 0.2
    """Activation and repression alone leave about half of the strongest links negative."""
    half_genes: float = 50
    """A few genes form no modules."""
    half_hidden: float = 0.013
    """Selection takes the proxies of hidden factors for hubs."""
    half_regulators: float = 100
    """A trajectory has few turns, and so cannot tell many regulators apart."""
    selection: float = 0.9
    selection_in_cells: float = 0.3
    """Selection needs clear correlations."""
    pseudotime: float = 2.0
    responses: float = 0.6
    lags: float = 0.3
    negative_discount: float = 0.25
    regulator_discount: float = 0.15
    """On an edge between two regulators, which could as well run the other way."""
    steady_bonus: float = 0.3
    """A gene that often comes near 0 is more likely a target that is being switched off."""
    half_detections: float = 10
    """A gene detected in few cells shares some with another by chance."""


class Ends(NamedTuple):
    """What is known of the two genes of each edge, in arrays that broadcast."""

    source_steadiness: Floats
    source_detections: Offsets
    target_detections: Offsets
    target_is_regulator: Mask


def rising(value: float, half: float) -> float:
    """A smooth switch from 0 to 1."""
    return value**4 / (value**4 + half**4)


class Weights(NamedTuple):
    genes: int
    regulators: int
    samples: int
    cells: float
    """From 0 for bulk data to 1 for single cells."""
    negative_share: float
    hidden: float
    steps_per_start: float
    """In time series: the samples that follow another, for each that does not."""
    constants: Constants = Constants()

    def of_levels(self) -> dict[str, float]:
        """They add up to 1."""
        third = (1 - self._noisy_modules - self._selection) / 3
        return {
            "selection": self._selection,
            "shrinkage": third,
            "overlap by target": third,
            "overlap cosine by target": third,
            "overlap": self._noisy_modules / 2,
            "overlap cosine": self._noisy_modules / 2,
        }

    def of_samples(self) -> dict[str, float]:
        few_regulators = 1 / (1 + (self.regulators / self.constants.half_regulators) ** 2)
        return {
            # In cells the levels say less, and a knock-out has many replicates.
            "perturbations": self.constants.responses * (1 + self.cells),
            # Samples that follow another say little that is new about levels.
            "time_lags": self.constants.lags * self.steps_per_start,
            "pseudotime": self.constants.pseudotime * few_regulators * (1 - self._noisy_modules),
        }

    def priors(self, is_negative: Mask, ends: Ends) -> Floats:
        """A factor for each edge."""
        constants = self.constants

        def reliability(detections: Offsets) -> Floats:
            half = constants.half_detections
            return detections / (detections + half) * (1 + half / self.samples)

        steady = 1 + constants.steady_bonus * self._selection * ends.source_steadiness
        two_way = constants.regulator_discount * (1 - self._noisy_modules)
        by_source = reliability(ends.source_detections) * steady
        by_target = reliability(ends.target_detections) * (1 - two_way * ends.target_is_regulator)
        by_sign = 1 - constants.negative_discount * self._modular * is_negative
        return np.asarray(by_source * by_target * by_sign)

    @property
    def _modular(self) -> float:
        """How far the genes move in modules, whose members rise and fall together."""
        mostly_positive = 1 - rising(self.negative_share, self.constants.half_negative)
        return mostly_positive * rising(self.genes, self.constants.half_genes)

    @property
    def _noisy_modules(self) -> float:
        """The same in single cells, where a pair's own correlation is mostly noise."""
        return self._modular * self.cells

    @property
    def _selection(self) -> float:
        in_bulk, in_cells = self.constants.selection, self.constants.selection_in_cells
        most = in_bulk + (in_cells - in_bulk) * self.cells
        nothing_hidden = 1 - rising(self.hidden, self.constants.half_hidden)
        return most * nothing_hidden * (1 - self._noisy_modules)
