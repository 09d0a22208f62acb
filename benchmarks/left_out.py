"""`blend` on data that had no say in its weights: `python -m benchmarks.left_out`.

For each group of data sets in turn, every weight is set to the best of five values on all the
other groups, and the group that was left out is scored with those.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.data import catalogued
from grnbench.algorithms.inference.blend import combined, shares_of
from grnbench.algorithms.inference.evidence.kinds import Evidence, evidence_in
from grnbench.algorithms.inference.evidence.scaled import Scaled
from grnbench.algorithms.inference.evidence.weights import Constants, Ends, Weights
from grnbench.algorithms.preprocessing.prepare import prepare
from grnbench.data.expression import Expression
from grnbench.data.reference import Reference
from grnbench.numerics.arrays import Floats, Mask
from grnbench.numerics.seeds import DEFAULT_SEED
from grnbench.numerics.standardised import Standardised
from grnbench.simulation.simulate import USUAL_NOISE, simulate

CURATED, SYNTHETIC = ("gsd", "hsc", "vsc", "mcad"), ("bf", "bfc", "cy", "li", "ll", "tf")
GROUPS = {
    "DREAM4": ["dream4-1", "dream4-2", "dream4-3"],
    "net1": ["dream5-net1"],
    "E. coli": ["dream5-ecoli"],
    "B. subtilis": ["bsubtilis"],
    "yeast": ["dream5-yeast"],
    "curated models": [f"beeline-{name}" for name in CURATED],
    "synthetic models": [f"beeline-{name}" for name in SYNTHETIC],
    **{cells: [f"{cells}-string", f"{cells}-chip"] for cells in ("hhep", "mdc", "mhsc-gm")},
    **{name: [f"{name} {seed}" for seed in (1, 2, 3)] for name in ("gnw", "syntren", "cells")},
}
FACTORS = (0.25, 0.5, 1, 2, 4)
SHARES = {"selection", "selection_in_cells", "negative_discount", "regulator_discount"}
"""These stay below 1, so it is their odds that are multiplied."""


@dataclass(frozen=True)
class Candidates:
    """All the evidence, for a reference's candidates alone."""

    evidence: dict[str, Evidence]
    weights: Weights
    ends: Ends
    is_edge: Mask

    def average_precision(self, constants: Constants) -> float:
        weights = self.weights._replace(constants=constants)
        shares = shares_of(self.evidence, weights)
        evidence = {name: self.evidence[name] for name in shares}
        scores = combined(evidence, shares, weights, self.ends)[0]
        true = np.sort(scores[self.is_edge])
        listed = len(scores) - np.searchsorted(np.sort(scores), true)
        return float(np.mean((len(true) - np.searchsorted(true, true)) / listed))


def data_set(name: str) -> tuple[Expression, Reference]:
    simulator, _, seed = name.partition(" ")
    if seed:
        size = {"genes": 200, "regulators": 30, "samples": 1500 if simulator == "cells" else 150}
        made = simulate(**size, noise=USUAL_NOISE[simulator], simulator=simulator, seed=int(seed))
        return made.expression, Reference.from_listed(made.truth, made.expression.regulators, "all")
    study = catalogued(name)
    if name == "bsubtilis":  # its matrix counts every unstudied gene as no target
        edges, regulators = study.listed.thresholded(), study.expression.regulators
        return study.expression, Reference.from_listed(edges, regulators, "outgoing")
    return study.expression, study.reference


def candidates_of(name: str) -> Iterator[tuple[bool, Candidates]]:
    """Without the sample table, and with it if there is one."""
    measured, reference = data_set(name)
    whole, (pairs, is_edge) = prepare(measured), reference.examples()
    bare = replace(whole, design=None, samples={})
    for expression in (bare, whole) if whole.design or len(whole.samples) > 1 else (bare,):
        data = Scaled.of(expression, Standardised.of(expression.matrix), 1)
        kinds, weights = evidence_in(data, hubs=True, seed=DEFAULT_SEED)
        varies = np.isin(pairs.sources, data.columns) & np.isin(pairs.targets, data.columns)
        rows = np.searchsorted(data.columns[data.regulators], pairs.sources[varies])
        columns = np.searchsorted(data.columns, pairs.targets[varies])
        evidence = {
            kind: Evidence(*(each[rows, columns] for each in found.of_regulators(slice(None))))
            for kind, compute in kinds.items()
            if (found := compute())
        }
        ends = data.ends(rows, columns)
        yield expression is whole, Candidates(evidence, weights, ends, is_edge[varies])


def varied(name: str, factor: float) -> float:
    value = getattr(Constants(), name)
    return factor * value / (1 - value + factor * value) if name in SHARES else factor * value


def main() -> None:
    cases: dict[tuple[str, bool], list[Candidates]] = {}
    for group, names in GROUPS.items():
        for name in names:
            for has_table, candidates in candidates_of(name):
                cases.setdefault((group, has_table), []).append(candidates)

    def scores(key: tuple[str, bool], constants: Constants) -> Floats:
        return np.array([each.average_precision(constants) for each in cases[key]])

    def by_group(constants: Constants) -> Floats:
        logs = {key: np.log(scores(key, constants)).mean() for key in cases}
        return np.array([np.mean([logs[k] for k in logs if k[0] == group]) for group in GROUPS])

    shipped = by_group(Constants())
    tried = {
        name: [
            shipped if factor == 1 else by_group(Constants(**{name: varied(name, factor)}))
            for factor in FACTORS
        ]
        for name in Constants._fields
    }
    print("left out", "sample table", "measure", "as shipped", "chosen without it", sep="\t")
    for group, has_table in cases:
        others = [each != group for each in GROUPS]
        best = {
            name: np.array(logs)[:, others].mean(axis=1).argmax() for name, logs in tried.items()
        }
        chosen = Constants(**{name: varied(name, FACTORS[at]) for name, at in best.items()})
        both = [scores((group, has_table), constants) for constants in (Constants(), chosen)]
        chance = np.array([each.is_edge.mean() for each in cases[group, has_table]])
        print(group, has_table, "precision", *(f"{each.mean():.3f}" for each in both), sep="\t")
        lifts = (f"{np.exp(np.log(each / chance).mean()):.2f}" for each in both)
        print(group, has_table, "lift", *lifts, sep="\t", flush=True)


if __name__ == "__main__":
    main()
