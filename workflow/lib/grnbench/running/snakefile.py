"""What the Snakefile calls, whether `grnbench run`, plain Snakemake or a module has loaded it."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from snakemake.api import SnakemakeApi
from snakemake.settings.types import OutputSettings, ResourceSettings

from grnbench.data.errors import UserError
from grnbench.running import engine, interrupts
from grnbench.running.bundle import SNAKEFILE
from grnbench.running.config_file import as_written
from grnbench.running.outcome import write_partial_results
from grnbench.running.plan import Plan
from grnbench.running.run_folder import claim
from grnbench.running.schedule import batch_names

_asking: ContextVar[Plan | None] = ContextVar("asking", default=None)


def load_plan(settings: Mapping[str, Any], where: str = "The configuration") -> Plan:
    """Ask the rules which jobs a configuration has. Nothing is run."""
    plan = Plan(settings, where)
    token = _asking.set(plan)
    try:
        with SnakemakeApi(OutputSettings(dryrun=True)) as api:
            api.workflow(ResourceSettings(cores=1), snakefile=SNAKEFILE).dag()
    finally:
        _asking.reset(token)
    plan.check_limits()
    return plan


def lacks_configuration(workflow: Any) -> bool:
    return not (_asking.get() or engine.configuration_files(workflow))


def open_plan(workflow: Any, config: Mapping[str, Any]) -> Plan:
    """Before the rules: check the configuration and its files."""
    with _one_message():
        return _asking.get() or Plan(as_written(config, engine.configuration_files(workflow)))


def schedule_jobs(workflow: Any, plan: Plan) -> None:
    """After the rules: take the folder, and find the jobs that must run."""
    if _asking.get():
        return
    with _one_message():
        engine.start_jobs_from_templates()
        plan.schedule.batches = batch_names(plan.jobs)
        engine.name_groups(workflow, plan.schedule.batches.values(), "batch")
        if engine.is_in_charge(workflow):
            if not engine.is_dry(workflow):  # here, because a module's `onstart` is not called
                files = engine.configuration_files(workflow)
                claim(plan.out, plan.provenance["configuration"], files[-1] if files else None)
            plan.schedule.require(plan.unfinished())


def on_start(workflow: Any) -> None:
    interrupts.stop_on_signals()  # Snakemake has just set its own way, which waits for the jobs
    engine.drop_rate_limiter(workflow)


def on_error(plan: Plan) -> None:
    if interrupts.interrupted.is_set():
        sys.exit(interrupts.STATUS)
    try:
        write_partial_results(plan)
    except (UserError, OSError) as error:  # the jobs' failure remains the outcome
        print(f"There is no partial report. {error}", file=sys.stderr)


@contextmanager
def _one_message() -> Iterator[None]:
    """End on a user's mistake or a full disk before Snakemake can wrap it in a traceback."""
    try:
        yield
    except (UserError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
