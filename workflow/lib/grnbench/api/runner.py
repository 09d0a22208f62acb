"""A method with the settings of one call, all checked before any input is read."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeAlias, TypeVar

from grnbench.algorithms.plugins.spec import resolve
from grnbench.algorithms.preprocessing.prepare import check_normalise, prepare
from grnbench.algorithms.registry import Registry
from grnbench.data.errors import UserError
from grnbench.data.expression import Expression
from grnbench.io.reader import Reader
from grnbench.numerics.parallel import available_threads

Result = TypeVar("Result")
MethodName: TypeAlias = str | Callable[..., Any]
Options: TypeAlias = Mapping[str, Any] | None

MAX_SEED = 2**31 - 1


def check_count(name: str, count: int | None) -> None:
    if count is not None and count < 1:
        raise UserError(f"`{name}` must be at least 1, not {count}.")


class Runner(Generic[Result]):
    def __init__(
        self,
        registry: Registry[Result],
        method: MethodName,
        options: Options,
        seed: int,
        threads: int | None,
        reading: Mapping[str, Any],
    ) -> None:
        if not 0 <= seed <= MAX_SEED:
            raise UserError(f"`seed` must lie between 0 and {MAX_SEED}, not {seed}.")
        check_count("threads", threads)
        self.threads = threads or available_threads()
        self.reader = Reader(self.threads, **reading)
        check_normalise(reading.get("normalise"))
        self.method = resolve(registry, method, options, {"negative": reading.get("negative")})
        self.seed = seed

    def prepared(self, expression: Expression) -> Expression:
        return prepare(expression, self.reader.options.get("normalise"), self.reader)

    def __call__(self, *inputs: Any) -> Result:
        return self.method(*inputs, seed=self.seed, threads=self.threads)
