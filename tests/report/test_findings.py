import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grnbench.studies.findings import Contest

STEPS = np.arange(1, 9) / 1000


def contest(blocks=8, metric="f_score", **others):
    scores = {"a": np.full(8, 0.5), "b": 0.4 - STEPS, "degree (control)": 0.2 - STEPS} | others
    return Contest(pd.DataFrame(scores)[:blocks], metric)


def test_a_clear_lead_is_said_of_the_runner_up_and_of_the_control():
    found = contest()
    assert found.finding == "a has the highest mean F, 0.500, and clearly leads the runner-up."
    assert [each.partition(". ")[2] for each in found.sentences()[:2]] == [
        "This can be told from chance: it wins on 8 of 8 blocks (p = 0.00781)."
    ] * 2
    assert "the best control, degree (" in found.sentences()[1]


def test_a_lead_that_may_be_chance_names_no_winner_although_the_methods_differ():
    found = contest(b=0.5 + STEPS * [1, -1, 1, -1, 1, -1, 1, -1])
    assert found.finding.startswith("No clear winner: a (mean F 0.500) and b")
    runner_up, control, _ = found.sentences()
    assert "This cannot be told from chance: it wins on 4 of 8" in runner_up
    assert "This can be told" in control


@pytest.mark.parametrize("blocks", range(1, 8))
def test_a_test_needs_six_blocks(blocks):
    found = contest(blocks)
    assert ("too few" in found.finding) == (blocks < 6)
    assert all(("needs 6 blocks" in each) == (blocks < 6) for each in found.sentences()[:2])


def test_one_lucky_block_that_lifts_a_mean_is_no_clear_lead():
    scores = pd.DataFrame({"lucky": [9.0, *[0.1] * 19], "steady": 0.2 + np.arange(20) / 1000})
    assert Contest(scores, "f_score").finding.startswith("No clear winner: lucky")


def test_a_baseline_stands_in_for_a_control_also_where_lower_is_better():
    scores = pd.DataFrame({"hc": 30 + STEPS, "mine": 20 + 2 * STEPS})
    weak, strong = (
        Contest(scores, "shd", baseline=("no edges", pd.Series(edges, scores.index)))
        for edges in (40.0, 15.0)
    )
    assert weak.finding.startswith("mine has the lowest mean SHD, 20.0, and clearly")
    assert strong.finding.startswith("No method beats the best control: no edges has")
    said = strong.sentences()[1]
    assert said.startswith("mine is 5.01 behind the best control, no edges (15.0). This can be")


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(1, 20), st.integers(0, 999))
def test_no_sentence_takes_back_a_clear_winner(blocks, seed):
    values = np.random.default_rng(seed).random((blocks, 3)) + np.array([0.5, 0, 0.2])
    found = Contest(pd.DataFrame(values, columns=["a", "b", "c (control)"]), "f_score")
    is_confirmed = all("ahead of" in x and "This can be" in x for x in found.sentences()[:2])
    assert ("clearly leads" in found.finding) == is_confirmed
