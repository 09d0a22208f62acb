"""What users stored with version 0.1.0, and the tutorial that they followed, still work.

`study.tar.xz` and `tutorial.md` come from that version and are never renewed.
"""

import os
import re
import subprocess
import tarfile
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import grnbench
from grnbench.algorithms.registry import INFERENCE
from grnbench.algorithms.registry import PREDICTORS as PREDICTOR_METHODS
from grnbench.io.archive import load
from grnbench.io.dataset import read_dataset
from grnbench.numerics.seeds import derive_seed
from grnbench.running.config import Config
from grnbench.running.config_file import read_settings
from tests.studies import BIN

HERE = Path(__file__).parent
CLASSIFIERS = ["clus", "jchaid", "jrip", "knn", "lightgbm"]
PREDICTORS = ["stacked", "stacked-with-samples", "sirene", "degree"]
PREDICTORS += [f"inlocanda-{classifier}" for classifier in CLASSIFIERS]
VOLATILE = ["seconds", "peak_mb", "remarks", "network"]
"""Measurements of the machine, wording, and a digest of floating-point bytes."""


@pytest.fixture
def study(tmp_path, monkeypatch):
    with tarfile.open(HERE / "study.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def shell(script, folder):
    environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["bash", "-ec", script], cwd=folder, env=environment, check=True)


def read(path):
    return pd.read_csv(path, sep="\t")


def of_unchanged_methods(table):
    """The changelog says how `blend` and `stacked` score otherwise now."""
    methods = table.filter(["inference", "predictor", "method"])
    return table[~methods.isin(["blend", "stacked"]).any(axis=1)]


def assert_same_rows(found, expected, what):
    """In any order. A table may have gained columns."""
    columns = [column for column in expected if column not in VOLATILE]
    labels = [column for column in columns if expected[column].dtype.kind != "f"]
    order = labels + [column for column in columns if column not in labels]
    found, expected = (
        table[columns].sort_values(order, ignore_index=True) for table in (found, expected)
    )
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, atol=1e-5, obj=what)


@pytest.mark.parametrize("name", PREDICTORS)
def test_a_saved_predictor_gives_the_scores_that_it_gave(study, name):
    found = grnbench.predict("data/expression.tsv", model=f"predictors/{name}.model", threads=1)
    expected = read(f"predictors/{name}.tsv")
    assert len(expected) == 6 * 23
    assert_same_rows(found.astype({"regulator": str, "target": str}), expected, name)


def test_a_saved_predictors_threshold_stays_on_its_scale(study):
    recipe = load("predictors/inlocanda-clus.model").predictor.recipe
    expression = read_dataset("data/expression.tsv").expression
    recipe = replace(recipe, inference="genere", reducer="genere", threshold=0.5)
    seed = derive_seed(recipe.seed, "inference")
    expected = INFERENCE["genere"].function(expression, scale="maximum", seed=seed)
    assert recipe.network(expression, 1).named_edges() == expected.thresholded(0.5).named_edges()


def test_a_configuration_continues_its_run_folder_to_the_same_tables(study):
    before = {path: read(path) for path in sorted(study.glob("run/tables/*.tsv"))}
    (notes := study / "run" / "notes.txt").write_text("mine")
    shell("grnbench run --config config.yaml --cores 1", study)

    assert len(before) == 13
    for path, expected in before.items():
        found = read(path)
        if path.name == "curves.tsv":  # it has gained the curves of inference methods
            found = found[found.split != "all"]
        assert len(found) == len(expected) or path.name == "curves.tsv"
        assert_same_rows(of_unchanged_methods(found), of_unchanged_methods(expected), path.name)
    assert "stacked" in (study / "run" / "report.html").read_text()
    figures = list(study.glob("run/figures/*"))
    assert figures
    assert all(figure.stat().st_size for figure in figures)
    assert notes.read_text() == "mine"


def test_a_configuration_with_options_that_are_gone_still_opens(study, caplog):
    ablation = "{name: no-network, method: stacked, options: {reduction: false, trees: 3}}"
    text = (study / "config.yaml").read_text().replace("[stacked]", f"[{ablation}]")
    (study / "config.yaml").write_text(text)
    (spec,) = Config(**read_settings(study / "config.yaml")).predictors
    assert spec.build(PREDICTOR_METHODS).options["trees"] == 3
    assert "'reduction' no longer" in caplog.text


def test_the_tutorial_works_as_it_was_printed(tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (HERE / "tutorial.md").read_text(), re.DOTALL)
    shell("".join(blocks), tmp_path)

    results = tmp_path / "study" / "results"
    scores, rankings = (read(results / "tables" / f"{name}.tsv") for name in ("scores", "rankings"))
    assert scores.query("embedding == 'node2vec'").groupby(
        "reducer"
    ).size().to_dict() == dict.fromkeys(["genere", "inlocanda-wavg", "my-reducer"], 2 * 5)
    assert set(rankings.inference) == {"my-edges", "genere", "blend"}
    assert "my-reducer" in (results / "report.html").read_text()
    assert len(read(tmp_path / "study" / "predicted.tsv")) == 8 * 39
