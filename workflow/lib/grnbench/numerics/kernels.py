"""Compilation of the hot loops, with a disk cache that is safe to share.

The cache uses numba's private classes, here alone, so pyproject.toml bounds numba's version.
"""

import hashlib
import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from llvmlite import binding
from numba.core import entrypoints
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from grnbench.numerics.sources import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use. A kernel releases the interpreter lock, so threads run it at once."""
    return _cached(function)


def subroutine(function: Function) -> Function:
    """A kernel that only kernels call, and that allocates nothing. It compiles sooner."""
    return _cached(function, no_cpython_wrapper=True, _nrt=False)


def _cached(function: Function, **options: bool) -> Function:
    compiler = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
    dispatcher = compiler(function)
    folder = _cache_folder(Path(inspect.getfile(function)))
    if os.access(folder, os.W_OK) and not numba.config.DISABLE_JIT:
        default, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        dispatcher._cache = _QuickCache(function)
        numba.config.CACHE_DIR = default
    return dispatcher


def inline(function: Function) -> Function:
    """A small helper that is compiled into the kernels that call it."""
    return numba.njit(inline="always", error_model="numpy")(function)


def start_runtime() -> None:
    """Do now what a process of ours does before its first kernel."""
    # Numba times every call of LLVM, and loading a kernel makes hundreds of them.
    binding.ffi.lib._lock._cblist.clear()
    entrypoints.init_all()
    rtsys.initialize(cpu_target.target_context)


class _QuickCache(FunctionCache):
    """Loads machine code with numba's runtime alone. Its compiler takes 0.4 s more to start."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        return self._load_overload(signature, context)


@cache
def _cache_folder(file: Path) -> Path:
    """A folder for each processor and each version of the file and its imports.

    Numba alone misses edits to a kernel's callees in other files, and hosts with different
    processors can overwrite each other's machine code when they share one folder.
    """
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("grnbench"))
    processor = binding.get_host_cpu_name() + binding.get_host_cpu_features().flatten()
    host = hashlib.sha256(f"{processor} {numba.__version__}".encode()).hexdigest()[:16]
    folder = root / host / f"{file.stem}-{source_digest(file)}"
    with suppress(OSError):  # without a cache, each process compiles for itself
        folder.mkdir(parents=True, exist_ok=True)
    return folder
