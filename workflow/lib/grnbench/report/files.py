"""Write a run's `summary/`, `figures/` and `report.html`."""

import json
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from grnbench.io.atomic import atomic_write
from grnbench.report.contents import CONTENTS
from grnbench.report.document import Answer, Contents, Exhibit, Figure, Table
from grnbench.report.formats import as_markdown, as_tsv, columns, rows
from grnbench.report.headline import HEADLINE
from grnbench.report.latex import as_latex
from grnbench.report.page import page
from grnbench.report.style import render

WRITERS = {"tsv": as_tsv, "md": as_markdown, "tex": as_latex}


def write_files(folder: Path, contents: Contents, threads: int) -> None:
    rendered: dict[Exhibit, dict[str, bytes]] = {
        table: {ending: write(table).encode() for ending, write in WRITERS.items()}
        for table in contents.tables
    }
    rendered.update(zip(contents.figures, _render_all(contents.figures, threads), strict=True))

    files, captions = {HEADLINE: _json(list(map(_headline, contents.answers)))}, {}
    for item, formats in rendered.items():
        for ending, content in formats.items():
            path = f"{'summary' if isinstance(item, Table) else 'figures'}/{item.name}.{ending}"
            files[path], captions[path] = content, f"{item.heading}. {item.caption}"
    _remove_stale(folder, captions)
    html = page(contents, rendered)
    # The list comes first and the page last, so that a killed run leaves no file unlisted.
    for path, content in {CONTENTS: _json(captions), **files, "report.html": html.encode()}.items():
        with atomic_write(folder / path) as scratch:
            scratch.write_bytes(content)


def _render_all(figures: list[Figure], threads: int) -> list[dict[str, bytes]]:
    # A forked worker has the libraries loaded. Where forking is unsafe, loading eats the gain.
    if min(threads, len(figures)) < 2 or sys.platform != "linux":
        return list(map(render, figures))
    with ProcessPoolExecutor(
        min(threads, len(figures)), multiprocessing.get_context("fork")
    ) as pool:
        return list(pool.map(render, figures))


def _remove_stale(folder: Path, current: dict[str, str]) -> None:
    """Delete what an earlier report listed as its own and this one lacks, and nothing else."""
    if (folder / CONTENTS).exists():
        stale = json.loads((folder / CONTENTS).read_bytes()).keys() - current.keys()
        for path in [*folder.glob("summary/*"), *folder.glob("figures/*")]:
            if path.relative_to(folder).as_posix() in stale:
                path.unlink()


def _headline(answer: Answer) -> dict[str, object]:
    shown = columns(answer.table)
    return {
        "question": answer.question,
        "finding": answer.finding,
        "sentences": [each for each in (*answer.sentences, *answer.notes) if each],
        "caption": answer.table.caption,
        "headings": [column.heading for column in shown],
        "rows": [[(cell.text, cell.bold) for cell in row] for row in rows(shown)],
    }


def _json(content: object) -> bytes:
    return (json.dumps(content, indent=1, ensure_ascii=False) + "\n").encode()
