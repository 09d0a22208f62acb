"""Data in which it is known which genes are associated: the planted pairs, and no others."""

from typing import NamedTuple

import numpy as np
import pandas as pd


class Planted(NamedTuple):
    expression: pd.DataFrame
    regulators: list
    samples: pd.DataFrame
    signs: dict
    """By planted pair."""

    def outcome(self, edges):
        """The share of the edges that are false, and the share of the planted ones among them."""
        true = sum(pair in self.signs for pair in zip(edges.regulator, edges.target, strict=True))
        return (len(edges) - true) / max(len(edges), 1), true / max(len(self.signs), 1)


def planted(seed, *, counts=False, genes=100, regulators=12, edges=30, samples=None, batch=0.0):
    """A few hubs and some small regulators. Counts come at depths that differ about tenfold.

    `batch` is the spread of each gene's shift between two batches.
    """
    rng, samples = np.random.default_rng(seed), samples or (400 if counts else 150)
    names = [f"TF{gene}" if gene < regulators else f"G{gene}" for gene in range(genes)]
    levels, signs = rng.normal(size=(samples, genes)), {}
    hubs = 1 / np.arange(1, regulators + 1)
    for target in range(regulators, regulators + edges):
        source, sign = rng.choice(regulators, p=hubs / hubs.sum()), rng.choice([-1, 1])
        share = rng.uniform(0.45, 0.75)
        levels[:, target] *= np.sqrt(1 - share**2)
        levels[:, target] += sign * share * levels[:, source]
        signs[names[source], names[target]] = sign
    batches = rng.integers(2, size=samples)
    levels += batch * rng.normal(size=(2, genes))[batches]
    if counts:
        means = rng.lognormal(0, 0.6, size=(samples, 1)) * rng.lognormal(1, 0.5, size=genes)
        levels = rng.poisson(means * np.exp(0.7 * levels))
    table = pd.DataFrame({"batch": batches})
    return Planted(pd.DataFrame(levels, columns=names), names[:regulators], table, signs)
