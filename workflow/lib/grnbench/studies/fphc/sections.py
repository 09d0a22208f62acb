"""The FPHC study: neighbour selection, structure learning, and the paper's claims."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from grnbench.data.errors import counted
from grnbench.evaluation.statistics import DECIMALS, complete
from grnbench.report.document import (
    Answer,
    Details,
    Figure,
    Item,
    Section,
    Table,
    labelled,
    slug,
)
from grnbench.report.plots import Panel, bar_panels, line_panels
from grnbench.report.ranks import rank_items
from grnbench.studies.caveats import informed_sentence, left_out_sentence
from grnbench.studies.findings import Contest
from grnbench.studies.fphc.claims import fphc_verdicts
from grnbench.studies.fphc.results import BASELINE, CELL, MEASURES, Results
from grnbench.studies.fphc.trace import trace_panels
from grnbench.studies.run import Run, pivot_means
from grnbench.studies.verdicts import Verdict, tally, verdict_items

DEPTHS = [*(f"fpns-d{depth}" for depth in range(1, 6)), "fpns-unpruned"]
COMPARED = ["fpns-d1", "fpns-d3", "fpns-m2", "mmpc"]
BARS = "A bar is the mean over repeats, and a line their standard deviation."
FORMATS = {
    "shd": ".1f",
    "ushd": ".1f",
    "edges": ".1f",
    "true_edges": ".1f",
    "tests": ",.0f",
    "scores": ",.0f",
}


def fphc_sections(run: Run) -> list[Section]:
    if (results := Results.of(run)) is None:
        return []
    verdicts = fphc_verdicts(results)
    caption = "The claims of Xing et al. 2018, against this run."
    items: list[Item] = [
        "Each learner gets the same tables, under shuffled names. F is that of the directed arcs. "
        "Times are CPU seconds on one thread, without start-up and compilation. Tests are of "
        "independence or mutual information, and scores are those computed for a variable with "
        "its parents.",
        *verdict_items("claims-fphc", caption, verdicts),
        *_traces(results),
        *_selection(results),
        *_extremes(results),
        *(item for name in results.series for item in _by_size(results, name)),
        *_one_size(results),
        *_variants(results),
        *rank_items(
            "fphc-ranks",
            "Ranks of the learners",
            "Mean ranks over every network and sample size. The sizes of one network have much "
            "in common, so the tests speak of these networks and not of others.",
            results.comparisons,
        ),
        Details("Every measure for each network and sample size", _all_means(results)),
    ]
    answer = _answer(run, results, verdicts)
    return [Section("FPHC paper: structure learning", items, answer)]


def _figure(number: int, ending: str, title: str, caption: str, draw: Callable[[], Any]) -> Figure:
    name = f"fphc-figure-{number}{ending}"
    return Figure(name, caption, draw, title=title, number=f"Figure {number}")


def _traces(results: Results) -> list[Item]:
    figures: list[Item] = []
    for name, trace in [] if results.traces.empty else results.traces.groupby("dataset"):
        title = f"FPNS for {trace.target.iloc[0]} in {name}, at {trace.samples.iloc[0]} samples"
        caption = (
            "Flooding keeps the variables above the breakpoint in mutual "
            "information, and pruning those whose DPI level is at most θ."
        )
        draw = partial(trace_panels, title, trace)
        figures.append(
            _figure(3, f"-{slug(str(name))}", f"FPNS step by step, in {name}", caption, draw)
        )
    return figures


def _selection(results: Results) -> list[Item]:
    rows = results.neighbours
    if rows.empty or (rows := rows[rows.dataset.isin(results.series)]).empty:
        return []

    def figure(number: int, title: str, methods: list[str]) -> Figure:
        panels = [
            Panel(str(name), measure, pivot_means(group, "samples", "method", measure)[methods])
            for name, group in rows.groupby("dataset", sort=False)
            for measure in ("sensitivity", "specificity")
        ]
        caption = "Sensitivity and specificity, as means over repeats."
        draw = partial(line_panels, title, panels, "samples", 2, log_x=True)
        return _figure(number, "", title, caption, draw)

    wide = rows[rows.method.isin(["fpns-d1", "mmpc"])].pivot(index=CELL, columns="method")
    times = wide.seconds * 1000
    times = times.assign(ratio=times["mmpc"] / times["fpns-d1"]).rename_axis(columns=None)
    if "tests" in wide:  # version 0.1 did not count them
        times = times.join(wide.tests.round().astype(int).add_suffix(" tests"))
    return [
        figure(4, "Neighbours that FPNS selects at each depth", DEPTHS),
        figure(5, "Neighbours that FPNS and MMPC select", COMPARED),
        Table(
            "fphc-table-1",
            "CPU milliseconds of neighbour selection, counting included, and "
            "the tests that it makes.",
            times.reset_index(),
            {"fpns-d1": ".2f", "mmpc": ".2f", "ratio": ".1f"},
            title="The cost of FPNS and MMPC",
            number="Table 1",
        ),
    ]


def _extremes(results: Results) -> list[Item]:
    panels = []
    for name in results.series:
        runs = results.runs[results.runs.dataset == name]
        runs = runs.assign(false_edges=runs.edges - runs.true_edges)
        for size in (runs.samples.min(), runs.samples.max()):
            rows, title = runs[runs.samples == size], f"{name} at {size:,}"
            measures = {
                "true_edges": f"true arcs, of {results.networks.edges[name]}",
                "false_edges": "false or reversed arcs",
                "shd": "SHD",
            }
            panels += [
                Panel(title, label, pivot_means(rows, "repeat", "learner", measure))
                for measure, label in measures.items()
            ]
    title = "What is learned from the fewest and from the most samples"
    return [_figure(6, "", title, BARS, partial(bar_panels, title, panels))] if panels else []


def _by_size(results: Results, name: str) -> list[Item]:
    rows = results.means[results.means.dataset == name]
    rows = rows.assign(seconds=rows.seconds * 1000)
    panels = []
    for measure, label in {**MEASURES, "seconds": "time"}.items():
        unit = "CPU milliseconds" if measure == "seconds" else label
        panels.append(Panel(label, unit, pivot_means(rows, "samples", "learner", measure)))
        if (
            (ratios := pivot_means(rows, "samples", "learner", f"{measure}_ratio"))
            .notna()
            .any(axis=None)
        ):
            panels.append(Panel(f"{label} against {BASELINE}", "ratio", ratios))
    times = [panel for panel in panels if panel.title.startswith("time")]
    lines = partial(line_panels, x_label="samples", columns=2, log_x=True)
    caption = "Means over repeats, as they are and divided by hill climbing's."
    quality, time = f"Structure learning on {name}", f"Time of structure learning on {name}"
    return [
        _figure(
            7, f"-{slug(name)}", quality, caption, partial(lines, quality, panels[: -len(times)])
        ),
        _figure(7, f"-{slug(name)}-time", time, caption, partial(lines, time, times, log_y=True)),
    ]


def _one_size(results: Results) -> list[Item]:
    """The networks that have one sample size, as DREAM3's do."""
    runs = results.runs[~results.runs.dataset.isin(results.series)]
    if runs.empty:
        return []

    def figure(ending: str, title: str, rows: pd.DataFrame, labels: dict[str, str]) -> Figure:
        panels = [
            Panel(str(network), label, pivot_means(group, "repeat", "learner", measure))
            for network, group in rows.groupby("dataset", sort=False)
            for measure, label in labels.items()
        ]
        return _figure(8, ending, title, BARS, partial(bar_panels, title, panels, len(labels)))

    labels = {**MEASURES, "seconds": "CPU milliseconds"}
    raw = runs.assign(seconds=runs.seconds * 1000)
    items: list[Item] = [figure("", "Structure learning at one size", raw, labels)]
    if (baseline := results.baseline(runs)).notna().any(axis=None):
        ratios = runs.assign(**(runs[list(MEASURES)] / baseline))
        labels = {measure: f"{label} ratio" for measure, label in MEASURES.items()}
        title = "The same, divided by hill climbing's mean"
        items.append(figure("-ratios", title, ratios, labels))
    return items


def _variants(results: Results) -> list[Item]:
    if not results.variants:
        return []
    keys, measures = (
        ["kind", "variant", "learner"],
        ["edges", "recall", *MEASURES, "tests", "scores"],
    )
    runs = results.described(pd.concat([results.runs.assign(variant="none"), results.variant_runs]))
    means = runs.groupby(keys, sort=False)[measures].mean().reset_index()
    caption = "The learners under each variant of the settings: means by the kind of network."
    frame, title = (
        means.sort_values("kind", kind="stable"),
        "Other levels, scores, priors and searches",
    )
    return [Details(title, [Table("fphc-variants", caption, frame, FORMATS, title=title)])]


def _all_means(results: Results) -> list[Item]:
    caption, title = "Means over repeats, and their ratios to hill climbing's.", "Every learner"
    tables: list[Item] = [Table("fphc-learners", caption, results.means, FORMATS, title=title)]
    if not results.neighbours.empty:
        caption, title = "Means over repeats.", "Every selector of neighbours"
        tables.append(Table("fphc-neighbours", caption, results.neighbours, FORMATS, title=title))
    return tables


def _answer(run: Run, results: Results, verdicts: list[Verdict]) -> Answer:
    question = "Which learner recovers a known structure best?"
    distances, missing = complete(results.by_block("shd"))
    means = {
        measure: results.by_block(measure).loc[distances.index, distances.columns].mean()
        for measure in ("shd", "ushd", "f_score", "seconds")
    }
    table = pd.DataFrame(means).round(DECIMALS).dropna().sort_values("shd", kind="stable")
    caption = f"Means over {counted(len(distances), 'block')} (networks at a sample size)."
    frame, title = labelled(table, "learner"), "Structure learning: mean scores"
    shown = Table("fphc-overview", caption, frame, FORMATS, best_down=list(means)[:3], title=title)

    # A network without edges misses each true one.
    edges = results.means.groupby(results.blocks).dataset.first().map(results.networks.edges)
    baseline = "a network without edges", edges
    contest = Contest(results.by_block("shd"), "shd", "learner", baseline=baseline)
    hopeless = int((contest.scores.min(axis=1) >= edges[contest.scores.index]).sum())
    sentences = [
        *contest.sentences(),
        informed_sentence(run, "learner", results.networks.index),
        tally(verdicts),
    ]
    notes = [
        f"In {counted(hopeless, 'block')} no learner has a lower SHD than a network without "
        "edges." * bool(hopeless),
        missing,
        left_out_sentence(run, "learner"),
    ]
    return Answer(question, contest.finding, sentences, shown, notes)
