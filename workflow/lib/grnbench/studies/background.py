"""What every run reports: data sets, methods, cost, provenance and failed jobs."""

import json
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import Any

import pandas as pd

from grnbench.data.axes import CONDITION, INFORMED
from grnbench.data.errors import counted
from grnbench.report.document import Details, Item, Section, Table
from grnbench.studies.caveats import left_out_table
from grnbench.studies.origins import origins_table
from grnbench.studies.run import Run, without_folders, without_idle_dropout

RECORDS = {
    "configuration": ("Configuration", "setting", "Every setting, defaults included."),
    "versions": ("Versions", "program", "The versions of the programs that ran."),
    "seeds": ("Seeds", "use", "The seeds of the random choices."),
    "inputs": ("Input checksums", "file", "The SHA-256 checksum of each input file."),
    "sources": ("Source digests", "method", "A digest of each method's source code."),
}


def background_sections(run: Run, origins: pd.DataFrame) -> list[Section]:
    sections = [
        Section("Data sets", _datasets(run)),
        Section("Methods", origins_table(origins)),
        Section("Cost", [*_costs(run), *left_out_table(run)]),
        Section("Provenance", _provenance(run)),
    ]
    return [section for section in sections if section.items]


def failure_table(run: Run) -> Table | None:
    failures = run.all_rows("failures")
    if failures.empty:
        return None
    caption = (
        f"{counted(len(failures), 'job')} failed. What depends on a failed job is missing from "
        "the results, and never counts as zero. The run's table of failures names each job's log."
    )
    frame = failures[["method", "dataset", "reason", "job"]]
    frame = frame.assign(reason=frame.reason.map(without_folders))
    return Table("failures", caption, frame, title="Failed jobs")


def _datasets(run: Run) -> list[Item]:
    datasets = run.all_rows("datasets")
    if datasets.empty:
        return []
    groups = datasets.groupby(list(CONDITION), sort=False)
    sizes = ["genes", "regulators", "candidates", "edges"]
    table = groups[sizes].mean().assign(repeats=groups.size())
    table["chance"] = table.edges / table.candidates
    described = list(datasets.columns.intersection(["candidate_rule", "remarks", "kind", "credit"]))
    table = without_idle_dropout(table.join(groups[described].first()).reset_index())
    table.insert(list(table).index("regulators"), "samples", table.pop("samples"))
    caption = (
        "All methods are scored on the same candidate pairs; chance is the share of true "
        "edges among them, and the average precision of a ranking that knows nothing."
    )
    if datasets.simulated.astype(bool).any():
        caption += " Simulated samples were generated for this run, and are not a paper's own."
    table["remarks"] = table.remarks.map(without_folders)
    informed = run.noted(INFORMED).query("kind != 'learner'").groupby("dataset").method
    table["informed"] = table.dataset.map(informed.agg(", ".join)).fillna("")
    table = table.drop(columns=[name for name in (*described, "informed") if not any(table[name])])
    return [Table("data-sets", caption, table, dict.fromkeys(sizes, ",.0f"), title="The data sets")]


def _costs(run: Run) -> list[Item]:
    costs = run.all_rows("costs")
    if costs.empty:
        return []
    costs = costs.assign(total_seconds=costs.runs * costs.seconds)

    def summed(keys: list[str]) -> pd.DataFrame:
        groups = costs.groupby(keys, sort=False)
        table = groups.agg({"runs": "sum", "total_seconds": "sum", "peak_mb": "max"})
        table.insert(1, "seconds", table.total_seconds / table.runs)
        if "dataset" not in keys:
            table["datasets"] = groups.dataset.nunique()
        return table.reset_index()

    caption = "CPU seconds for one run of each method and for all, and its job's peak memory."
    note = " Compare two methods only if they ran on the same data sets."
    overall = Table("cost", caption + note, summed(["stage", "method"]), title="Time and memory")
    frame = summed(["dataset", *(["samples"] if run.has_subsets else []), "stage", "method"])
    by_dataset = Table("cost-by-data-set", caption, frame, title="Time and memory by data set")
    return [overall, Details("By data set", [by_dataset])]


def _provenance(run: Run) -> list[Item]:
    items: list[Item] = []
    for key, (title, column, caption) in RECORDS.items():
        if record := run.provenance.get(key):
            frame = pd.DataFrame(_leaves(record, []), columns=[column, "value"])
            items.append(Details(title, [Table(f"provenance-{key}", caption, frame, title=title)]))
    return items


def _leaves(value: Any, path: list[str]) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping) and value:
        for key, inner in value.items():
            yield from _leaves(inner, [*path, _without_place(key)])
    elif isinstance(value, list) and value and all(isinstance(each, Mapping) for each in value):
        for place, inner in enumerate(value, 1):
            yield from _leaves(inner, [*path, str(place)])
    else:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        yield ".".join(path), _without_place(text)


def _without_place(text: str) -> str:
    """A whole path may have spaces, which `without_folders` would take for its end."""
    is_placed = text.startswith("/") or ("work" in PurePath(text).parts[:-1] and "://" not in text)
    return PurePath(text).name if is_placed else without_folders(text)
