"""What `grnbench run` shows: the plan before, progress during, and any failures after."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Table

from grnbench.data.errors import remarks
from grnbench.report.headline import print_headline
from grnbench.running.engine import log_as_progress
from grnbench.running.job import Job
from grnbench.running.plan import Plan
from grnbench.running.run_folder import start_time

FAILURES_SHOWN = 8
_TRACEBACK = re.compile(r"^Traceback .*\n(?:(?: .*)?\n)*", re.MULTILINE)


def print_plan(plan: Plan) -> None:
    for dataset in plan.datasets:
        for remark in dataset.remarks:
            remarks.warning(f"{dataset.name}: {remark}")
    waiting = plan.unfinished()
    grid = f"{plan.cell_count:,} scores of the grid in " * bool(plan.cell_count)
    _say(f"{grid}{len(plan.jobs):,} jobs, of which {len(waiting):,} remain.")
    if not waiting:
        return
    by_rule = defaultdict(list)
    for job in waiting:
        by_rule[job.rule].append(job)
    table = Table("Step", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in ("Jobs", "Estimated CPU time", "Memory per job"):
        table.add_column(heading, justify="right")
    for rule, jobs in by_rule.items():
        table.add_row(rule, *_totals(jobs))
    table.add_row("total", *_totals(waiting), style="bold")
    Console(stderr=True).print(table)


def _totals(jobs: Sequence[Job]) -> tuple[str, str, str]:
    seconds = sum(job.cost.seconds for job in jobs)
    unit, length = ("s", 1) if seconds < 120 else ("min", 60) if seconds < 7200 else ("h", 3600)
    memory = max(job.cost.memory_mb for job in jobs) / 1000
    return f"{len(jobs):,}", f"{seconds / length:,.0f} {unit}", f"{memory:.1f} GB"


@contextmanager
def progress_display() -> Iterator[list[str]]:
    """A bar on a terminal, and a line for every tenth of the jobs in a log. Yields any errors."""
    console = Console(stderr=True)
    columns = ("Running", BarColumn(), MofNCompleteColumn(), "jobs", TimeElapsedColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
        bar = progress.add_task("", total=None, visible=False)

        def update(done: int, total: int) -> None:
            progress.update(bar, completed=done, total=total, visible=True)
            if done and not console.is_terminal and 10 * done // total > 10 * (done - 1) // total:
                _say(f"{done:,} of {total:,} jobs done")

        with log_as_progress(update) as errors:
            yield errors


def print_outcome(plan: Plan) -> None:
    """After a run without failures. Snakemake's options may have asked for a part of it only."""
    report = plan.only_job("report")
    if report not in plan.unfinished():
        print_headline(plan.out)
    elif report.record.exists() and report.record.stat().st_mtime >= start_time(plan.out):
        print_headline(plan.out)
        remarks.warning("Code or input files changed during the run. Run it again to follow them.")


def print_failures(
    failures: Sequence[Mapping[str, str]], errors: Sequence[str], folder: Path
) -> None:
    """Snakemake's own errors are shown only where no job's log explains them."""
    for error in () if failures else errors[:1]:
        _say(_TRACEBACK.sub("", error).strip())
    by_cause = defaultdict(list)
    for failure in failures:
        by_cause[failure["job"], failure["method"], failure["reason"]].append(failure)
    for (job, method, reason), alike in list(by_cause.items())[:FAILURES_SHOWN]:
        what = f"{job} with {method!r}" if method else job
        where = f" on {alike[0]['dataset']!r}" if alike[0]["dataset"] else ""
        more = f", and {len(alike) - 1} more like it" if len(alike) > 1 else ""
        _say(f"Failed: {what}{where}{more}. {reason}\n  Log: {alike[0]['log']}")
    if failures and (folder / "report.html").exists():
        _say(f"What did finish is in {folder / 'report.html'}.")
    _say("The run is incomplete. The same command continues it.")


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
