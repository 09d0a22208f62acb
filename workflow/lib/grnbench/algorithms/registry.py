"""Every method by kind and name. The workflow, the command line and the docs all read this."""

import difflib
import inspect
import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from grnbench.data.errors import UserError
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.numerics.arrays import Floats, Pairs, Vectors
from grnbench.numerics.seeds import DEFAULT_SEED

Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])


class Classifier(Protocol):
    """A fitted classifier. `vectors` may have rows for new genes after those it was fitted on."""

    def predict(self, vectors: Vectors, pairs: Pairs) -> Floats:
        """The probability that each pair is an edge. Above one half, an edge is predicted."""


class Predictor(Protocol):
    """A fitted predictor. `expression` has the samples it was fitted on, and may add genes."""

    def predict(self, expression: Expression, pairs: Pairs, *, threads: int = 1) -> Floats:
        """The probability that each pair, as positions in `expression.genes`, is an edge."""


class Shape(NamedTuple):
    """The size of an expression data set."""

    genes: int
    regulators: int
    samples: int


class Work(NamedTuple):
    """What a method needs on one core of a current server, rounded up."""

    seconds: float
    memory_bytes: float


@dataclass(frozen=True)
class Method(Generic[Result]):
    """A function with its name and credit. Its keyword-only parameters are its options."""

    name: str
    function: Callable[..., Result]
    citation: str = ""
    traits: frozenset[str] = frozenset()
    """What a runner must know of it; each registry lists the traits of its kind."""
    options: Mapping[str, Any] = field(default_factory=dict)
    cost: Callable[..., Work] | None = None
    """`(shape, **options) -> Work`, for a method that costs more than the default of its kind."""

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.function).parameters

    def work(self, shape: Shape) -> Work | None:
        """Its own estimate with these options, if it has one."""
        defaults = {
            name: parameter.default
            for name, parameter in self.parameters.items()
            if parameter.kind is parameter.KEYWORD_ONLY and name not in ("seed", "threads")
        }
        return self.cost(shape, **defaults | dict(self.options)) if self.cost else None

    def __call__(self, *inputs: Any, seed: int = DEFAULT_SEED, threads: int = 1) -> Result:
        """Run it, passing the seed and the thread count if it takes them."""
        offered = {"seed": seed, "threads": threads}
        taken = {name: value for name, value in offered.items() if name in self.parameters}
        return self.function(*inputs, **self.options, **taken)


class Registry(Generic[Result]):
    """The methods of one kind, found by importing the modules of its package when first asked."""

    def __init__(self, kind: str, package: str) -> None:
        self.kind = kind
        self._package = f"grnbench.algorithms.{package}"
        self._methods: dict[str, Method[Result]] = {}

    def register(
        self,
        name: str,
        *,
        citation: str = "",
        traits: tuple[str, ...] = (),
        cost: Callable[..., Work] | None = None,
        **options: Any,
    ) -> Callable[[Function], Function]:
        """Decorate a method. Options given here make a named variant of the function."""

        def add(function: Function) -> Function:
            self._methods[name] = Method(name, function, citation, frozenset(traits), options, cost)
            return function

        return add

    def __getitem__(self, name: str) -> Method[Result]:
        if name not in self._methods:
            for module in sorted(self._modules(), key=lambda module: _search_order(module, name)):
                import_module(module)
                if name in self._methods:
                    break
        if name not in self._methods:
            close = difflib.get_close_matches(name, self._methods, n=1)
            hint = f"Did you mean {close[0]!r}? " if close else ""
            known = ", ".join(sorted(self._methods))
            raise UserError(f"There is no {self.kind} {name!r}. {hint}Choose from: {known}.")
        return self._methods[name]

    def __iter__(self) -> Iterator[Method[Result]]:
        for module in self._modules():
            import_module(module)
        return (self._methods[name] for name in sorted(self._methods))

    def _modules(self) -> Iterator[str]:
        for module in pkgutil.iter_modules(import_module(self._package).__path__):
            yield f"{self._package}.{module.name}"


def _search_order(module: str, name: str) -> tuple[bool, bool]:
    """First the module that registers the name, then those that compute the names they register.

    Reading a module takes far less time than importing it, and most jobs need one method.
    """
    spec = find_spec(module)
    source = Path(spec.origin).read_text(encoding="utf-8") if spec and spec.origin else ""
    registered = re.findall(r'register\(\s*("[^"]*"|\w)', source)
    return f'"{name}"' not in registered, all(each[0] == '"' for each in registered)


INFERENCE: Registry[Network] = Registry("inference method", "inference")
"""`(expression) -> Network`, from every regulator to every other gene.

Trait `weights`: the scores fill [0, 1], so a threshold is a weight and not a share of the edges.
"""

REDUCERS: Registry[Network] = Registry("reducer", "reduction")
"""`(network) -> Network`, given a thresholded network, with scores left in their units.

Traits: `undirected`, it treats a pair's two edges as one and lists both; `before-threshold`, it is
given the whole network, and the threshold follows.
"""

EMBEDDINGS: Registry[Vectors] = Registry("embedding", "embedding")
"""`(network) -> Vectors`, finite, with a row for every gene."""

CLASSIFIERS: Registry[Classifier] = Registry("classifier", "classification")
"""`(vectors, training: Reference) -> Classifier`."""

PREDICTORS: Registry[Predictor] = Registry("predictor", "prediction")
"""`(expression, training: Reference) -> Predictor`, with the same genes in both.

Trait `control`: it shows what can be scored without learning any biology.
"""

LEARNERS: Registry[Network] = Registry("structure learner", "structure")
"""`(table: DiscreteTable) -> Network`, acyclic, with scores in (0, 1].

Trait `knowledge`: it heeds the table's forbidden and required arcs and its interventions, and uses
names only to break ties.
"""
