"""Hill climbing by adding, deleting and reversing arcs, among candidates and with a tabu list."""

from typing import NamedTuple

import numpy as np

from grnbench.algorithms.structure.counting import NO_VARIABLE, ZERO
from grnbench.algorithms.structure.dag import Dag
from grnbench.algorithms.structure.scores import NO_GAIN, Scorer, parent_losses, score_families
from grnbench.numerics.arrays import Floats, Mask, Offsets
from grnbench.numerics.bits import Bits, add, empty_sets, has
from grnbench.numerics.kernels import inline, kernel, subroutine
from grnbench.numerics.parallel import blocks
from grnbench.numerics.progress import track

ADD, DELETE, REVERSE = range(3)


class Moves(NamedTuple):
    """What each move would gain. A move changes one or two families, so the rest stay valid."""

    offsets: Offsets
    candidates: Offsets
    """The allowed parents of each child, in compressed rows."""
    adding: Floats
    """For each candidate."""
    bounds: Floats
    """For each child, at least the gain of its best addition that closes no cycle."""
    losses: Floats
    opposite: Offsets
    """For each arc, laid out like `Dag.parents`: the place of its reverse among the candidates."""
    ancestors: Bits


def climb(scorer: Scorer, allowed: Mask, start: Dag, tabu: int, patience: int) -> Dag:
    """Take the best move until `patience` moves in a row have brought no better network.

    `allowed` has a row of possible parents for each child. A move may not lead to one of the
    latest `tabu` networks. Ties go to additions, and then by name.
    """
    count, dag, best, allowed = len(allowed), start.copy(), start.copy(), allowed.copy()
    allowed[start.arcs()[::-1]] = True
    offsets = np.concatenate([[0], np.cumsum(allowed.sum(axis=1))])
    moves = Moves(
        offsets,
        np.flatnonzero(allowed) % count,
        np.zeros(offsets[-1]),
        np.zeros(count),
        np.zeros(dag.parents.shape),
        np.zeros_like(dag.parents),
        empty_sets(count, count),
    )
    _trace_ancestors(dag, moves.ancestors, np.ones(count, dtype=bool))
    batches = blocks(count, 64)
    for batch in track(batches, "Scoring arcs" if offsets[-1] > 10**6 else None, len(batches)):
        _rescore(scorer, dag, moves, batch.start, batch.stop)
    _climb(scorer, dag, best, moves, np.zeros(tabu + 1, dtype=np.int64), patience)
    return best


@kernel
def _climb(
    scorer: Scorer, dag: Dag, best: Dag, moves: Moves, visited: Offsets, patience: int
) -> None:
    parents, degrees, ancestors = dag.parents, dag.degrees, moves.ancestors
    stale = np.zeros(len(degrees), np.bool_)
    signature, net_gain, idle, step = ZERO, 0.0, 0, 0
    while True:
        gain, kind, parent, child = _best_move(dag, moves, visited, signature)
        net_gain += gain
        idle = 0 if net_gain > NO_GAIN else idle + 1
        if gain == -np.inf or idle > patience:
            return
        step += 1
        signature = visited[step % len(visited)] = _after(signature, kind, parent, child)
        for turn in range(2 if kind == REVERSE else 1):
            if kind == ADD or turn:
                parents[child, degrees[child]] = parent
                degrees[child] += 1
            else:
                degrees[child] -= 1
                for place in range(degrees[child]):
                    if parents[child, place] == parent:
                        parents[child, place] = parents[child, degrees[child]]
                for other in range(len(degrees)):  # their additions may close a cycle no more
                    if has(ancestors, child, other):
                        moves.bounds[other] = np.inf
            for other in range(len(degrees)):
                stale[other] = other == child or has(ancestors, other, child)
            _trace_ancestors(dag, ancestors, stale)
            _rescore(scorer, dag, moves, child, child + 1)
            parent, child = child, parent
        if not idle:
            net_gain = 0.0
            for other in range(len(degrees)):
                best.degrees[other] = degrees[other]
                for place in range(degrees[other]):
                    best.parents[other, place] = parents[other, place]


@subroutine
def _best_move(
    dag: Dag, moves: Moves, visited: Offsets, signature: int
) -> tuple[float, int, int, int]:
    parents, degrees, ancestors = dag.parents, dag.degrees, moves.ancestors
    adding, candidates, bounds = moves.adding, moves.candidates, moves.bounds
    best, kind, tail, head = -np.inf, ADD, 0, 0
    for child in range(len(degrees) - 1, -1, -1):
        if bounds[child] <= best:
            continue
        bound = -np.inf
        for slot in range(moves.offsets[child], moves.offsets[child + 1]):
            gain, parent = adding[slot], candidates[slot]
            if gain > min(bound, best) and not has(ancestors, parent, child):
                bound = max(bound, gain)
                if gain > best and _is_new(visited, _after(signature, ADD, parent, child)):
                    best, tail, head = gain, parent, child
        bounds[child] = bound
    for child in range(len(degrees)):
        for place in range(degrees[child]):
            gain, parent = -moves.losses[child, place], parents[child, place]
            if gain > best and _is_new(visited, _after(signature, DELETE, parent, child)):
                best, kind, tail, head = gain, DELETE, parent, child
            slot = moves.opposite[child, place]
            if slot == NO_VARIABLE or gain + adding[slot] <= best:
                continue
            detour = False
            for other in range(degrees[child]):
                detour |= has(ancestors, parents[child, other], parent)
            if not detour and _is_new(visited, _after(signature, REVERSE, parent, child)):
                best, kind, tail, head = gain + adding[slot], REVERSE, parent, child
    return best, kind, tail, head


@kernel
def _rescore(scorer: Scorer, dag: Dag, moves: Moves, start: int, stop: int) -> None:
    """Recompute the gains of the moves that change these children's parents."""
    offsets, candidates = moves.offsets, moves.candidates
    for child in range(start, stop):
        degree, parents = dag.degrees[child], dag.parents[child]
        adding = moves.adding[offsets[child] : offsets[child + 1]]
        mine = candidates[offsets[child] : offsets[child + 1]]
        current = parent_losses(scorer, child, parents[:degree], moves.losses[child])
        for place in range(dag.required[child]):
            moves.losses[child, place] = np.inf
        if degree < len(parents):
            score_families(scorer, child, parents[:degree], mine, adding)
        for slot in range(len(mine)):
            adding[slot] = adding[slot] - current if degree < len(parents) else -np.inf
        for place in range(degree):
            parent = parents[place]
            moves.opposite[child, place] = _slot(offsets, candidates, child, parent)
            moves.adding[_slot(offsets, candidates, parent, child)] = -np.inf
        moves.bounds[child] = np.inf


@kernel
def _trace_ancestors(dag: Dag, ancestors: Bits, stale: Mask) -> None:
    """Recompute the stale variables' ancestors, parents first."""
    waiting = np.empty(len(stale), np.int64)
    for start in range(len(stale)):
        waiting[0], depth = start, np.int64(stale[start])
        while depth:
            child = waiting[depth - 1]
            for place in range(dag.degrees[child]):
                if stale[dag.parents[child, place]]:
                    waiting[depth] = dag.parents[child, place]
                    depth += 1
                    break
            else:
                for word in range(ancestors.shape[1]):
                    ancestors[child, word] = 0
                for place in range(dag.degrees[child]):
                    parent = dag.parents[child, place]
                    for word in range(ancestors.shape[1]):
                        ancestors[child, word] |= ancestors[parent, word]
                    add(ancestors, child, parent)
                stale[child] = False
                depth -= 1


@subroutine
def _slot(offsets: Offsets, candidates: Offsets, parent: int, child: int) -> int:
    for slot in range(offsets[child], offsets[child + 1]):
        if candidates[slot] == parent:
            return slot
    return NO_VARIABLE


@inline
def _after(signature: int, kind: int, parent: int, child: int) -> int:
    """A network's signature is the XOR of its arcs' keys."""
    return signature ^ arc_key(parent, child) ^ (arc_key(child, parent) if kind == REVERSE else 0)


@kernel
def arc_key(parent: int, child: int) -> int:
    """Sixty-four scrambled bits for an arc."""
    key = ((parent << 32) + child + 1) * 0x2545F4914F6CDD1D
    key = (key ^ (key >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    return key ^ (key >> 32 & 0xFFFFFFFF)


@subroutine
def _is_new(visited: Offsets, signature: int) -> bool:
    seen = False
    for known in visited:
        seen |= known == signature
    return not seen
