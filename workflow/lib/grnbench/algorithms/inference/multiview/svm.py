"""Many small linear SVMs with Platt scaling, each started from the solution of the last.

An SVM minimises LibLinear's default objective, ½‖w‖² + C·Σ max(0, 1 − y·w·x)², in which the
intercept is the weight of a feature that is always 1. Newton's method reaches the exact minimum in
a few steps (Keerthi and DeCoste 2005). Inner loops add one row to another, which vectorises
without reordering any sum.
"""

import math

import numpy as np

from grnbench.numerics.arrays import Floats, Indices
from grnbench.numerics.kernels import kernel, subroutine

_MAX_STEPS = 100


@kernel
def fit_bags(
    features: Floats,
    positives: Indices,
    bags: Indices,
    cost: float,
    logits: Floats,
    probabilities: Floats,
) -> None:
    """Separate the positive rows of `features` from each bag of rows.

    `cost` is C, and the last feature must be 1. Fills, for each bag, the weights whose product with
    a row is the logit of its Platt probability, and that probability for the positives and then
    the bag.
    """
    count, width = len(positives), features.shape[1]
    size = count + bags.shape[1]
    rows, columns = np.empty((size, width)), np.empty((width, size))
    weights, margins, sigmoid = np.zeros(width), np.empty(size), np.zeros(2)
    for bag in range(len(bags)):
        for example in range(count if bag else 0, size):
            row = features[positives[example] if example < count else bags[bag, example - count]]
            label = 1.0 if example < count else -1.0
            for feature in range(width):
                rows[example, feature] = columns[feature, example] = label * row[feature]
        _fit_svm(rows, columns, cost, weights, margins)
        for example in range(count, size):
            margins[example] = -margins[example]
        _fit_platt(margins, count, sigmoid, probabilities[bag])
        for feature in range(width):
            logits[bag, feature] = sigmoid[0] * weights[feature]
        logits[bag, width - 1] += sigmoid[1]


@kernel
def _fit_svm(rows: Floats, columns: Floats, cost: float, weights: Floats, margins: Floats) -> None:
    """Rows are features times their label. Least squares on those inside the margin, repeatedly."""
    size, width = rows.shape
    inside, aimed = np.zeros(size, np.bool_), np.empty(size)
    gram, factor = np.zeros((width, width)), np.empty((width, width))
    sums, aim = np.zeros(width), np.empty(width)
    _combine(columns, weights, margins)
    step = 0.0
    for _ in range(_MAX_STEPS):
        changed = False
        for example in range(size):
            if (margins[example] < 1) != inside[example]:
                inside[example], changed = not inside[example], True
                row = rows[example]
                for i in range(width):
                    value, line = row[i] if inside[example] else -row[i], gram[i]
                    sums[i] += value
                    for j in range(width):
                        line[j] += value * row[j]
        if step == 1 and not changed:
            return
        _solve_ridge(gram, cost, sums, factor, aim)
        _combine(columns, aim, aimed)

        step, before = 1.0, _objective(cost, weights, aim, margins, aimed, 0.0)
        while step > 1e-9 and _objective(cost, weights, aim, margins, aimed, step) > before + 1e-12:
            step /= 2
        for i in range(width):
            weights[i] += step * (aim[i] - weights[i])
        for example in range(size):
            margins[example] += step * (aimed[example] - margins[example])


@subroutine
def _combine(columns: Floats, weights: Floats, result: Floats) -> None:
    result.fill(0.0)
    for feature in range(len(weights)):
        weight, column = weights[feature], columns[feature]
        for example in range(len(result)):
            result[example] += weight * column[example]


@subroutine
def _objective(
    cost: float, weights: Floats, aim: Floats, margins: Floats, aimed: Floats, step: float
) -> float:
    """The objective at `step` of the way from the weights to the aim."""
    total = 0.0
    for i in range(len(weights)):
        weight = weights[i] + step * (aim[i] - weights[i])
        total += weight * weight / 2
    for example in range(len(margins)):
        loss = max(0.0, 1 - margins[example] - step * (aimed[example] - margins[example]))
        total += cost * loss * loss
    return total


@subroutine
def _solve_ridge(gram: Floats, cost: float, sums: Floats, factor: Floats, result: Floats) -> None:
    """Solve (gram + I / 2C)·result = sums by elimination on the lower triangle."""
    width = len(sums)
    for i in range(width):
        for j in range(width):
            factor[i, j] = gram[i, j]
        factor[i, i] += 0.5 / cost
        result[i] = sums[i]
    for k in range(width - 1, 0, -1):
        pivot, inverse = factor[k], 1 / factor[k, k]
        for i in range(k):
            ratio, line = pivot[i] * inverse, factor[i]
            result[i] -= ratio * result[k]
            for j in range(i + 1):
                line[j] -= ratio * pivot[j]
    for k in range(width):
        left = result[k]
        for j in range(k):
            left -= factor[k, j] * result[j]
        result[k] = left / factor[k, k]


@subroutine
def _fit_platt(decisions: Floats, positives: int, sigmoid: Floats, probabilities: Floats) -> None:
    """Fit a slope and an offset to Platt's smoothed labels by Newton's method with halving."""
    high, low = (positives + 1) / (positives + 2), 1 / (len(decisions) - positives + 2)
    least, slope_step, offset_step = np.inf, 0.0, 0.0
    for _ in range(_MAX_STEPS):
        slope, offset = sigmoid[0] - slope_step, sigmoid[1] - offset_step
        loss, by_slope, by_offset, h11, h12, h22, product = 0.0, 0.0, 0.0, 1e-9, 0.0, 1e-9, 1.0
        for example in range(len(decisions)):
            decision, label = decisions[example], high if example < positives else low
            logit = slope * decision + offset
            tail = math.exp(-abs(logit))
            probability = (1.0 if logit >= 0 else tail) / (1 + tail)
            probabilities[example] = probability
            loss += max(logit, 0.0) - label * logit
            product *= 1 + tail  # one logarithm then serves hundreds of examples
            if product > 1e200:
                loss, product = loss + math.log(product), 1.0
            error, curvature = probability - label, probability * (1 - probability)
            by_slope, by_offset = by_slope + error * decision, by_offset + error
            h11, h12 = h11 + curvature * decision * decision, h12 + curvature * decision
            h22 += curvature
        loss += math.log(product)
        if loss > least + 1e-9:
            slope_step, offset_step = slope_step / 2, offset_step / 2
            continue
        least, sigmoid[0], sigmoid[1] = loss, slope, offset
        if max(abs(by_slope), abs(by_offset)) < 1e-4:
            return
        determinant = h11 * h22 - h12 * h12
        slope_step = (h22 * by_slope - h12 * by_offset) / determinant
        offset_step = (h11 * by_offset - h12 * by_slope) / determinant
