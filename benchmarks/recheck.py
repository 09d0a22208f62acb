"""Compute a part of a published study again and compare: `python -m benchmarks.recheck STUDY`.

A result depends on its own settings and seed alone, so a part must repeat the published rows.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import grnbench
from benchmarks.publish import PUBLISHED, ROOT
from grnbench.running.config_file import read_settings

KEYS = "dataset noise repeat samples inference threshold reducer embedding classifier method split"
KEYS += " fold learner variant target variable"
TABLES = "rankings reductions scores predictors"
TABLES += " structures structure_variants neighbours structure_trace"
SMALL_SECONDS = 2.5
FOUR_DIGITS = 6e-4
"""The relative error of the grid's published scores. The other tables are exact."""


def part_of_paper(settings: dict[str, Any]) -> dict[str, Any]:
    """Every method, network and sample size, in the first repeat, at one threshold and noise."""
    simulated = [name for name, each in settings["datasets"].items() if "simulate" in each]
    for place, name in enumerate(simulated):
        levels = settings["datasets"][name]["noise"]
        settings["datasets"][name]["noise"] = [levels[place % len(levels)]]
    # On DREAM5, where one network takes a minute, only the paper's best reducer runs.
    for key in "reducers", "ablation":
        settings[key] = [
            each if each["name"] == "inlocanda-wavg" else {"datasets": simulated} | each
            for each in _entries(settings[key])
        ]
    settings["structure"]["repeats"] = 1
    return settings | {"repeats": 1, "thresholds": [0.5], "source_orders": 0}


def part_of_leaderboard(settings: dict[str, Any]) -> dict[str, Any]:
    """`blend` on every data set, and our other methods on the small ones."""
    external = ("portia", "regdiffusion", "ges", "boss")
    settings["rankings"] = [
        each if each.get("method") == "blend" else each | {"cost_limit": SMALL_SECONDS}
        for each in _entries(settings["rankings"])
        if each["name"] not in external and "published" not in each
    ]
    settings["predictors"] = [each | {"datasets": "dream4-1"} for each in settings["predictors"]]
    learners = _entries(settings["structure"]["learners"])
    settings["structure"]["learners"] = [each for each in learners if each["name"] not in external]
    return settings | {"hub_correction": ["blend"]}


def _entries(methods: list[Any]) -> list[dict[str, Any]]:
    return [{"name": each} if isinstance(each, str) else each for each in methods]


STUDIES = {
    "paper": (part_of_paper, ["inlocanda", "fphc"]),
    "leaderboard": (part_of_leaderboard, ["leaderboard"]),
}


def differing_rows(new: pd.DataFrame, old: pd.DataFrame, tolerance: float) -> tuple[int, int]:
    """Of the rows that both tables have: how many differ in anything but time, and their number."""
    keys = [key for key in KEYS.split() if key in new and key in old]
    both = new.merge(old, on=keys, suffixes=("", " published"))
    differs = np.zeros(len(both), dtype=bool)
    for column in old.columns.intersection(new.columns).difference([*keys, "seconds"]):
        ours, theirs = both[column], both[f"{column} published"]
        if pd.api.types.is_float_dtype(ours):
            differs |= ~np.isclose(ours, theirs, tolerance, 0, equal_nan=True)
        else:
            differs |= (ours != theirs).to_numpy()
    return int(differs.sum()), len(both)


def recheck(study: str) -> bool:
    part_of, folders = STUDIES[study]
    out = ROOT / "results" / f"recheck-{study}"
    grnbench.run(part_of(read_settings(ROOT / "config" / f"{study}.yaml")), out=out)
    outcomes = []
    for name in TABLES.split():
        for path in (path for each in folders for path in (PUBLISHED / each).rglob(f"{name}.tsv*")):
            tolerance = FOUR_DIGITS if path.suffix == ".gz" else 0
            new, old = map(_read, (out / "tables" / f"{name}.tsv", path))
            differing, compared = differing_rows(new, old, tolerance)
            print(f"{name}: {differing:,} of {compared:,} rows differ")
            outcomes.append(compared and not differing)
    return all(outcomes)


def _read(path: Path) -> pd.DataFrame:
    return pd.read_table(path, dtype={"noise": float, "threshold": float})


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in STUDIES:
        sys.exit(f"Usage: python -m benchmarks.recheck {'|'.join(STUDIES)}")
    sys.exit(not recheck(sys.argv[1]))
