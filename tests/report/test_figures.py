import io
import re
import zlib
from functools import partial
from itertools import combinations

import matplotlib
import numpy as np
import pandas as pd
import pytest
from fontTools.ttLib import TTFont

from grnbench.evaluation.statistics import ALPHA, compare
from grnbench.report.document import Figure
from grnbench.report.plots import Panel, bar_panels, box_panels
from grnbench.report.ranks import rank_panels
from grnbench.report.style import GREY, colours, render
from tests.report.fake_run import NAMES, STRENGTHS


def bars(comparison):
    """The spans of the bars that the diagram really holds."""
    (ax,) = rank_panels("title", {"F": comparison}).axes
    level = [line for line in ax.lines if len(set(line.get_ydata())) == 1]
    return [(min(line.get_xdata()), max(line.get_xdata())) for line in level]


def test_one_bar_joins_methods_within_the_critical_difference():
    assert bars(compare(pd.DataFrame([[0.9, 0.5, 0.5]] * 4, columns=list("abc")))) == [(1, 2.5)]


@pytest.mark.parametrize("seed", range(6))
def test_bars_agree_with_the_pairwise_table(seed):
    scores = np.random.default_rng(seed).integers(0, 4, (5 + 4 * seed, 6)) + np.arange(6)
    result = compare(pd.DataFrame(scores, columns=list("abcdef")))
    spans = bars(result)
    for first, second in combinations(result.ranks.index, 2):
        joined = any(a <= result.ranks[first] and result.ranks[second] <= b for a, b in spans)
        assert joined == (result.pairwise.at[first, second] >= ALPHA)


def test_a_box_spans_the_quartiles():
    (ax,) = box_panels("title", [Panel("", "F", pd.DataFrame({"a": [0, 1, 2, 3, 8]}))]).axes
    assert set(ax.collections[0].get_paths()[0].vertices[:, 0]) == {1, 3}


def test_colours_are_distinct_and_do_not_follow_order_or_company():
    methods = [*STRENGTHS, *NAMES]
    chosen = colours(methods)
    assert len(set(chosen.values()) - {GREY}) == len(methods)
    assert colours(methods[::-1]) == chosen
    assert colours(STRENGTHS).items() <= chosen.items()
    assert colours(["mine"])["mine"] == colours([*STRENGTHS, "mine"])["mine"]


def test_bytes_depend_on_neither_the_clock_nor_the_users_settings(monkeypatch):
    panels = [Panel("$x^$", "F", pd.DataFrame({"$x^$": [0.1, 0.2], "b": np.nan}))]
    figure = Figure("name", "caption", partial(bar_panels, "$x^$", panels), title="Title")
    first = render(figure)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    with matplotlib.rc_context({"figure.facecolor": "red", "text.usetex": True}):
        assert render(figure) == first
    assert first["pdf"].startswith(b"%PDF")
    assert first["png"].startswith(b"\x89PNG")


def test_a_pdf_embeds_its_glyphs_without_the_layout_tables():
    panels = [Panel("Panel", "F", pd.DataFrame({"AV": [0.1]}))]
    pdf = render(Figure("name", "caption", partial(bar_panels, "Title", panels), title=""))["pdf"]
    stream = re.search(rb"/Length1 \d+[^>]*>>\s*stream\n(.*?)\nendstream", pdf, re.DOTALL)[1]
    font = TTFont(io.BytesIO(zlib.decompress(stream)))
    assert {"A", "V"} <= set(font.getGlyphOrder())
    assert not {"GPOS", "GSUB"} & set(font.keys())
