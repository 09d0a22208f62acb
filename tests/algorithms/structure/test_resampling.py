import numpy as np
import pandas as pd
import pytest

import grnbench
from benchmarks.structure_confidence import RATES, discoveries, planted
from tests.algorithms.structure.plain import random_table


@pytest.mark.parametrize("kind", ["bulk", "counts"])
def test_confident_arcs_are_planted_ones(kind):
    means = sum(discoveries(*planted(kind, 10, seed), "hc", 40) for seed in range(6)) / 6
    for rate in RATES:
        assert means.loc[rate, "false share"] <= rate
        assert means.loc[rate, "found"] > 0.5


def test_noise_gives_next_to_no_confident_arcs_where_the_learner_finds_many():
    tables = [planted("bulk", 0, seed)[0].head(30) for seed in range(6)]
    false = sum(discoveries(table, set(), "hc", 40) for table in tables)["false"]
    assert false[1] > 30
    assert false[0.1] <= 2


def test_depth_alone_gives_no_confident_arcs_even_if_it_is_not_corrected():
    counts, _ = planted("counts", 0, 0)
    arcs = grnbench.learn(counts, method="hc", normalise="none", confidence=True, resamples=40)
    assert (len(arcs) > 10, (arcs.fdr <= 0.1).sum()) == (True, 0)
    assert len(grnbench.learn(counts, method="hc")) < 3


def test_a_collider_has_stable_directions():
    rng = np.random.default_rng(0)
    a, b = rng.integers(2, size=(2, 600))
    table = pd.DataFrame({"a": a, "b": b, "c": a + b + (rng.random(600) < 0.2)})
    arcs = grnbench.learn(table, confidence=True, resamples=6)
    assert (
        arcs[["target", "stability", "direction_stability"]].to_numpy().tolist()
        == [["c", 1, 1]] * 2
    )


def test_the_order_of_rows_and_columns_and_threads_change_nothing_but_the_seed_does():
    table = random_table(0, 100, count=12)
    frame = pd.DataFrame(table.codes.T, columns=table.variables)
    settings = {"method": "hc", "confidence": True, "resamples": 10}
    arcs = grnbench.learn(frame, threads=1, **settings)
    assert grnbench.learn(frame.iloc[::-1, ::-1], threads=2, **settings).equals(arcs)
    assert not grnbench.learn(frame, seed=2, **settings).equals(arcs)


def test_a_users_learner_sees_its_own_names_and_no_row_twice():
    rng, seen = np.random.default_rng(0), []
    bits = {f"bit{at}": np.arange(64) >> at & 1 for at in range(6)}
    table = pd.DataFrame({**bits, "copy": bits["bit2"], "many": rng.permutation(64) % 5})

    def learner(table):
        seen.append((len(table), table.duplicated().any(), table["many"].max() > 1))
        return [("bit2", "copy")] if table["bit2"].equals(table["copy"]) else []

    arcs = grnbench.learn(table, method=learner, confidence=True, resamples=6, threads=1)
    assert [facts for facts in seen if facts[0] < 64] == [(32, False, True)] * 6
    assert (arcs.stability[0], arcs.fdr[0]) == (1, 1 / 4)
