"""A checked configuration, and the jobs that the rules declare for it."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

from grnbench.algorithms.external.environment import needed
from grnbench.algorithms.plugins.spec import KINDS
from grnbench.data.errors import UserError
from grnbench.data.schema import Download, files_in, validated
from grnbench.report.contents import is_complete
from grnbench.running.config import Config
from grnbench.running.datasets import DatasetPlan, KnownNetworkPlan
from grnbench.running.digests import current_digest
from grnbench.running.fan_out import FanOut, Point
from grnbench.running.job import Cost, Job
from grnbench.running.notes import notes
from grnbench.running.records import read_origin
from grnbench.running.run_folder import check_folder
from grnbench.running.schedule import Schedule
from grnbench.running.step import Step
from grnbench.running.store import Store

MAX_CELLS = 5_000_000
MAX_JOBS = 100_000


class Plan:
    def __init__(self, settings: Mapping[str, Any], where: str = "The configuration") -> None:
        self.config = config = validated(Config, settings, where)
        if not (config.datasets or config.structure):
            raise UserError(f"{where} leaves nothing to run: it has no data set.")
        self._check_methods()
        self.out = config.out.expanduser()
        check_folder(self.out)
        self.schedule = Schedule(self.out / "work")
        store = Store(self.out / "work" / "store")
        self.datasets = [DatasetPlan(name, config, store) for name in config.datasets]
        networks = config.structure.networks if config.structure else {}
        self.known_networks = [KnownNetworkPlan(name, config, store) for name in networks]
        self.steps: dict[str, Step] = {}

    def step(
        self, rule: str, fan_out: FanOut, cost: Callable[[Point], Cost] = lambda _: Cost()
    ) -> Step:
        """Declare a rule's jobs, after those of the rules whose outputs it reads."""
        self.steps[rule] = Step(rule, fan_out, cost, self.schedule)
        return self.steps[rule]

    @cached_property
    def downloads(self) -> dict[str, dict[str, Download]]:
        """By checksum and name."""
        found: dict[str, dict[str, Download]] = {}
        for file in files_in(self.config):
            if isinstance(file, Download):
                found.setdefault(file.sha256, {}).setdefault(file.name, file)
        return found

    @property
    def environments(self) -> list[str]:
        return sorted({name for names in self._environments.values() for name in names})

    def environments_of(self, kind: str, method: str) -> list[str]:
        return self._environments[kind, method]

    @cached_property
    def _environments(self) -> dict[tuple[str, str], list[str]]:
        methods = [method for each in self.datasets for method in each.inference + each.rankings]
        methods += [method for each in self.known_networks for method in each.learners]
        return {(method.kind, method.name): needed(method.traits) for method in methods}

    @property
    def cell_count(self) -> int:
        """The rows that `scores.tsv` will have."""
        return self.steps["classify"].fan_out.cell_count

    @cached_property
    def jobs(self) -> list[Job]:
        """Every job, each after those whose outputs it reads."""
        self.check_limits()
        return [job for step in self.steps.values() for job in step.jobs.values()]

    def check_limits(self) -> None:
        _refuse_past(MAX_CELLS, self.cell_count, "scores")
        _refuse_past(MAX_JOBS, sum(step.fan_out.job_count for step in self.steps.values()), "jobs")

    def only_job(self, rule: str) -> Job:
        return self.steps[rule].jobs[rule]

    def unfinished(self) -> list[Job]:
        """The jobs without a result from today's settings, code and files, and all after them."""
        digest = cache(current_digest)
        stamps: dict[str, str] = {}
        for job in self.jobs:
            origin = read_origin(job.record)
            if (
                origin
                and origin.key == job.key
                and origin.inputs.items() <= stamps.items()
                and all(digest(name) == then for name, then in origin.sources.items())
                and all((self.out / result).exists() for result in origin.results)
                and (job.rule != "report" or is_complete(self.out))
            ):
                stamps[job.name] = origin.stamp
        return [job for job in self.jobs if job.name not in stamps]

    @property
    def provenance(self) -> dict[str, Any]:
        """What is known before the run. The jobs' records add the files that they read."""
        seeds = {
            f"{dataset.name}, repeat {repeat}": dataset.seed(repeat)
            for dataset in self.datasets
            for repeat in dataset.repeats
        }
        return {
            "configuration": self.config.model_dump(mode="json", exclude_none=True),
            "seeds": {"run": self.config.seed, **seeds},
            "inputs": {f.url: f.sha256 for each in self.downloads.values() for f in each.values()},
        }

    @property
    def notes(self) -> list[dict[str, str]]:
        return list(notes(self.config, {each.name: each.too_costly for each in self.datasets}))

    @property
    def sweeps(self) -> list[dict[str, str]]:
        """The rows of `sweeps.tsv`."""
        entries = {(kind, spec.name): spec for kind, spec in self.config.methods()}
        return [
            {
                "kind": kind,
                "method": variant.name,
                "family": family,
                "option": option,
                "value": str(variant.options[option]),
            }
            for (kind, family), spec in entries.items()
            for variant in spec.variants()
            for option in spec.sweep or ()
        ]

    def _check_methods(self) -> None:
        """Also those that no job will use, since a wrong setting should never pass in silence."""
        for kind, spec in self.config.methods(only_given=True):
            for variant in spec.variants() if spec.files is None else ():
                variant.build(KINDS[kind])


def _refuse_past(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise UserError(
            f"The grid has about {count:,} {what}, and the limit is {limit:,}. List fewer "
            "methods, thresholds or repeats, or split the study into several runs."
        )
