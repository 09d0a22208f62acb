"""False discoveries among `learn`'s arcs: `python -m benchmarks.structure_confidence`.

An arc is false if no planted edge joins its ends, either way round.
"""

import argparse
import logging

import numpy as np
import pandas as pd

import grnbench

RATES = (0.05, 0.1)
FIRST_SEED = 1_000
"""Lower seeds informed the design of the rate."""
Pairs = set[frozenset[str]]


def planted(kind: str, pairs: int, seed: int) -> tuple[pd.DataFrame, Pairs]:
    """Thirty genes, some in pairs that correlate by 0.5 to 0.9: 100 samples, or 300 of counts."""
    rng, names = np.random.default_rng(seed), [f"g{gene:02}" for gene in range(30)]
    levels = rng.normal(size=(300 if kind == "counts" else 100, len(names)))
    for pair, strength in enumerate(np.linspace(0.5, 0.9, pairs)):
        levels[:, 2 * pair + 1] *= np.sqrt(1 - strength**2)
        levels[:, 2 * pair + 1] += strength * levels[:, 2 * pair]
    if kind == "counts":
        depths, means = rng.lognormal(0, 0.6, (len(levels), 1)), rng.lognormal(2, 0.7, len(names))
        levels = rng.poisson(depths * means * np.exp(0.7 * levels))
    truth = {frozenset(names[2 * pair : 2 * pair + 2]) for pair in range(pairs)}
    return pd.DataFrame(levels, columns=names), truth


def discoveries(table: pd.DataFrame, truth: Pairs, method: str, resamples: int) -> pd.DataFrame:
    """A row for each rate, and one for the list as it is learned."""
    arcs = grnbench.learn(table, method=method, confidence=True, resamples=resamples, threads=1)
    ends = zip(arcs.regulator, arcs.target, strict=True)
    is_true = np.array([frozenset(pair) in truth for pair in ends], dtype=bool)
    kept = {rate: is_true[arcs.fdr <= rate] for rate in (*RATES, 1)}
    return pd.DataFrame.from_dict(
        {
            rate: (np.sum(~hits), np.sum(~hits) / max(len(hits), 1), hits.sum() / (len(truth) or 1))
            for rate, hits in kept.items()
        },
        orient="index",
        columns=["false", "false share", "found"],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", default="anneal")
    parser.add_argument("--repeats", type=int, default=20)
    parser.add_argument("--resamples", type=int, default=40)
    arguments = parser.parse_args()
    logging.disable()
    for kind in "bulk", "counts":
        for pairs in 10, 0:
            runs = [
                discoveries(*planted(kind, pairs, seed), arguments.method, arguments.resamples)
                for seed in range(FIRST_SEED, FIRST_SEED + arguments.repeats)
            ]
            print(f"{kind}, {pairs} planted edges", (sum(runs) / len(runs)).round(3), sep="\n")


if __name__ == "__main__":
    main()
