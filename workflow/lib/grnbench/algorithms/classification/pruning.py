"""C4.5's error-based pruning with subtree raising (Quinlan 1993), at confidence 0.25."""

import math
from typing import NamedTuple

import numpy as np

from grnbench.algorithms.classification.examples import PAIRS, SHIFT, Examples, Tallies, tally_row
from grnbench.numerics.arrays import Offsets
from grnbench.numerics.bits import ONE, Bits, lowest_bit, pack
from grnbench.numerics.kernels import kernel, subroutine

LEAF = -1
CONFIDENCE = 0.25
Z = 0.6744897501960817
"""The normal quantile at 1 − CONFIDENCE."""
SLACK = 0.1 + 1e-6
"""A simpler tree may be worse by a tenth of an error, and by rounding."""


class Tree(NamedTuple):
    """An entry per node; the root is node 0."""

    tests: Offsets
    children: Offsets
    """The child whose pairs pass the test, then the other."""
    tallies: Tallies


def collapse(tree: Tree) -> None:
    """Make a leaf of each subtree that saves no training error. Children follow their parents."""
    positives, pairs = tree.tallies >> SHIFT, tree.tallies & PAIRS
    errors = np.minimum(positives, pairs - positives).tolist()
    children = tree.children.tolist()
    for node in np.flatnonzero(tree.tests != LEAF)[::-1].tolist():
        below = errors[children[node][0]] + errors[children[node][1]]
        if below < errors[node]:
            errors[node] = below
        else:
            tree.tests[node] = LEAF


def prune(tree: Tree, examples: Examples, ends: Offsets, passing: Bits) -> None:
    """Prune in place. Test `t` passes the genes `passing[t]` at end `ends[t]`, 0 for sources."""
    rows, words = examples.negatives.shape
    boxes = np.empty((len(tree.tests), 2, words), np.uint64)
    boxes[0] = pack(np.arange(64 * words) < [[rows], [64 * words]])
    _prune(tree, examples, ends, passing, boxes, np.empty_like(boxes))


@kernel
def estimated_errors(tally: int) -> float:
    """The upper confidence limit of a leaf's errors."""
    positives, pairs = tally >> SHIFT, float(tally & PAIRS)
    errors = min(float(positives), pairs - positives)
    if errors == 0:
        return pairs * (1 - CONFIDENCE ** (1 / pairs)) if pairs else 0.0
    rate, spread = (errors + 0.5) / pairs, Z * Z / pairs
    margin = Z * math.sqrt(rate * (1 - rate) / pairs + spread / (4 * pairs))
    return pairs * (rate + spread / 2 + margin) / (1 + spread)


@kernel
def _prune(
    tree: Tree, examples: Examples, ends: Offsets, passing: Bits, boxes: Bits, rerouted: Bits
) -> None:
    tests, children, tallies = tree
    errors = np.empty(len(tests))
    added, visited = np.zeros(len(tests), np.int64), np.zeros(len(tests), np.int64)
    stack, opened = np.zeros(len(tests), np.int64), np.zeros(len(tests), np.int64)
    height = 1
    while height:
        node = stack[height - 1]
        first, second, test = children[node, 0], children[node, 1], tests[node]
        if test != LEAF and not opened[node]:
            _pass_down(boxes, node, first, second, ends[test], passing[test])
            stack[height], stack[height + 1], opened[node] = first, second, 1
            height += 2
            continue

        opened[node], errors[node] = 0, estimated_errors(tallies[node])
        if test != LEAF:
            if tallies[first] & PAIRS < tallies[second] & PAIRS:
                first, second = second, first
            for end in range(2):
                for word in range(boxes.shape[2]):
                    rerouted[first, end, word] = boxes[second, end, word]
            visited[0] = first
            size = _route(tree, examples, ends, passing, rerouted, visited, added)
            as_tree, as_branch = errors[first] + errors[second], 0.0
            for entry in range(size):
                below = visited[entry]
                if tests[below] == LEAF:
                    as_branch += estimated_errors(tallies[below] + added[below])

            if errors[node] <= min(as_tree, as_branch) + SLACK:
                tests[node] = LEAF
            elif as_branch <= as_tree + SLACK:
                for entry in range(size):
                    tallies[visited[entry]] += added[visited[entry]]
                tests[node] = tests[first]
                children[node, 0], children[node, 1] = children[first, 0], children[first, 1]
                continue  # the raised branch is pruned again, with its new pairs
            else:
                errors[node] = as_tree
        height -= 1


@subroutine
def _route(
    tree: Tree,
    examples: Examples,
    ends: Offsets,
    passing: Bits,
    boxes: Bits,
    visited: Offsets,
    tallies: Tallies,
) -> int:
    """Send the box of node `visited[0]` down its subtree. Lists and tallies the nodes."""
    size = 1
    for entry in range(len(visited)):
        if entry == size:
            break
        node = visited[entry]
        test = tree.tests[node]
        if test != LEAF:
            first, second = tree.children[node, 0], tree.children[node, 1]
            _pass_down(boxes, node, first, second, ends[test], passing[test])
            visited[size], visited[size + 1] = first, second
            size += 2

    for entry in range(size - 1, -1, -1):
        node = visited[entry]
        if tree.tests[node] != LEAF:
            tallies[node] = tallies[tree.children[node, 0]] + tallies[tree.children[node, 1]]
            continue
        tallies[node] = 0
        for word in range(boxes.shape[2]):
            sources = boxes[node, 0, word]
            while sources:
                row = 64 * word + lowest_bit(sources)
                tallies[node] += tally_row(examples, row, boxes[node, 1])
                sources &= sources - ONE
    return size


@subroutine
def _pass_down(boxes: Bits, node: int, first: int, second: int, end: int, passing: Bits) -> None:
    for word in range(len(passing)):
        tested, other = boxes[node, end, word], boxes[node, 1 - end, word]
        boxes[first, end, word], boxes[first, 1 - end, word] = tested & passing[word], other
        boxes[second, end, word], boxes[second, 1 - end, word] = tested & ~passing[word], other
