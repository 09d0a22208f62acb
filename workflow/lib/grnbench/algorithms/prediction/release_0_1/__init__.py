"""Applies a `stacked` that version 0.1.0 saved.

Such a file holds weights and no features, so these modules must keep computing the same numbers.
"""

from grnbench.algorithms.prediction.release_0_1.stacked import Stacked

__all__ = ["Stacked"]
