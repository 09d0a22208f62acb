"""Fit a table to paper: wrap its text, and cut it into parts that each repeat the row names.

Widths are in ems of Computer Modern, rounded up.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from grnbench.report.formats import Column

GAP = 0.8  # between two columns
WRAP = 12.0  # the widest that a column of text insists on
NARROWEST = 4.0
BOLD = 1.16
_WIDTHS = {
    sign: width
    for signs, width in {
        "il.,:;'![]": 0.28,
        "fj -": 0.34,
        "rst()I": 0.4,
        "0123456789acegoz/*_†‡“”": 0.5,
        "bdhknpquvxyS": 0.56,
        "ABCDEFGHJKLNOPQRTUVXYZw+=<>±−": 0.79,
        "m%#&": 0.84,
    }.items()
    for sign in signs
}


@lru_cache(maxsize=4096)
def ems(text: str) -> float:
    return sum(_WIDTHS.get(sign, 1.2) for sign in text)


def words(text: str) -> list[str]:
    """The pieces between which a line may break. They join to the text."""
    return re.split(r"(?<=[ -])", text)


def parts(shown: Sequence[Column], room: float) -> list[dict[int, float]]:
    """For each part, the width of each of its columns by their place in the table."""
    full = [max(ems(column.heading), _widest_cell(column)) for column in shown]
    least = list(map(_least_width, shown))
    names = [place for place, column in enumerate(shown) if column.names_rows]
    cap = WRAP
    while cap > NARROWEST and sum(min(least[place], cap) + GAP for place in names) > 0.6 * room:
        cap -= 0.5
    for place in names:
        least[place] = min(least[place], cap)

    groups = [list(names)]
    for place in (place for place in range(len(shown)) if place not in names):
        if groups[-1] != names and sum(least[each] + GAP for each in [*groups[-1], place]) > room:
            groups.append(list(names))
        groups[-1].append(place)
    return [_widened(sorted(group), least, full, room) for group in groups]


def _widest_cell(column: Column) -> float:
    return max((ems(cell.text) * (BOLD if cell.bold else 1) for cell in column.cells), default=0)


def _least_width(column: Column) -> float:
    """Numbers never wrap, and a heading only between its words, unless those are very long."""
    heading = min(max(map(ems, words(column.heading))), WRAP / 2)
    cells = _widest_cell(column)
    wrap = WRAP if column.prose or column.names_rows else 0.6 * WRAP
    return max(heading, cells if column.numeric else min(cells, wrap))


def _widened(
    places: list[int], least: list[float], full: list[float], room: float
) -> dict[int, float]:
    """Share out the room that is left, first to the columns that lack little."""
    widths = {place: least[place] for place in places}
    spare = max(0, room - sum(width + GAP for width in widths.values()))
    for served, place in enumerate(sorted(places, key=lambda place: full[place] - least[place])):
        widths[place] = min(full[place], least[place] + spare / (len(places) - served))
        spare -= widths[place] - least[place]
    return widths
