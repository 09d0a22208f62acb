import pandas as pd
import pytest

from grnbench import UserError
from tests.planted import planted
from tests.studies import FILES, Study

UNJUDGED = {"expression": "planted.tsv", "regulators": "tfs.txt"}
DICE = """\
import numpy as np
def dice(expression, regulators):
    rng = np.random.default_rng(abs(hash(expression.to_numpy().sum())))
    return [(tf, gene, rng.random()) for tf in regulators for gene in expression if gene != tf]
"""


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    study, data = Study(tmp_path), planted(1, edges=88)
    data.expression.to_csv("planted.tsv", sep="\t", index=False)
    study.write("tfs.txt", "\n".join(data.regulators))
    return study


def test_methods_are_compared_without_a_reference(study):
    study.write("dice.py", DICE)
    methods = ["pearson", {"name": "dice", "method": "dice.py:dice"}]
    study.configure(datasets={"mine": UNJUDGED}, inference=methods, stability=True, kept_edges=0)
    assert "pearson has the highest mean stability" in study.run("--cores", "1")
    table = study.table("stability").set_index("inference")
    assert table.stability["pearson"] > 0.8
    assert table.stability["dice"] == pytest.approx(table.chance["dice"], abs=0.05)
    assert list(table.best_edges) == [100, 100]
    assert study.table("rankings").empty
    summary = pd.read_csv(study.out / "summary" / "stability.tsv", sep="\t", index_col=0)
    assert summary.mine["pearson"] == pytest.approx(table.stability["pearson"], abs=1e-3)


def test_only_data_with_a_reference_go_through_the_grid(study):
    plan = study.plan(datasets={"mine": UNJUDGED, "tiny": FILES}, stability=True)
    rules = {job.rule for job in plan.jobs if job.labels.get("dataset") == "mine"}
    assert rules == {"dataset", "infer", "edge_list"}
    assert "classify" in {job.rule for job in plan.jobs}


@pytest.mark.parametrize(
    ("keys", "settings", "message"),
    [
        ({}, {"stability": False}, "or set `stability: true`"),
        ({"network": "reference.tsv"}, {}, "takes no 'network'"),
        (
            {},
            {"rankings": [{"name": "x", "files": {"mine": "reference.tsv"}}]},
            "scoring 'x' needs",
        ),
    ],
)
def test_what_needs_a_reference_is_refused_without_one(study, keys, settings, message):
    with pytest.raises(UserError, match=message):
        study.plan(datasets={"mine": UNJUDGED | keys}, **{"stability": True} | settings)
