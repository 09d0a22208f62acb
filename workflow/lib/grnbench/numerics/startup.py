"""Settings for a short-lived process that grnbench owns: a command or a workflow job."""

import atexit
import gc

THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def tune_gc() -> None:
    """Collect less often: importing the scientific libraries makes many objects, little garbage."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
