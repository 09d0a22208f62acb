"""The best parents for a variable among those it is allowed, with every score cached.

A set of parents is a bit mask over its child's candidates.
"""

from typing import NamedTuple

import numpy as np

from grnbench.algorithms.structure.counting import NO_VARIABLE, ZERO
from grnbench.algorithms.structure.dag import MAX_PARENTS
from grnbench.algorithms.structure.scores import NO_GAIN, Scorer, score_families
from grnbench.algorithms.structure.search import arc_key
from grnbench.numerics.arrays import Floats, Offsets
from grnbench.numerics.bits import lowest_bit
from grnbench.numerics.kernels import inline, kernel, subroutine


class Families(NamedTuple):
    """The candidate parents, and the families that were scored. Each thread needs its own."""

    candidates: Offsets
    """A row per child, padded with `NO_VARIABLE`."""
    keys: Offsets
    """The key of each candidate's arc. A family's key is the XOR of its arcs' keys."""
    required: Offsets
    """The parents that each child must keep."""
    cache: Floats
    """Rows of a key and a score. The row's number holds the bits that a float has no room for."""
    work: Offsets
    fresh: Floats


def empty_cache(count: int) -> Floats:
    return np.zeros((1 << min(count.bit_length() + 12, 24), 2))


def families_for(candidates: Offsets, required: Offsets, cache: Floats) -> Families:
    """`required` counts each child's first candidates that it must keep."""
    keys = [[arc_key(one, child) for one in row] for child, row in enumerate(candidates.tolist())]
    work = np.zeros((3, MAX_PARENTS), dtype=np.int64)
    return Families(
        candidates, np.array(keys), (1 << required) - 1, cache, work, np.zeros(MAX_PARENTS)
    )


@inline
def toggle(
    scorer: Scorer,
    families: Families,
    child: int,
    chosen: int,
    score: float,
    allowed: int,
    bit: int,
) -> tuple[int, float]:
    """The child's parents after one candidate has become allowed, or a parent forbidden."""
    if bit & allowed:
        best, best_score = chosen, score + NO_GAIN
        rest, out = chosen & ~families.required[child], ZERO
        while True:  # try it as one more parent, and in the place of each
            tried, tried_score = _extend(scorer, families, child, chosen ^ out, bit)
            if tried_score > best_score:
                best, best_score = tried, tried_score
            if not rest:
                break
            out = rest & -rest
            rest ^= out
        if best == chosen:
            return chosen, score
        chosen = best
    return refit(scorer, families, child, chosen & allowed, allowed)


@kernel
def refit(
    scorer: Scorer, families: Families, child: int, chosen: int, allowed: int
) -> tuple[int, float]:
    """Add or drop the best parent until neither gains."""
    _, score = _extend(scorer, families, child, chosen, ZERO)
    while True:
        best, best_score = _extend(scorer, families, child, chosen, allowed & ~chosen)
        rest = chosen & ~families.required[child]
        while rest:
            out = rest & -rest
            rest ^= out
            tried, tried_score = _extend(scorer, families, child, chosen ^ out, ZERO)
            if tried_score > best_score:
                best, best_score = tried, tried_score
        if best_score <= score + NO_GAIN:
            return chosen, score
        chosen, score = best, best_score


@subroutine
def _extend(
    scorer: Scorer, families: Families, child: int, chosen: int, among: int
) -> tuple[int, float]:
    """The best family of the chosen parents and one of `among`, or the chosen alone if it is 0."""
    candidates, keys, _, cache, work, fresh = families
    key, degree, rest = arc_key(child, child), 0, chosen
    while rest:
        column = lowest_bit(rest)
        rest &= rest - 1
        key ^= keys[child, column]
        work[0, degree] = candidates[child, column]
        degree += 1
    best, best_score, unknown, rest = ZERO, -np.inf, 0, among
    while True:
        bit = rest & -rest
        rest ^= bit
        whole = key ^ keys[child, lowest_bit(bit)] if bit else key
        slot = whole & (len(cache) - 1)
        if cache[slot, 0] != np.float64(whole):
            work[1, unknown], work[2, unknown] = (
                candidates[child, lowest_bit(bit)] if bit else NO_VARIABLE,
                bit,
            )
            unknown += 1
        elif cache[slot, 1] > best_score:
            best, best_score = bit, cache[slot, 1]
        if not rest:
            break
    if unknown:
        score_families(scorer, child, work[0, :degree], work[1, :unknown], fresh)
    for at in range(unknown):
        bit = work[2, at]
        whole = key ^ keys[child, lowest_bit(bit)] if bit else key
        slot = whole & (len(cache) - 1)
        cache[slot, 0], cache[slot, 1] = np.float64(whole), fresh[at]
        if fresh[at] > best_score or (fresh[at] == best_score and bit < best):
            best, best_score = bit, fresh[at]
    return chosen | best, best_score
