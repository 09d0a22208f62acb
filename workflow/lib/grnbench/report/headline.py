"""The findings of a finished run, for the terminal. This loads no data library."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

HEADLINE = "summary/headline.json"
GAP = 3
"""The characters between two columns."""
PLACES = {
    "Report": "report.html",
    "Scores": "tables/scores.tsv",
    "Tables": "summary",
    "Figures": "figures",
}


def print_headline(folder: Path) -> None:
    """Print each study's question, table and finding, and where the results are."""
    console = Console(highlight=False)
    for answer in json.loads((folder / HEADLINE).read_bytes()):
        console.print(Text(f"\n{answer['question']}", "bold"), Text(answer["finding"]), sep="\n")
        console.print(*_tables(answer["headings"], answer["rows"], console.width))
        console.print(Text(answer["caption"], "dim"))
        console.print(Text(" ".join(answer["sentences"])))
    console.print()
    for label, path in PLACES.items():
        console.print(Text.assemble((f"{label:9}", "bold"), str(folder / path)), soft_wrap=True)


def _tables(headings: list[str], rows: list[list[Any]], room: int) -> Iterator[Table]:
    """As many tables as the columns need, each with the rows' names. Only headings wrap."""
    widths = [
        max(map(len, [*heading.split(), *(row[place][0] for row in rows)]), default=0)
        for place, heading in enumerate(headings)
    ]
    widths[0] = min(widths[0], room // 2)
    parts = [[0]]
    for place in range(1, len(headings)):
        if parts[-1][1:] and sum(widths[each] + GAP for each in [*parts[-1], place]) > room:
            parts.append([0])
        parts[-1].append(place)
    for part in parts:
        columns = (
            Column(
                Text(headings[place]),
                justify="right" if place else "left",
                overflow="fold",
                width=widths[place],
            )
            for place in part
        )
        table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
        for row in rows:
            table.add_row(*(Text(row[place][0], "bold green" * row[place][1]) for place in part))
        yield table
