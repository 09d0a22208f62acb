"""Where each method of a run comes from: a paper, its authors, the user, or a published list."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from grnbench.algorithms.external.environment import needed
from grnbench.algorithms.plugins.spec import KINDS
from grnbench.data.axes import CHAIN, HUB_CORRECTED, PUBLISHED
from grnbench.data.errors import UserError
from grnbench.report.document import Item, Table
from grnbench.studies.run import Run, without_folders

REIMPLEMENTED, ABLATION, LIST = "re-implementation", "ablation", "published list"
SUPPLIED, USERS, AUTHORS, OWN = (
    "supplied list",
    "the user's code",
    "authors' code",
    "grnbench's own",
)
LEADS = {
    OWN: "Designed for grnbench",
    REIMPLEMENTED: "Re-implemented from their papers",
    AUTHORS: "Run with their authors' code",
    ABLATION: "Ablations",
    LIST: "Published edge lists, scored but not run",
    SUPPLIED: "Edge lists that were supplied",
    USERS: "Supplied as code",
}
LIBRARIES = {"lightgbm"}
"""The methods that call their authors' package without an environment of their own."""


def method_origins(run: Run) -> pd.DataFrame:
    rows = [(name, kind, *_origin(run, kind, name)) for kind, name in dict.fromkeys(_methods(run))]
    return pd.DataFrame(rows, columns=["method", "kind", "origin", "source", "description"])


def origins_paragraph(origins: pd.DataFrame) -> str:
    names = origins.groupby("origin").method.unique()
    return " ".join(
        f"{lead}: {', '.join(names[key])}." for key, lead in LEADS.items() if key in names
    )


def origins_table(origins: pd.DataFrame) -> list[Item]:
    caption = "The manual says how each re-implementation differs from its original."
    title = "The methods, and where they come from"
    return [] if origins.empty else [Table("methods", caption, origins, title=title)]


def _methods(run: Run) -> Iterator[tuple[str, str]]:
    """Those that have a score, without the controls."""
    for table in "rankings", "stability", "scores", "predictors", "structures":
        rows = run.read(table)
        if "control" in rows:
            rows = rows[~rows.control.astype(bool)].rename(columns={"method": "predictor"})
        for kind in rows.columns.intersection([*CHAIN, "predictor", "learner"]):
            yield from ((kind, name.removesuffix(HUB_CORRECTED)) for name in rows[kind].unique())


def _origin(run: Run, kind: str, name: str) -> tuple[str, str, str]:
    entry: dict[str, Any] = run.entries(kind).get(name, {"name": name})
    is_published = name in set(run.noted(PUBLISHED).method)
    if is_published or "files" in entry:
        return LIST if is_published else SUPPLIED, "", "Scored as it is, and not run here."
    if "command" in entry:
        return USERS, "", "A command."
    try:
        method = KINDS[kind][built_in := entry.get("method", entry["name"])]
    except UserError:
        return SUPPLIED if name == "supplied" else USERS, "", ""
    options = entry.get("options", {})
    settings = ", ".join(f"{key}={value}" for key, value in options.items())
    description = method.summary
    if settings or built_in != name:
        description = (
            f"{built_in}{settings and f' with {without_folders(settings)}'}. {description}"
        )
    switched_off = any(
        value is False and getattr(method.parameters.get(key), "default", None) is True
        for key, value in options.items()
    )
    if switched_off or entry in run.configuration.get("ablation", ()):
        origin = ABLATION
    elif not method.citation or method.citation.startswith("grnbench"):
        origin = OWN
    else:
        origin = AUTHORS if needed(method.traits) or built_in in LIBRARIES else REIMPLEMENTED
    return origin, method.citation, description
