"""The text of a BIF file. pgmpy reads the same, but takes seconds to import and to parse."""

import math
import re
from graphlib import CycleError, TopologicalSorter

import numpy as np

from grnbench.data.bayesian import BayesianNetwork
from grnbench.data.errors import examples
from grnbench.data.genes import in_name_order, positions, repeated_names
from grnbench.data.limits import check_size
from grnbench.numerics.arrays import Floats

ROUNDING = 0.0101
"""How far from 1 the probabilities of a row may add up."""
_QUOTED_OR_COMMENT = re.compile(r'"([^"]*)"|/\*.*?(?:\*/|\Z)|//[^\n]*', re.DOTALL)
_PROPERTY = re.compile(r"(?<=[{;])\s*property\b[^;{}]*;")
_VARIABLE = re.compile(r"(?<=\})\s*variable\b([^{}]+)\{[^{}]*\{([^{}]*)\}")
_PROBABILITY = re.compile(r"(?<=\})\s*probability\s*\(([^(){}]+)\)\s*\{([^{}]*)\}")
_ENTRY = re.compile(r"\s*(?:\(([^()]*)\)|(table|default))(.*)", re.DOTALL)


def parse_bif(text: str) -> BayesianNetwork:
    """A fault of the text is a `ValueError` that names it."""
    text = _QUOTED_OR_COMMENT.sub(lambda found: f" {found[1] or ''} ", text)
    text = "}" + _PROPERTY.sub("", text)
    declared = [(name.strip(), _items(own)) for name, own in _VARIABLE.findall(text)]
    if len(declared) < 2:
        raise ValueError("it defines fewer than two variables")
    if repeated := repeated_names(name for name, _ in declared):
        raise ValueError(f"it defines {examples(repeated)} more than once")
    states = dict(declared)
    # Published networks spell some variables in other capitals than where they define them.
    spellings = {name.lower(): name for name in states} | {name: name for name in states}

    parents: dict[str, list[str]] = {}
    tables: dict[str, Floats] = {}
    for head, body in _PROBABILITY.findall(text):
        written = [head.strip()] if head.strip() in states else _items(head.replace("|", ","))
        family = [spellings.get(name) or spellings.get(name.lower(), "") for name in written]
        if not (family and all(family)) or repeated_names(family) or family[0] in tables:
            raise ValueError(f"({head.strip()}) names a variable that is undefined or repeated")
        child, *given = family
        parents[child] = given
        tables[child] = _table(child, [states[name] for name in (*given, child)], body)

    if lacking := states.keys() - tables:
        raise ValueError(f"{examples(sorted(lacking))} has no probabilities")
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        raise ValueError(f"{examples(error.args[1][1:])} form a cycle") from error
    variables = in_name_order(states)
    return BayesianNetwork(
        variables,
        tuple(positions(parents[name], variables) for name in variables),
        tuple(tables[name] for name in variables),
        tuple(states[name] for name in variables),
    )


def _items(text: str) -> list[str]:
    """Separated by commas, or by spaces where there is no comma."""
    return list(filter(None, map(str.strip, text.split("," if "," in text else None))))


def _table(child: str, states: list[list[str]], body: str) -> Floats:
    """`states` are each parent's, and last the child's own."""
    shape = tuple(map(len, states))
    check_size(f"The table of {child!r}", values=math.prod(shape))
    places = [{state: at for at, state in enumerate(own)} for own in states]
    if shape != tuple(map(len, places)):
        raise ValueError(f"{child!r} or one of its parents has a state twice")
    table = np.full(shape, np.nan)
    for entry in filter(str.strip, body.split(";")):
        try:
            _enter(table, places[:-1], entry)
        except (ValueError, KeyError) as error:
            raise ValueError(f"“{entry.strip()[:60]}” does not fit {child!r}") from error
    if not ((table >= 0).all() and (abs(table.sum(axis=-1) - 1) <= ROUNDING).all()):
        raise ValueError(f"the probabilities of {child!r} are incomplete or do not add up to 1")
    return table


def _enter(table: Floats, places: list[dict[str, int]], entry: str) -> None:
    if not (found := _ENTRY.match(entry)):
        raise ValueError
    case, keyword, numbers = found.groups()
    values = np.array(numbers.replace(",", " ").split(), dtype=np.float64)
    if keyword == "table":  # here the child's state changes slowest
        table[...] = np.moveaxis(values.reshape(table.shape[-1], *table.shape[:-1]), 0, -1)
    elif keyword == "default":
        table[np.isnan(table[..., 0])] = values.reshape(table.shape[-1])
    else:
        given = [case.strip()] if len(places) == 1 else _items(case)
        row = tuple(own[state] for own, state in zip(places, given, strict=True))
        table[row] = values.reshape(table.shape[-1])
