import re

import pytest
import yaml

from grnbench.algorithms.plugins.spec import MethodSpec
from grnbench.data.errors import UserError
from grnbench.data.schema import Download
from grnbench.running.config import Blocks, Config, Dataset, Simulation, Size
from grnbench.running.config_file import as_written, read_settings
from grnbench.running.snakefile import load_plan
from grnbench.running.structure_config import KnownNetwork, StructureStudy
from tests.studies import FILES, ROOT

SIMULATED = {"genes": 20, "samples": 10}
CELLS = {**SIMULATED, "simulator": "cells"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"treshold": [0.1]}, "unknown key 'treshold'. Did you mean 'thresholds'"),
        ({"datasets": {"a": {**FILES, "regulator": "x"}}}, "datasets.a: unknown key 'regulator'"),
        ({"datasets": {"a": {**FILES, "network": "no.tsv"}}}, "network: there is no file no.tsv"),
        (
            {"datasets": {"a": {"expression": "expression.tsv"}}},
            "give `expression` and `reference`",
        ),
        ({"datasets": {"a": {**FILES, "noise": [0.1]}}}, "simulated data only"),
        ({"datasets": {"a": {**FILES, "dropout": 0.1}}}, "`dropout` applies to simulated"),
        ({"datasets": {"a": {"simulate": SIMULATED, "dropout": 0.1}}}, "Only the simulator cells"),
        ({"datasets": {"a": {"simulate": CELLS, "dropout": [0, 1]}}}, "between 0 and 0.99"),
        ({"datasets": {"a": {"simulate": {**CELLS, "branches": 5}}}}, "for 3 cell types"),
        ({"datasets": {"a": {"simulate": {**CELLS, "dropout": 0.1}}}}, "beside `simulate`"),
        ({"datasets": {"a": {**FILES, "missing": "zero"}}}, "missing"),
        ({"datasets": {"a": {**FILES, "simulate": SIMULATED}}}, "takes no 'expression'"),
        ({"datasets": {"a": {"simulate": {**SIMULATED, "topology": "hub"}}}}, "topology.*'hubs'"),
        ({"datasets": {"a": {**FILES, "sample_sizes": [5, 21]}}}, "21 samples, but there are 20"),
        ({"datasets": {"a": {"simulate": SIMULATED, "sample_sizes": 11}}}, "but there are 10"),
        ({"embeddings": [{"name": "node2vec", "sweep": {"p": [1, -1]}}]}, "p: should be greater"),
        ({"embeddings": [{"name": "node2vec", "sweep": {"p": []}}]}, "at least 1 item"),
        ({"embeddings": [{"name": "dfs", "options": {"p": 1}, "sweep": {"p": 2}}]}, "in both"),
        ({"focus": "mine"}, "focus: there is no method 'mine'. Choose from: 'pearson'"),
        ({"datasets": {"a": {**FILES, "columns": "score=w"}}}, "No input has the column"),
        ({"datasets": {"a": {**FILES, "layer": "counts"}}}, "layer"),
        ({"datasets": ["dream5-coli"]}, "no 'dream5-coli'. Did you mean 'dream5-ecoli'"),
        ({"datasets": ["dream4-1", "dream4-1"]}, "'dream4-1' is listed more than once"),
        ({"rankings": [{"name": "a", "published": "genie3"}]}, "no published result 'genie3'"),
        ({"rankings": [{"name": "clr", "left_out": {"other": 1}}]}, "no data set 'other'"),
        ({"reducers": [{"name": "aracne", "sample_table": False}]}, "takes no `sample_table`"),
        ({"hub_correction": "clr"}, "no inference method 'clr'. Choose from: 'pearson'"),
        ({"splits": "groups", "folds": 21}, "21 folds need at least 21 groups with a true edge"),
        ({"datasets": {}}, "nothing to run"),
        ({"thresholds": [0.5, 1.5]}, "thresholds.1: should be less than or equal to 1, not 1.5"),
        ({"thresholds": [0.5, "5e-1"]}, "'0.5' is listed more than once"),
        ({"folds": 1}, "folds: should be greater than or equal to 2"),
        ({"folds": 90}, "Data set 'tiny': 90 folds need at least 90 true edges"),
        ({"reducers": ["wavg"]}, "no reducer 'wavg'"),
        ({"reducers": ["inlocanda"]}, "path"),
        ({"reducers": [], "classifiers": ["c45"]}, "no classifier 'c45'"),
        ({"embeddings": [{"name": "node2vec", "options": {"pp": 2}}]}, "unknown key 'pp'"),
        ({"embeddings": [{"name": "node2vec", "options": {"p": -1}}]}, "p: should be greater"),
        ({"reducers": [{"name": "aracne", "datasets": ["other"]}]}, "no data set 'other'"),
    ],
)
def test_a_wrong_setting_is_named(study, changes, message):
    with pytest.raises(UserError, match=message):
        study.plan(**changes)


def test_a_malformed_table_stops_the_plan(study):
    study.write("expression.tsv", "A\tB\tC\n1\t2\t3\n4\toops\t6\n7\t8\t9\n")
    with pytest.raises(UserError, match=r"Data set 'tiny': .*expression\.tsv.*oops"):
        study.plan()


def test_a_supplied_network_of_other_genes_stops_the_plan(study):
    study.write("theirs.tsv", "x\ty\t0.5\ny\tz\t0.2\n")
    with pytest.raises(UserError, match=r"theirs\.tsv"):
        study.plan(datasets={"tiny": {**FILES, "network": "theirs.tsv"}})


def test_a_supplied_network_is_read_with_the_data_sets_options(study):
    study.write("theirs.tsv", "a\tb\tw\nG01\tG02\t0.5\nG01\tG03\t-0.4\n")
    dataset = {**FILES, "network": "theirs.tsv", "columns": "regulator=a,target=b,score=w"}
    with pytest.raises(UserError, match="negative"):
        study.plan(datasets={"tiny": dataset})
    plan = study.plan(datasets={"tiny": {**dataset, "negative": "magnitude"}})
    supplied = next(iter(plan.steps["infer"].jobs.values()))
    assert supplied.settings["method"]["reading"]["negative"] == "magnitude"


def test_yaml_gives_the_types_that_people_mean(tmp_path):
    file = tmp_path / "config.yaml"
    file.write_text(
        "\ufeffthresholds: 1e-3\ncontrols: 'false'\n"
        "datasets:\n  007: &s\n    simulate: {genes: 9, samples: 9}\n  no: {<<: *s}\n"
    )
    config = Config.model_validate(read_settings(file))
    assert (config.thresholds, config.controls) == ([0.001], False)
    assert list(config.datasets) == ["007", "no"]

    snakemakes = {**yaml.safe_load(file.read_bytes()), "controls": True}
    assert as_written(snakemakes, [file]) == {**read_settings(file), "controls": True}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("folds: 3\nseed: 1\nfolds: 4\n", "line 3: the key 'folds' comes twice"),
        ("reducers: [aracne\n", "line 2"),
        ("- aracne\n", "key: value"),
    ],
)
def test_a_broken_file_is_named(tmp_path, text, message):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(UserError, match=message):
        read_settings(tmp_path / "config.yaml")


@pytest.mark.parametrize("file", sorted(ROOT.glob("config/*.yaml")), ids=lambda path: path.name)
def test_shipped_configurations_plan_without_any_data(file, tmp_path):
    plan = load_plan({**read_settings(file), "out": tmp_path})
    assert [job.rule for job in plan.jobs[-2:]] == ["collect", "report"]
    assert len(plan.jobs) > 100


def test_the_reference_lists_every_key():
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs" / "configuration.md").read_text()))
    sections = Config, Dataset, Simulation, Size, Blocks, Download, MethodSpec
    for section in (*sections, StructureStudy, KnownNetwork):
        assert section.model_fields.keys() <= documented


def test_a_repeated_key_in_json_is_refused_as_in_yaml(tmp_path):
    (path := tmp_path / "twice.json").write_text('{"blocks": {"folds": "all", "folds": "each"}}')
    with pytest.raises(UserError, match="the key 'folds' comes twice"):
        as_written({}, [path])
