"""`learn` with prior knowledge and confidence, and Bayesian networks in and out."""

import gzip
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pgmpy.readwrite import BIFReader

import grnbench
from grnbench.data.errors import UserError
from grnbench.simulation.bayesian import example_file

HC = "--method hc --threads 1"


def arcs(edges):
    return {*zip(edges.regulator, edges.target, strict=True)}


@pytest.fixture
def chain(command):
    """z → y → x, and w alone. In every fourth sample z was set, and in as many y."""
    rng = np.random.default_rng(0)
    target = np.tile(["", "z", "control", "y"], 300)
    z = np.where(target == "z", 1, rng.random(1200) < 0.3)
    y = np.where(target == "y", 0, z ^ (rng.random(1200) < 0.1))
    x, w = y ^ (rng.random(1200) < 0.1), rng.integers(2, size=1200)
    table = pd.DataFrame({"z": z, "y": y, "x": x, "w": w})
    table.to_csv("chain.csv", index=False)
    table.assign(set=target).to_csv("set.csv", index=False)
    return table.assign(set=target)


def test_reversible_arcs_are_named_or_marked_and_read_back(command, chain, write):
    plain = command(f"learn chain.csv {HC} -o plain.tsv")
    assert "cannot tell the direction of 2 of 2 arcs" in plain.err
    assert list(pd.read_table("plain.tsv")) == ["regulator", "target", "score"]
    command(f"learn chain.csv {HC} --confidence --resamples 10 -o marked.tsv")
    marked = pd.read_table("marked.tsv")[["reversible", "stability", "direction_stability"]]
    assert marked.to_numpy().tolist() == [[True, 1, 0.5]] * 2
    write("truth.tsv", "z y", "y x")
    scores = [command(f"score {name}.tsv --truth truth.tsv").out for name in ("plain", "marked")]
    assert scores[0] == scores[1] != ""


def test_lists_of_arcs_as_bnlearn_writes_them(command, chain, write):
    Path("white.csv").write_text('"","from","to"\n"1","w","x"\n')
    write("black.tsv", "regulator target label", "x y 1", "y z 1", "z y 0")
    command(f"learn chain.csv {HC} --require white.csv --forbid black.tsv --fdr 0.05 -o out.tsv")
    edges = pd.read_table("out.tsv")
    assert arcs(edges) == {("z", "y"), ("y", "x"), ("w", "x")}
    assert not edges.reversible.any()
    assert edges.score.iloc[-1] < 0.001


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"require": [("x", "y"), ("y", "z"), ("z", "x")]}, "have the cycle"),
        ({"require": [("x", "x")]}, "cycle x → x"),
        ({"require": [("x", "y")], "forbid": [("x", "y")]}, "'x → y' are also forbidden"),
        ({"require": [("x", "y")], "regulators": ["z"]}, "start at no regulator"),
        ({"forbid": [("x", "Y")]}, "`forbid` names 'Y'"),
        ({"forbid": [("x", "y")], "method": "ges"}, "ges cannot heed"),
        ({"interventions": "sett"}, "no column 'sett'"),
        ({"interventions": "w"}, "name '1'"),
        ({"resamples": 10}, "only with `--confidence`"),
        ({"fdr": 5}, "`fdr` must"),
        ({"save_model": "model.tsv"}, "end it in .bif"),
        ({"normalise": "counts"}, "not for states"),
    ],
)
def test_a_setting_that_cannot_hold_is_refused(chain, settings, message):
    with pytest.raises(UserError, match=re.escape(message)):
        grnbench.learn("chain.csv", **{"method": "hc", **settings})


def test_interventions_tell_directions_wherever_their_column_stands(chain):
    settings = {"method": "hc", "interventions": "set", "mark_reversible": True}
    edges = grnbench.learn("set.csv", **settings)
    assert (arcs(edges), edges.reversible.any()) == ({("z", "y"), ("y", "x")}, False)
    named = chain.rename(index="cell{}".format)
    gapped = pd.concat([chain.head(3).assign(x=np.nan), chain], ignore_index=True)
    for table, more in [
        (named, {}),
        (named.drop(columns="set").T, {"samples": named[["set"]][::-1], "genes_in": "rows"}),
        (gapped, {"missing": "drop-samples"}),
    ]:
        assert grnbench.learn(table, **settings, **more).equals(edges)


def test_pgmpy_reads_the_fitted_tables(command, chain):
    command(f"learn set.csv {HC} --interventions set -o model.bif")
    model = BIFReader("model.bif").get_model()
    assert model.check_model()
    assert ({*model.edges}, {*model.nodes}) == ({("z", "y"), ("y", "x")}, {*"wxyz"})
    observed = chain[chain.set != "y"]
    for state in 0, 1:
        counts = observed.y[observed.z == state]
        fitted = model.get_cpds("y").get_value(y="1", z=str(state))
        assert fitted == pytest.approx((counts.sum() + 1 / 4) / (len(counts) + 1 / 2))
    command(f"learn set.csv {HC} --interventions set --top 1 --save-model top.bif.gz -o top.tsv")
    best = BIFReader(string=gzip.decompress(Path("top.bif.gz").read_bytes()).decode()).get_model()
    assert {*best.edges} == arcs(pd.read_table("top.tsv")) < {*model.edges}


def test_states_keep_their_names_as_far_as_bif_allows(command):
    words = ["None", "very high", "(0,5]"] * 40
    level = np.tile([0.5, 10.5, 20.5], 40) + np.repeat([0, 1], 60)
    columns = {"blood pressure": words, "defaulted": level, "gap": ["", "7", "12"] * 40, "one": 3}
    pd.DataFrame(columns).to_csv("odd.csv", index=False)
    outcome = command(f"learn odd.csv {HC} --missing state -o odd.bif")
    assert "written as 'blood_pressure', 'default_ed', '_0_5]'" in outcome.err
    model = BIFReader("odd.bif").get_model()
    assert model.check_model()
    assert model.states == {
        "blood_pressure": ["_0_5]", "None", "very high"],
        "default_ed": ["0.5_to_1.5", "10.5_to_11.5", "20.5_to_21.5"],
        "gap": ["missing", "7", "12"],
        "one": ["3"],
    }
    pd.DataFrame({"Dl": words, "dl": words}).to_csv("alike.csv", index=False)
    assert "cannot tell 'Dl', 'dl' apart" in command(f"learn alike.csv {HC} -o alike.bif").error
    assert not Path("alike.bif").exists()
    assert "Cannot write edges.bif" in command("reduce odd.csv --method none -o edges.bif").error


def test_a_bayesian_network_is_sampled_learned_and_scored(command, write):
    sachs = example_file("sachs")
    assert command("simulate --samples 5000 -o . --topology", sachs).status == 0
    made = grnbench.simulate(samples=5000, topology=sachs)
    assert made.expression.astype(str).equals(pd.read_table("expression.tsv"))
    assert {*made.expression.PKA} == {"LOW", "AVG", "HIGH"}
    command("learn expression.tsv -o learned.tsv")
    assert command("score learned.tsv --truth", sachs).measures["shd"] == 0
    # In `cancer`, Pollution → Cancer ← Smoker, and Cancer → Xray and Dyspnoea.
    write("wrong.tsv", "Pollution Cancer", "Smoker Cancer", "Xray Cancer", "Xray Dyspnoea")
    measures = command("score wrong.tsv --truth", example_file("cancer")).measures
    assert (measures["shd"], measures["ushd"], measures["true_edges"]) == (3, 2, 4)
    assert "shd" not in command("score learned.tsv --truth reference.tsv").measures
    assert "whole model" in command("simulate --samples 5 --noise 1 -o . --topology", sachs).error
    assert "--genes" in command("simulate --samples 5 -o .").error
