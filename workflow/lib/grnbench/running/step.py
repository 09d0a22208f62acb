"""The jobs of one rule, and what the rule's directives look up for each of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from snakemake.io import ancient

from grnbench.data.axes import INSTANCE
from grnbench.data.schema import Download
from grnbench.running.fan_out import FanOut, Point, labels_of
from grnbench.running.job import Cost, Job, plain
from grnbench.running.records import LOG, RECORD
from grnbench.running.schedule import Schedule

Wildcards: TypeAlias = Mapping[str, str]


@dataclass
class Step:
    rule: str
    fan_out: FanOut
    cost: Callable[[Point], Cost]
    schedule: Schedule
    _settings: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def jobs(self) -> dict[str, Job]:
        """By their names. They are made on first use, when every rule has been declared."""
        return {job.name: job for job in map(self._job_at, self.fan_out)}

    def _job_at(self, point: Point) -> Job:
        labels = labels_of(point)
        values = {key: s(point) if callable(s) else s for key, s in self._settings.items()}
        work = self.schedule.work
        files: dict[str, Path | Download] = {}
        return Job(self.rule, labels, work, plain(values, work, files), files, self.cost(point))

    def sharing(self, labels: Mapping[str, Any]) -> list[Job]:
        """The jobs that have these labels, among others."""
        return [job for job in self.jobs.values() if labels.items() <= job.labels.items()]

    @cached_property
    def _name(self) -> str:
        return "/".join([self.rule, *(f"{{{axis}}}" for axis in self.fan_out.axes)])

    def job(self, wildcards: Wildcards) -> Job:
        return self.jobs[self._name.format_map(wildcards)]

    def is_on_first_instance(self, wildcards: Wildcards) -> bool:
        first, job = next(iter(self.jobs.values())), self.job(wildcards)
        return all(job.labels.get(axis) == first.labels.get(axis) for axis in INSTANCE)

    def file(self, name: str) -> str:
        """A file in the job's folder, with a wildcard for each axis."""
        return str(self.schedule.work / self._name / name)

    @property
    def record(self) -> str:
        return self.file(RECORD)

    @property
    def log(self) -> str:
        return self.file(LOG)

    def settings(self, **settings: Any) -> Callable[[Wildcards], dict[str, Any]]:
        """Declare all that the script is told: values, or functions of the axes' values."""
        self._settings = settings
        return self._parameters

    def _parameters(self, wildcards: Wildcards) -> dict[str, Any]:
        job = self.job(wildcards)
        own_files = [path for path, file in job.files.items() if isinstance(file, Path)]
        told = {"key": job.key, "labels": job.labels, "settings": job.settings}
        return {**told, "files": own_files, "work": str(job.work)}

    def sources(self, wildcards: Wildcards) -> list[str]:
        """The files among the settings, which count by content, and the trigger of a rerun."""
        job, trigger = self.job(wildcards), str(self.schedule.trigger)
        is_waiting = job in self.schedule.waiting
        return [*map(ancient, job.files), trigger if is_waiting else ancient(trigger)]

    def batch(self, wildcards: Wildcards) -> str:
        return self.schedule.batches[self.job(wildcards)]

    def threads(self, wildcards: Wildcards) -> int:
        return self.job(wildcards).cost.threads

    def mem_mb(self, wildcards: Wildcards, attempt: int) -> int:
        return round(self.job(wildcards).cost.memory_mb) << (attempt - 1)

    def runtime(self, wildcards: Wildcards, attempt: int) -> int:
        return self.schedule.minutes(self.job(wildcards)) << 2 * (attempt - 1)
