"""Bayesian networks in the interchange format, BIF, as pgmpy and bnlearn use it."""

import gzip
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path

from grnbench.data.bayesian import BayesianNetwork
from grnbench.data.errors import UserError, examples, remarks
from grnbench.data.genes import repeated_names
from grnbench.io.atomic import atomic_write
from grnbench.io.bif_syntax import parse_bif
from grnbench.io.files import ending, is_gzipped, reading

_SYNTAX = r'[,;(){}|"]|/(?=[/*])'
_UNFIT_IN_STATE = re.compile(rf"{_SYNTAX}|[^\S ]")
# pgmpy takes a word such as "defaulted" for its keyword and a number.
_UNFIT_IN_NAME = re.compile(rf"{_SYNTAX}|\s|((?<=table)|(?<=default))(?=[-+.\deE])")


def is_bif(path: Path) -> bool:
    return ending(path) == ".bif"


def read_bif(path: Path | str) -> BayesianNetwork:
    """Read a BIF file, which may be gzipped."""
    opener = gzip.open if is_gzipped(path) else open
    with reading(path), opener(path, "rt", encoding="utf-8-sig") as file:
        text = file.read()
    try:
        return parse_bif(text)
    except ValueError as error:
        raise UserError(f"Cannot read {path} as a BIF network: {error}.") from error


def write_bif(network: BayesianNetwork, path: Path) -> None:
    """BIF cannot quote, so an underscore stands for its own syntax in a name, with a remark."""
    changed: dict[str, str] = {}

    def spelt(names: Sequence[str], unfit: re.Pattern[str], key: Callable[[str], str]) -> list[str]:
        fitting = [unfit.sub("_", name) for name in names]
        if repeated := repeated_names(map(key, fitting)):
            alike = (old for old, new in zip(names, fitting, strict=True) if key(new) in repeated)
            raise UserError(
                f"Cannot write {path}: BIF cannot tell {examples(alike)} apart. Rename them."
            )
        changed.update((old, new) for old, new in zip(names, fitting, strict=True) if old != new)
        return fitting

    variables = spelt(network.variables, _UNFIT_IN_NAME, str.lower)
    # In a list without a comma, spaces separate the states.
    states = [spelt(s, _UNFIT_IN_STATE if s[1:] else _UNFIT_IN_NAME, str) for s in network.states]
    content = "".join(_lines(network, variables, states)).encode()
    with atomic_write(path) as scratch:
        scratch.write_bytes(gzip.compress(content, mtime=0) if is_gzipped(path) else content)
    if changed:
        remarks.warning(
            f"{path}: BIF cannot hold the names {examples(changed)}, so they are written as "
            f"{examples(changed.values())}."
        )


def _lines(
    network: BayesianNetwork, variables: list[str], states: list[list[str]]
) -> Iterator[str]:
    yield "network learned {\n}\n"
    for name, own in zip(variables, states, strict=True):
        yield f"variable {name} {{\n  type discrete [ {len(own)} ] {{ {', '.join(own)} }};\n}}\n"
    for name, parents, table in zip(variables, network.parents, network.probabilities, strict=True):
        given = ", ".join(variables[parent] for parent in parents)
        yield f"probability ( {name}{given and ' | '}{given} ) {{\n"
        rows = table.reshape(-1, table.shape[-1]).tolist()
        for case, row in zip(product(*(states[parent] for parent in parents)), rows, strict=True):
            label = f"({', '.join(case)})" if case else "table"
            yield f"  {label} {', '.join(map(str, row))};\n"
        yield "}\n"
