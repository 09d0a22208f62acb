import json

import numpy as np
import pandas as pd
import pytest

from grnbench.evaluation.chance import beats_chance
from grnbench.evaluation.ranking import ranking_measures
from grnbench.report.formats import as_markdown
from grnbench.report.latex import as_latex
from grnbench.report.style import render
from grnbench.studies.build import report_contents
from grnbench.studies.run import Run
from tests.report.fake_run import fake_tables, save_run

SETS = {"tiny": ("cells", 0.5), "wide": ("cells", 0.01), "coli": ("bulk", 0.01)}
LIFTS = {
    "ours": {"tiny": 1.0, "wide": 4, "coli": 8},
    "plain": {"tiny": 1.08, "wide": 1, "coli": 8.5},
    "slow": {"tiny": 1.0, "coli": 18},
    "theirs": {"coli": 3},
}
NOTES = [
    ("ours", "coli", "informed", ""),
    ("slow", "wide", "left out", "90"),
    ("theirs", "coli", "published", "https://example.org/edges.tsv"),
]


@pytest.fixture(scope="module")
def contents(tmp_path_factory):
    tables = fake_tables(tuple(SETS), inference=tuple(LIFTS), strengths={}, splits=())
    kinds, chances = pd.DataFrame(SETS).iloc[0], pd.DataFrame(SETS).iloc[1].astype(float)
    rankings = tables["rankings"].assign(chance=lambda t: t.dataset.map(chances))
    lifts = [LIFTS[row.inference].get(row.dataset, np.nan) for row in rankings.itertuples()]
    rankings = rankings.assign(average_precision=rankings.chance * lifts, edges=100)
    notes = pd.DataFrame(NOTES, columns=["method", "dataset", "note", "detail"])
    kept = {
        "datasets": tables["datasets"].assign(kind=lambda t: t.dataset.map(kinds)),
        "rankings": rankings.assign(candidates=100 / rankings.chance).dropna(),
        "notes": notes.assign(kind="inference"),
    }
    return report_contents(Run(save_run(tmp_path_factory.mktemp("run"), kept)))


def table(contents, name):
    return next(each for each in contents.tables if each.name == name)


def test_each_kind_counts_once_and_a_gap_is_no_score(contents):
    (answer,) = contents.answers
    lifts = answer.table.frame.set_index("method")
    assert lifts.loc["ours"].to_dict() == pytest.approx(
        {"cells": 2, "bulk": 8, "all kinds": 4, "unseen data": 2}
    )
    assert lifts.loc["slow"].notna().tolist() == [False, True, False, False]
    assert answer.finding == (
        "No overall winner: ours leads the methods that ran on every data set (lift 4.00), and "
        "trails 1 that ran on fewer."
    )
    assert "Ahead of ours on the fewer data sets where they ran: slow." in answer.sentences
    partial = table(contents, "leaderboard-inference-partial").frame.set_index("method")
    assert partial.loc["slow"].tolist() == pytest.approx([2, 18**0.5, 8**0.5])


def test_the_caveats_are_stated_and_marked(contents):
    said = " ".join([*contents.answers[0].sentences, *contents.answers[0].notes])
    assert "No method clearly beats chance on tiny:" in said
    assert "The design of ours was informed by coli," in said
    assert "slow on 1 data set (1.5)" in said
    text = as_markdown(table(contents, "leaderboard-inference-by-data-set"))
    assert all(part in text for part in ("0.0800†", "0.0300‡", "‡ Not run here"))
    assert text.count("†") == text.count("‡") == 2
    assert r"8.00\dag{}" in as_latex(contents.answers[0].table)
    assert table(contents, "left-out").frame.to_numpy().tolist() == [["slow", "wide", 90]]
    assert table(contents, "data-sets").frame.informed.tolist() == ["", "", "ours"]
    assert render(contents.figures[0])["png"]


def test_held_out_groups_and_regulators_lead(tmp_path):
    splits = ("pairs", "regulators", "groups")
    tables = fake_tables(predictors=("stacked",), splits=splits, strengths={})
    contents = report_contents(Run(save_run(tmp_path, tables)))
    assert [answer.question.split()[-3] for answer in contents.answers] == list(splits[::-1])


def test_the_best_of_random_methods_seldom_beats_chance():
    rng, is_edge = np.random.default_rng(5), np.arange(60) < 8
    scores = [ranking_measures(rng.random(60), is_edge)["average_precision"] for _ in range(1000)]
    bests = np.reshape(scores, (200, 5)).max(axis=1)
    assert sum(beats_chance(best, 8, 60, 5) for best in bests) <= 20


def test_a_methods_own_variants_are_not_its_rivals(tmp_path):
    strengths = {"ours": 0.3, "ours+hubs": 0.29, "informed": 0.4, "other": 0.1}
    names = [f"set{number}" for number in range(7)]
    tables = fake_tables(tuple(names), inference=tuple(strengths), strengths={}, splits=())
    rankings = tables["rankings"].query("inference != 'informed' or dataset == 'set0'")
    rankings = rankings.assign(average_precision=rankings.inference.map(strengths))
    folder = save_run(tmp_path, {"datasets": tables["datasets"], "rankings": rankings})
    entries = [{"name": "ours", "sample_table": False}, {"name": "informed", "method": "ours"}]
    (folder / "provenance.json").write_text(json.dumps({"configuration": {"rankings": entries}}))
    (answer,) = report_contents(Run(folder)).answers
    assert answer.finding.endswith("and clearly leads the runner-up.")
    assert "the runner-up, other" in answer.sentences[0]
    assert "Variants of ours do not count as its rivals: ours+hubs, informed." in answer.sentences


def test_a_strong_rival_that_lacks_a_data_set_is_named(tmp_path):
    lifts, names = {"ours": 4, "nearly": 3, "plain": 2}, [f"set{number}" for number in range(7)]
    tables = fake_tables(tuple(names), inference=tuple(lifts), strengths={}, splits=())
    rankings = tables["rankings"].query("inference != 'nearly' or dataset != 'set0'")
    rankings = rankings.assign(average_precision=rankings.chance * rankings.inference.map(lifts))
    kinds = np.where(tables["datasets"].dataset < "set3", "bulk", "cells")
    kept = {"datasets": tables["datasets"].assign(kind=kinds), "rankings": rankings}
    said = " ".join(report_contents(Run(save_run(tmp_path, kept))).answers[0].sentences)
    assert "the runner-up, plain" in said
    assert "is nearly, with a lift of 3.00 on its 6 blocks, where ours has 4.00." in said
