"""Gather the jobs' rows into the result tables, in an order that job blocks do not change."""

import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from grnbench.data.axes import ALL, AXES, CHAIN, CONDITION, INSTANCE
from grnbench.data.errors import UserError
from grnbench.evaluation.counts import COUNT_METRICS
from grnbench.evaluation.ranking import RANKING_METRICS, RECALLS
from grnbench.io.atomic import atomic_write
from grnbench.running.provenance import write_provenance
from grnbench.running.records import Origin

if TYPE_CHECKING:
    from pandas import DataFrame

_FOLD = ["split", "fold", "tp", "fp", "fn", "tn", *COUNT_METRICS, *RANKING_METRICS]
_REDUCTION = [*INSTANCE, "inference", "threshold", "threshold_kind", "reducer"]
_SIZES = ["genes", "regulators", "candidates", "edges"]
_EDGES = ["edges_input", "edges_thresholded", "edges_kept", "true_edges_kept"]
COLUMNS: dict[str, Sequence[str]] = {
    "datasets": [*INSTANCE, *_SIZES, "candidate_rule", "simulated", "figure", "remarks"],
    "scores": [*_REDUCTION, "embedding", "classifier", *_FOLD],
    "predictors": [*INSTANCE, "method", "control", *_FOLD],
    "rankings": [*INSTANCE, "inference", "candidates", "edges", "chance", *RANKING_METRICS],
    "stability": [*INSTANCE, "inference", "stability", "chance", "best_edges"],
    "reductions": [*_REDUCTION, *_EDGES, "removed", "network"],
    "source_order": [
        *INSTANCE,
        "inference",
        "threshold",
        "reducer",
        "trial",
        "edges_kept",
        "edges_changed",
    ],
    "curves": [*CONDITION, "split", "method", "control", "recall", "precision"],
    "picture": [*CONDITION, "threshold", "reducer", "regulator", "target", "score", "true"],
    "costs": [*INSTANCE, "stage", "method", "runs", "seconds", "peak_mb"],
    "networks": [*INSTANCE, "inference", "file", "edges", "edges_kept"],
    "sweeps": ["kind", "method", "family", "option", "value"],
    "notes": ["kind", "method", "dataset", "note", "detail"],
    "failures": ["job", "method", "dataset", "reason", "log"],
}
"""The tables that every run has, with their first columns. Whatever else a job measures follows."""
STRUCTURE_TABLES = (
    "structure_networks",
    "structures",
    "structure_variants",
    "neighbours",
    "structure_trace",
)
"""Written, with the columns of their rows, only where that study is configured."""
EDGE_LIST_FILE = (
    "networks/{dataset}/noise-{noise}_dropout-{dropout}_samples-{samples}_repeat-{repeat}"
    "/{inference}.tsv.gz"
)


def write_tables(
    out: Path, settings: Mapping[str, Any], failures: Sequence[Mapping[str, str]] = ()
) -> None:
    import pandas as pd

    rows, origins = _read_records(settings["records"])
    _count_samples(rows)
    _order_by_instance(rows)
    rows["sweeps"] = list(settings["sweeps"])
    rows["failures"] = list(failures)
    rows["notes"] = list(settings["notes"])
    rows["datasets"] = [row | settings["datasets"][row["dataset"]] for row in rows["datasets"]]
    rows["scores"] = _by_cell(rows["scores"], (*CHAIN, "split"))
    rows["curves"] = _mean_curves(rows)
    rows["costs"] = _mean_costs(rows["costs"])

    # If the disk fills, no table of an earlier run may stand beside this one's.
    for name in (*COLUMNS, *STRUCTURE_TABLES, *rows):
        (out / "tables" / f"{name}.tsv").unlink(missing_ok=True)
    for name in dict.fromkeys(["failures", *COLUMNS, *rows]):
        table = pd.DataFrame(rows[name], columns=_columns(name, rows[name]))
        _write(table, out / "tables" / f"{name}.tsv")
    _remove_edge_lists(out, but={out / row["file"] for row in rows["networks"]})
    write_provenance(out, settings["provenance"], origins)


def _read_records(keys: Mapping[str, str]) -> tuple[defaultdict[str, list[Any]], list[Origin]]:
    rows: defaultdict[str, list[Any]] = defaultdict(list)
    origins = []
    for path, key in keys.items():
        record = json.loads(Path(path).read_bytes())
        origins.append(origin := Origin(**record["origin"]))
        if origin.key != key:
            raise UserError(f"{path} was made with other settings. Delete it, and run again.")
        for table, added in record["rows"].items():
            rows[table] += added
    return rows, origins


def _remove_edge_lists(out: Path, but: set[Path]) -> None:
    for file in set(out.glob(EDGE_LIST_FILE.format_map(dict.fromkeys(AXES, "*")))) - but:
        file.unlink()
        with suppress(OSError):  # as far as the folders are empty
            os.removedirs(file.parent)


def _columns(name: str, rows: Sequence[Any]) -> list[str]:
    """A job's labels are columns only where declared; its measures always are."""
    found = dict.fromkeys(key for row in rows for key in row)
    if name not in COLUMNS:
        return list(found)
    measures = (key for key in found if key not in (*AXES, "curve"))
    # Scripts may count on the tables to start with dataset, noise and repeat.
    return sorted(
        dict.fromkeys([*COLUMNS[name], *measures]), key=("dropout", "samples").__contains__
    )


def _count_samples(rows: Mapping[str, list[Any]]) -> None:
    """The plan cannot know the number of samples in a file that is yet to be downloaded."""
    counts = {row["dataset"]: row["samples"] for row in rows["datasets"]}
    for row in chain(*rows.values()):
        if row.get("samples") == ALL:
            row["samples"] = counts[row["dataset"]]


def _order_by_instance(rows: Mapping[str, list[Any]]) -> None:
    instance = itemgetter(*INSTANCE)
    place = {instance(row): number for number, row in enumerate(rows["datasets"])}
    for name in rows.keys() & COLUMNS.keys():
        rows[name].sort(key=lambda row: place[instance(row)])


def _grouped(rows: Sequence[Any], columns: Sequence[str]) -> dict[tuple[Any, ...], list[Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in columns)].append(row)
    return groups


def _by_cell(rows: Sequence[Any], methods: Sequence[str]) -> list[Any]:
    """Methods stay in the order of the configuration; thresholds and folds ascend."""
    groups = _grouped(rows, [*INSTANCE, *methods]).values()
    return [
        row for group in groups for row in sorted(group, key=lambda r: (r["threshold"], r["fold"]))
    ]


def _mean_curves(rows: Mapping[str, list[Any]]) -> list[dict[str, Any]]:
    chains = [
        {**row, "method": "+".join(row[stage] for stage in CHAIN), "control": False}
        for row in rows["scores"]
    ]
    rankings = [
        {**row, "method": row["inference"], "split": ALL, "control": False}
        for row in rows["rankings"]
    ]
    columns = (*CONDITION, "split", "method", "control")
    return [
        {**dict(zip(columns, labels, strict=True)), "recall": recall, "precision": precision}
        for labels, group in _grouped([*chains, *rows["predictors"], *rankings], columns).items()
        for recall, precision in zip(
            RECALLS, np.mean([row["curve"] for row in group], axis=0).round(4), strict=True
        )
    ]


def _mean_costs(rows: Sequence[Any]) -> list[dict[str, Any]]:
    return [
        {
            **group[0],
            "runs": len(group),
            "seconds": round(float(np.mean([row["seconds"] for row in group])), 5),
            "peak_mb": max(row["peak_mb"] for row in group),
        }
        for group in _grouped(rows, [*INSTANCE, "stage", "method"]).values()
    ]


def _write(table: "DataFrame", path: Path) -> None:
    with atomic_write(path) as scratch:
        table.to_csv(scratch, sep="\t", index=False, float_format="%.10g", lineterminator="\n")
