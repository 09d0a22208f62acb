"""SERGIO's technical noise, with the settings of its demonstration.

Usage: python sergio_counts.py LEVELS.npy, which has cells in rows and is replaced by the counts.
"""

import sys

import numpy as np
from SERGIO.Noise._noise import splatModel

np.random.seed(1)  # noqa: NPY002, as the package draws from this generator
model = splatModel()
levels = model.outlier_effect(np.load(sys.argv[1]).T, 0.01, 0.8, 1)
levels = model.lib_size_effect(levels, 4.6, 0.4)
np.save(
    sys.argv[1], model.convert_to_UMIcounts(levels * model.dropout_indicator(levels, 6.5, 82)).T
)
