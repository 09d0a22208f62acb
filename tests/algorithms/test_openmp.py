"""LightGBM fails to import where the system has no OpenMP library."""

import pytest

from tests.studies import BIN, Study


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path / "study")


@pytest.fixture
def without_openmp(tmp_path):
    (tmp_path / "lightgbm.py").write_text("raise OSError('libgomp.so.1: cannot open')")
    return {"PYTHONPATH": str(tmp_path)}


def test_a_command_names_the_remedy(study, without_openmp):
    arguments = ["predict", "expression.tsv", "--known", "reference.tsv", "-o", "edges.tsv"]
    arguments += ["--method", "inlocanda", "--option", "classifier=lightgbm"]
    arguments += ["--option", "inference=pearson", "--option", "embedding=netmf"]
    output = study.run(*arguments, program=[BIN / "grnbench"], env=without_openmp, status=2)
    assert "libomp" in output
    assert "Traceback" not in output


def test_a_study_names_the_remedy_and_finishes_the_rest(study, without_openmp):
    options = {"classifier": "lightgbm", "inference": "pearson", "embedding": "netmf"}
    study.configure(reducers=[], predictors=[{"name": "inlocanda", "options": options}])
    study.run("--cores", "1", env=without_openmp, status=1)
    assert all("brew install libomp" in reason for reason in study.table("failures").reason)
    assert list(study.table("failures").method) == ["inlocanda"]
    assert list(study.table("rankings").inference) == ["pearson"]
