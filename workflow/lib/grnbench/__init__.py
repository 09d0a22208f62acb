"""Benchmarks of methods that reconstruct gene regulatory networks.

Each command is a function here. They load on first use; `__init__.pyi` shows them to type checkers.
"""

from importlib import import_module

__version__ = "0.2.0"

_HOMES = {
    "check": "api.check",
    "simulate": "api.simulate",
    "infer": "api.infer",
    "reduce": "api.reduce",
    "embed": "api.embed",
    "predict": "api.predict",
    "learn": "api.learn",
    "export": "api.export",
    "score": "api.score",
    "methods": "api.methods",
    "datasets": "api.datasets",
    "init": "api.workflow",
    "run": "api.workflow",
    "UserError": "data.errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
