"""The method that `focus` names against each other one, whether or not it wins."""

from functools import partial

import pandas as pd

from grnbench.data.errors import counted
from grnbench.evaluation.metrics import METRICS
from grnbench.evaluation.statistics import ALPHA, FEWEST_BLOCKS, effect_sizes, paired_tests
from grnbench.report.document import (
    CONTROL,
    Answer,
    Details,
    Figure,
    Item,
    Section,
    Table,
    labelled,
)
from grnbench.report.formats import heading
from grnbench.report.plots import gain_panel
from grnbench.studies.boards import Board, all_boards
from grnbench.studies.caveats import informed_sentence
from grnbench.studies.run import Run

BETTER, WORSE = "focus is better", "focus is worse"
UNDECIDED, TOO_FEW = "not significant", "too few blocks"
INTERVAL = ["gain", "gain_low", "gain_high"]
FORMATS = {**dict.fromkeys(INTERVAL, "+.3f"), "effect_size": "+.2f"}
TESTS = (
    "with its 95% confidence interval over the blocks that both have. A positive gain favours it. "
    "p is from a two-sided Wilcoxon test, corrected for false discovery"
)
NOISE_LEVELS = (
    "Each level of noise or dropout is a block. Those of one data set share a network, so the "
    "intervals and p-values are somewhat optimistic."
)
EFFECT = "The effect size is the rank-biserial correlation, from −1 (always worse) to 1."


def focus_sections(run: Run) -> list[Section]:
    if run.focus is None:
        return []
    boards = [board.rivals for board in all_boards(run)]
    sections = [_section(b, b.focus) for b in boards if b.focus and len(b.methods) > 1]
    lack = f"This run has no scores of both {run.focus} and another method of its kind."
    return sections or [Section("Focus", [lack])]


def _section(board: Board, method: str) -> Section:
    name, label = f"focus-{board.name}", heading(board.metric)
    tests = _tests(board, method, board.metric)
    caption = f"The gain of {method} in {label} over each other method, {TESTS}."
    draw = partial(
        gain_panel,
        f"{method} against each other method",
        f"gain in {label}",
        _gains(board, method, board.metric),
        tests[INTERVAL],
    )
    figure_caption = (
        f"The gain of {method} in {label}. A dot is a block, the diamond their mean, and the line "
        f"its 95% confidence interval. Right of zero, {method} is better."
    )
    items: list[Item] = [
        Figure(name, figure_caption, draw, title=f"The gain of {method} on each block"),
        Table(
            name,
            f"{caption} {EFFECT}{board.scope}",
            labelled(tests, "method"),
            FORMATS,
            title=f"Tests of {method} against each other method",
        ),
        *_other_metrics(board, method),
    ]
    overview = labelled(tests[[*INTERVAL, "p_adjusted", "result"]], "method")
    shares_networks = board.cells.block.nunique() > board.cells.dataset.nunique()
    informed = informed_sentence(board.run, board.kind, board.cells.dataset.unique())
    answer = Answer(
        f"{board.title}: how does {method} compare with each other method?",
        _finding(method, label, tests),
        [_too_few(tests), NOISE_LEVELS if shares_networks else "", informed],
        Table(
            f"{name}-overview",
            caption + board.scope,
            overview,
            FORMATS,
            title=f"{board.title}: {method} against the others",
        ),
    )
    return Section(f"Focus: {board.title.lower()}", items, answer)


def _other_metrics(board: Board, method: str) -> list[Item]:
    directed = [name for name in board.other_metrics if METRICS[name].best]
    tests = {heading(name): _tests(board, method, name) for name in directed}
    if not tests:
        return []
    table = pd.concat(tests, names=["metric", "method"]).query("blocks > 0")
    caption = (
        f"The gain of {method} on the other metrics, {TESTS} within each metric. To pick a metric "
        f"by its p would overstate the evidence. {EFFECT}"
    )
    frame = table.reset_index(allow_duplicates=True)
    title = f"The gain of {method} on the other metrics"
    shown = Table(f"focus-{board.name}-metrics", caption, frame, FORMATS, title=title)
    return [Details("On the other metrics", [shown])]


def _gains(board: Board, method: str, metric: str) -> pd.DataFrame:
    """Blocks by the other methods. A gain is positive where `method` is better."""
    scores = board.scores(metric)
    differences = scores.drop(columns=method).rsub(scores[method], axis=0)
    return differences if METRICS[metric].best == "highest" else -differences


def _tests(board: Board, method: str, metric: str) -> pd.DataFrame:
    scores, gains = board.scores(metric), _gains(board, method, metric)
    tests = paired_tests(
        {other: (scores[method], scores[other]) for other in gains},
        higher_is_better=METRICS[metric].best == "highest",
    ).join(effect_sizes(gains))
    result = pd.Series(UNDECIDED, tests.index).mask(tests.blocks < FEWEST_BLOCKS, TOO_FEW)
    tests["result"] = result.mask(tests.p_adjusted < ALPHA, WORSE).mask(tests.better, BETTER)
    counts = ["blocks", "wins", "losses", "p_value", "p_adjusted", "result"]
    tests = tests.rename(columns={"first": "focus", "second": "other"})
    return tests[["focus", "other", *INTERVAL, "effect_size", *counts]].sort_values(
        "gain", kind="stable"
    )


def _finding(method: str, label: str, tests: pd.DataFrame) -> str:
    tests = tests[tests.blocks > 0]
    if tests.empty:
        return f"No data set has a score for both {method} and another method."
    others = counted(len(tests), "other")
    if (tests.result == TOO_FEW).all():
        finding = (
            f"In mean {label}, {method} is ahead of {(tests.gain > 0).sum()} of {others} and "
            f"behind {(tests.gain < 0).sum()}, on too few blocks for a test."
        )
    else:
        better, worse = ((tests.result == result).sum() for result in (BETTER, WORSE))
        finding = (
            f"In {label}, {method} is significantly better than {better} of {others}, and "
            f"significantly worse than {worse}."
        )
    beaten_by_control = any(name.endswith(CONTROL) for name in tests.index[tests.gain < 0])
    return finding + (" A control scores more." if beaten_by_control else "")


def _too_few(tests: pd.DataFrame) -> str:
    blocks = tests.blocks[tests.result == TOO_FEW]
    if blocks.empty:
        return ""
    return (
        f"A test needs {FEWEST_BLOCKS} blocks, and {len(blocks)} of "
        f"{counted(len(tests), 'comparison')} have at most {blocks.max()}. "
        "Add data sets; repeats and sample sizes add no blocks."
    )
