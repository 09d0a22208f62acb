"""The array types that cross module borders. One dtype each, so that a kernel compiles once."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int32]
Offsets: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
Labels: TypeAlias = NDArray[np.int8]
Vectors: TypeAlias = NDArray[np.float32]
"""Single precision, as in an embedding with its row per gene."""


class Pairs(NamedTuple):
    """Ordered gene pairs, as positions in a tuple of genes."""

    sources: Indices
    targets: Indices


def dense(matrix: Any) -> Floats:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
