"""Every use of Snakemake beyond its documented interface. The workflow's tests try each."""

import io
import logging
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import Any

from snakemake import cli
from snakemake.logging import logger
from snakemake.script import PythonScript
from snakemake.shell import shell

from grnbench.data.errors import UserError
from grnbench.numerics.startup import THREAD_VARIABLES
from grnbench.running.templates import Templates

_EXECUTE_SCRIPT = PythonScript.execute_script
_FORKING_SCRIPT = "report.py"
"""It spends its cores on processes, each with one thread."""
_MAY_FORK = sys.platform == "linux"  # the system's libraries on a Mac do not survive a fork
_templates = Templates()


def parse_options(options: Sequence[str]) -> Any:
    """Snakemake's own reading of its options."""
    _, given = _parse(options)
    given.config = cli.parse_config(given.config)
    return given


def run_command(options: Sequence[str]) -> bool:
    """Whether `snakemake OPTIONS` succeeds, in this process."""
    parser, given = _parse(options)
    return bool(cli.args_to_api(given, parser))


def _parse(options: Sequence[str]) -> tuple[Any, Any]:
    """Without Snakemake's remarks on profiles or its long usage."""
    with redirect_stderr(io.StringIO()) as said:
        try:
            return cli.parse_args(list(options))
        except SystemExit as end:
            if not end.code:  # --help
                raise
            raise UserError(f"Snakemake's options: {said.getvalue().splitlines()[-1]}") from None


def configuration_files(workflow: Any) -> list[Path]:
    return [Path(file) for file in workflow.configfiles]


def is_in_charge(workflow: Any) -> bool:
    """False for the Snakemake that a cluster job starts."""
    return bool(workflow.is_main_process)


def is_dry(workflow: Any) -> bool:
    return bool(workflow.output_settings.dryrun)


def name_groups(workflow: Any, groups: Iterable[str], name: str) -> None:
    """Make one `group-components` entry of a cluster profile apply to all these groups."""
    workflow.parent_groupids.update(dict.fromkeys(groups, name))


def drop_rate_limiter(workflow: Any) -> None:
    """It adds an endless timer for each job, which soon costs a whole core."""
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None


def prepare_templates(count: int) -> None:
    """They load while Snakemake does."""
    if _MAY_FORK:
        _templates.prepare(count, _job_environment(None))


def _job_environment(scratch: str | None) -> dict[str, str]:
    threads = dict.fromkeys(THREAD_VARIABLES, "1")
    return os.environ | threads | {"TMPDIR": scratch or tempfile.gettempdir()}


def start_jobs_from_templates() -> None:
    """Leave to Snakemake the jobs that need more than this Python on one thread."""

    def execute(script: Any, fname: str, edit: bool = False) -> None:
        wrappers = [script.conda_env, script.container_img, script.env_modules, script.bench_record]
        has_one_thread = script.threads == 1 or fname.endswith(f".{_FORKING_SCRIPT}")
        is_plain = has_one_thread and not any([*wrappers, shell._process_prefix])
        if not (is_plain and "grnbench.running.task" in script.source):
            _EXECUTE_SCRIPT(script, fname, edit)
            return
        environment = _job_environment(script.resources.get("tmpdir"))
        if status := _templates.run(fname, script.rulename, environment):
            raise subprocess.CalledProcessError(status, fname)

    if _MAY_FORK:
        PythonScript.execute_script = execute


@contextmanager
def log_as_progress(on_progress: Callable[[int, int], None]) -> Iterator[list[str]]:
    """Report the jobs done and their total in place of Snakemake's output. Yields its errors."""
    errors: list[str] = []

    def hide(record: logging.LogRecord) -> bool:
        return False

    def listen(record: logging.LogRecord) -> bool:
        for handler in logger.handlers:  # they are made only once Snakemake has started
            if not isinstance(handler, logging.FileHandler):
                handler.addFilter(hide)
        fields = vars(record)
        if fields.get("event") == "run_info":
            on_progress(0, fields["stats"]["total"])
        elif fields.get("event") == "progress":
            on_progress(fields["done"], fields["total"])
        elif record.levelno >= logging.ERROR:
            errors.append(record.getMessage())
        return True

    logger.addFilter(listen)
    try:
        yield errors
    finally:
        logger.removeFilter(listen)
