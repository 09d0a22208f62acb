"""Read or simulate one data set."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np

from grnbench.algorithms.preprocessing import prepare as preparation
from grnbench.data.axes import ALL
from grnbench.data.errors import UserError, remarks
from grnbench.data.expression import Expression
from grnbench.data.reference import Candidates, Reference, default_candidates
from grnbench.evaluation.folds import directions_are_linked
from grnbench.io.options import Reading
from grnbench.io.reader import Reader
from grnbench.running.task import Task


def prepare(task: Task) -> tuple[Expression, Reference]:
    settings = task.settings["data"]
    reader = reader_for(settings)
    # The plan refuses a column or layer that no file has, but it cannot read downloads.
    with recorded_remarks() as said, reader if task.settings["reads_all_files"] else nullcontext():
        expression, reference, rule = (
            _simulate(task) if settings["simulate"] else read_files(settings, reader)
        )
        if (count := task.labels["samples"]) != ALL:
            expression = _subset(expression, count, task.seed("sample order"))
        if settings["normalise"] not in preparation.BUILT_IN:
            task.dependencies.watch({})
        expression = preparation.prepare(expression, settings["normalise"], reader)
    if directions_are_linked(reference):
        said.append(
            "The reference is wholly or partly undirected, so no fold is trained on the reverse "
            "of a test pair."
        )
    task.add(
        "datasets",
        genes=len(expression.genes),
        regulators=len(expression.regulators),
        samples=expression.sample_count,
        candidates=reference.candidate_count,
        edges=reference.edge_count,
        candidate_rule=rule,
        simulated=bool(settings["simulate"]),
        remarks=" ".join(said),
    )
    return expression, reference


def check_sample_size(wanted: int, available: int) -> None:
    if wanted > available:
        raise UserError(f"`sample_sizes` asks for {wanted:,} samples, but there are {available:,}.")


def _subset(expression: Expression, count: int, seed: int) -> Expression:
    """The start of one random order, so that each subset holds all the smaller ones."""
    check_sample_size(count, expression.sample_count)
    order = np.random.default_rng(seed).permutation(expression.sample_count)
    return expression.subset(np.sort(order[:count]).astype(np.int32))


@contextmanager
def recorded_remarks() -> Iterator[list[str]]:
    """Collect the warnings of a block in place of showing them."""
    said: list[str] = []

    def record(remark: logging.LogRecord) -> bool:
        if remark.levelno >= logging.WARNING:
            said.append(remark.getMessage())
        return False

    remarks.addFilter(record)
    try:
        yield said
    finally:
        remarks.removeFilter(record)


def reader_for(settings: Mapping[str, Any]) -> Reader:
    return Reader(**{key: settings[key] for key in Reading.__annotations__})


def read_files(settings: Mapping[str, Any], reader: Reader) -> tuple[Expression, Reference, str]:
    from grnbench.io.dataset import read_dataset

    files = {key: settings[key] for key in ("reference", "regulators", "samples", "candidates")}
    study = read_dataset(settings["expression"], reader, **files)
    if study.listed is None or study.reference is None:
        genes = study.expression.genes
        nothing = Reference(genes, np.empty(0, np.int32), np.empty((0, len(genes)), np.int8))
        return study.expression, nothing, "no reference"
    rule = settings["candidates"] or default_candidates(study.listed)
    return study.expression, study.reference, rule


def _simulate(task: Task) -> tuple[Expression, Reference, str]:
    from grnbench.simulation.simulate import simulate

    settings = task.settings["data"]
    options = {key: value for key, value in settings["simulate"].items() if value is not None}
    if "source" in options:
        from grnbench.io.networks import read_reference

        options["topology"] = read_reference(options.pop("source"))
    options |= {axis: task.labels[axis] for axis in ("noise", "dropout")}
    simulated = simulate(**options, seed=task.seed("simulation"), threads=task.threads)
    expression = simulated.expression
    rule: Candidates = settings["candidates"] or "all"
    return expression, Reference.from_listed(simulated.truth, expression.regulators, rule), rule
