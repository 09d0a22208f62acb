"""Assemble a run's report from the sections of every study."""

from collections.abc import Callable
from pathlib import Path

from grnbench.report.document import Contents, Section
from grnbench.report.files import write_files
from grnbench.studies.background import background_sections, failure_table
from grnbench.studies.focus import focus_sections
from grnbench.studies.fphc.sections import fphc_sections
from grnbench.studies.inlocanda.sections import inlocanda_sections
from grnbench.studies.introduction import data_paragraph
from grnbench.studies.leaderboard import leaderboard_sections
from grnbench.studies.origins import method_origins, origins_paragraph
from grnbench.studies.run import Run
from grnbench.studies.sample_sizes import dropout_sections, sample_size_sections
from grnbench.studies.stability import stability_sections
from grnbench.studies.sweeps import sweep_sections
from grnbench.studies.terms import TERMS

STUDIES: list[Callable[[Run], list[Section]]] = [
    focus_sections,
    inlocanda_sections,
    leaderboard_sections,
    stability_sections,
    sample_size_sections,
    dropout_sections,
    sweep_sections,
    fphc_sections,
]


def write_report(folder: Path, threads: int = 1) -> None:
    """Derive every table and figure, and the page, from `tables/` and `provenance.json`."""
    write_files(Path(folder), report_contents(Run(Path(folder))), threads)


def report_contents(run: Run) -> Contents:
    origins = method_origins(run)
    sections = [section for study in STUDIES for section in study(run)]
    return Contents(
        name=run.name,
        data=data_paragraph(run),
        origins=origins_paragraph(origins),
        sections=[*sections, *background_sections(run, origins)],
        failures=failure_table(run),
        terms=TERMS,
    )
