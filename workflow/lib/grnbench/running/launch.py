"""Run the workflow in this process, so that one kill ends it and frees its folder."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import psutil
from snakemake.utils import update_config

from grnbench.algorithms.plugins.spec import digest_of
from grnbench.data.errors import UserError
from grnbench.io.atomic import write_text
from grnbench.numerics.parallel import available_threads
from grnbench.running import engine, interrupts
from grnbench.running.bundle import DEFAULT_PROFILE, SNAKEFILE, default_configuration
from grnbench.running.config_file import read_settings
from grnbench.running.run_folder import claim
from grnbench.running.snakefile import load_plan

FIRST_JOBS = 2
"""Even the smallest study soon runs so many side by side."""


class Launch:
    """A checked plan, and the Snakemake options to run it with."""

    def __init__(
        self, config: Path | None, out: Path | None, cores: int | None, options: Sequence[str]
    ) -> None:
        interrupts.stop_on_signals()
        config = config or default_configuration()
        self._options = ["--snakefile", str(SNAKEFILE), *options]
        self._options += ["--workflow-profile", str(DEFAULT_PROFILE)]
        given = engine.parse_options(self._options)

        self._settings = read_settings(config)
        update_config(self._settings, given.config)
        if out is not None:
            self._settings["out"] = str(out)
        self.is_dry = given.dryrun or given.executor == "dryrun"
        is_local = given.executor in (None, "local", "dryrun")
        if is_local and not self.is_dry:
            engine.prepare_templates(min(cores or available_threads(), FIRST_JOBS))
        self.plan = load_plan(self._settings, str(config))

        if cores or (is_local and not given.cores):
            self._options += ["--cores", str(cores or available_threads())]
        if is_local and not given.resources:
            self._options += ["--resources", f"mem_mb={psutil.virtual_memory().total >> 20}"]
        if not self.is_dry:
            claim(self.plan.out, self.plan.provenance["configuration"], config)

    def run(self) -> bool:
        """Whether all jobs succeeded."""
        if not os.access(Path.cwd(), os.W_OK):
            raise UserError(
                f"{Path.cwd()} is read-only, and Snakemake keeps notes where it starts."
            )
        # Cluster jobs read this file again, so it must outlive any edit of the user's own.
        text = json.dumps(self._settings, default=str, indent=1, ensure_ascii=False)
        frozen = self.plan.out / "work" / "configurations" / f"{digest_of(text)}.json"
        write_text(frozen, text)
        succeeded = engine.run_command([*self._options, "--configfile", str(frozen)])
        if interrupts.interrupted.is_set():
            raise KeyboardInterrupt
        return succeeded
