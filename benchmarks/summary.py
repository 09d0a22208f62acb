"""The benchmark's tables and plot, from the latest run of each stage."""

import json
from pathlib import Path
from typing import Any

from benchmarks.measure import Row
from grnbench.io.atomic import atomic_write, write_text


def as_record(row: Row) -> dict[str, Any]:
    ratio = row.peer.seconds / row.ours.seconds if row.peer else None
    missed = ratio is not None and row.goal is not None and ratio < row.goal
    skipped = row.peer_name and not row.peer
    return {
        "Stage": row.stage,
        "Size": row.size,
        "Seconds": _rounded(row.ours.seconds),
        "MB": f"{row.ours.peak_mb:,.0f}",
        "Peer": row.peer_name + (" (skipped)" if skipped else ""),
        "Its seconds": _rounded(row.peer.seconds) if row.peer else "",
        "Its MB": f"{row.peer.peak_mb:,.0f}" if row.peer else "",
        "Ratio": _rounded(ratio) if ratio else "",
        "Goal": f"{row.goal:.3g}" + (" **missed**" if missed else "") if ratio and row.goal else "",
        "Note": row.note,
    }


def write_summary(files: list[Path], folder: Path) -> None:
    stages = {file.stem: json.loads(file.read_text()) for file in files if file.exists()}
    parts = (f"\n## `{stage}`\n\n{_table(records)}" for stage, records in stages.items())
    write_text(folder / "benchmarks.md", f"# The tables of `make bench`\n{''.join(parts)}")
    if compared := [record for records in stages.values() for record in records if record["Ratio"]]:
        _plot(compared, folder / "benchmarks.png")


def _table(records: list[dict[str, str]]) -> str:
    used = [key for key in records[0] if any(record[key] for record in records)]
    lines = [used, ["---"] * len(used), *([record[key] for key in used] for record in records)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _plot(records: list[dict[str, str]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 1 + 0.22 * len(records)), layout="constrained")
    axes = figure.subplots()
    ratios = [float(record["Ratio"].replace(",", "")) for record in records]
    labels = [f"{record['Stage']}, {record['Size']}: {record['Peer']}" for record in records]
    bars = axes.barh(range(len(records)), [ratio - 1 for ratio in ratios], left=1, color="#0072B2")
    axes.bar_label(bars, [f"{record['Ratio']}×" for record in records], padding=3, fontsize=8)
    axes.set_yticks(range(len(records)), labels, fontsize=8)
    axes.axvline(2, color="grey", linestyle=":")
    axes.set(xscale="log", xlabel="The peer's time divided by ours", ylim=(len(records), -1))
    axes.set_xlim(min(*ratios, 1) / 3, max(ratios) * 4)  # room for the labels
    axes.spines[["top", "right"]].set_visible(False)
    with atomic_write(path) as scratch:
        figure.savefig(scratch, dpi=110)
