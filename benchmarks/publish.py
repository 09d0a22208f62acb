"""Copy one study of a finished run into results/published/: `python -m benchmarks.publish`."""

import gzip
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd

from grnbench.evaluation.counts import COUNT_METRICS
from grnbench.numerics.parallel import available_threads
from grnbench.report.files import write_files
from grnbench.running.jobs.collect import STRUCTURE_TABLES
from grnbench.studies.build import report_contents
from grnbench.studies.run import Run

ROOT = Path(__file__).parents[1]
PUBLISHED = ROOT / "results" / "published"
# No study has `picture`, since that lists edges of the reference, which is not ours to publish.
SHARED = ["datasets", "rankings", "predictors", "curves", "costs"]
TABLES = {
    "inlocanda": [*SHARED, "scores", "reductions", "source_order"],
    "fphc": [*STRUCTURE_TABLES, "notes"],
    "leaderboard": [*SHARED, "notes", "structure_networks", "structures"],
}
NAMES = {
    "inlocanda": "The INLOCANDA study",
    "fphc": "The FPHC study",
    "leaderboard": "The leaderboard",
}


def publish(study: str, run: Path) -> None:
    if len((run / "tables" / "failures.tsv").read_text().splitlines()) > 1:
        sys.exit(f"The run in {run} has failed jobs.")
    folder = PUBLISHED / study
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "tables").mkdir(parents=True)
    for name in TABLES[study]:
        shutil.copy(run / "tables" / f"{name}.tsv", folder / "tables")
    shutil.copy(run / "provenance.json", folder)
    contents = replace(report_contents(Run(folder)), name=NAMES[study])
    write_files(folder, contents, available_threads())
    if (scores := folder / "tables" / "scores.tsv").exists():
        # The measures that follow from the counts would double the file.
        table = pd.read_csv(scores, sep="\t").drop(columns=list(COUNT_METRICS))
        text = table.to_csv(sep="\t", index=False, float_format="%.4g")
        (folder / "scores.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
        scores.unlink()
    _remove_copies(folder)


def _remove_copies(folder: Path) -> None:
    """The page holds every table and figure. A file stays only if the manual links to it."""
    manual = "".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
    for part in folder / "summary", folder / "figures":
        for copy in list(part.iterdir()):
            if copy.relative_to(PUBLISHED).as_posix() not in manual:
                copy.unlink()
        if not any(part.iterdir()):
            part.rmdir()


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in TABLES:
        sys.exit(f"Usage: python -m benchmarks.publish {'|'.join(TABLES)} RUN_FOLDER")
    publish(sys.argv[1], Path(sys.argv[2]))
