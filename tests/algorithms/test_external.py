"""The environments, on a package that is built here. Nothing is fetched."""

import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

from grnbench.algorithms.external import causal_learn, environment, portia, regdiffusion
from grnbench.algorithms.registry import INFERENCE, LEARNERS
from grnbench.data.errors import UserError
from grnbench.data.expression import Design, Expression
from grnbench.data.table import DiscreteTable

PROGRAM = """
REQUIREMENTS = "tinyrival==1.0"

def doubled(values):
    import tinyrival
    return [tinyrival.FACTOR * value for value in values]

def trespass():
    import numpy
"""


def build_wheel(folder):
    files = {
        "METADATA": "Metadata-Version: 2.1\nName: tinyrival\nVersion: 1.0\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with zipfile.ZipFile(folder / "tinyrival-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tinyrival.py", "FACTOR = 2\n")
        for name, text in files.items():
            wheel.writestr(f"tinyrival-1.0.dist-info/{name}", text)


def test_an_environment_is_made_once_and_stands_apart(tmp_path, monkeypatch, caplog):
    (tmp_path / "tiny_program.py").write_text(PROGRAM)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", ":".join(sys.path))
    program = import_module("tiny_program")
    with pytest.raises(UserError, match=r"Cannot install tiny_program.*tinyrival==1\.0"):
        environment.call(program.doubled, values=[1])

    build_wheel(tmp_path)
    with caplog.at_level("INFO", "grnbench"), ThreadPoolExecutor(3) as pool:
        results = pool.map(lambda n: environment.call(program.doubled, values=[n]), range(3))
    assert list(results) == [[0], [2], [4]]
    assert caplog.text.count("Installing tiny_program") == 1
    with pytest.raises(UserError, match=r"tiny_program failed.*No module named 'numpy'"):
        environment.call(program.trespass)


@pytest.mark.parametrize("module", [causal_learn, portia, regdiffusion])
def test_every_requirement_is_pinned(module):
    assert all("==" in pin for pin in module.REQUIREMENTS.split())


def test_portia_gets_the_varying_genes_and_their_knock_outs(monkeypatch):
    def scores(_, levels, regulators, knockouts):
        assert (regulators.tolist(), knockouts) == ([1], [[], [1], []])
        return levels[:1]

    monkeypatch.setattr("grnbench.algorithms.inference.external.call", scores)
    same = np.zeros(3, np.int32)
    design = Design(same, same, np.full(3, np.nan), same, ((), ("c",), ("a", "x")), ((),) * 3)
    levels = np.array([[1, 2, 3, 4], [1, 0, 0, 0], [1, 5, 5, 5]])
    network = INFERENCE["portia"](Expression.from_columns("abcd", levels, "ac", design))
    assert network.thresholded().named_edges() == {("c", "b"): 2, ("c", "d"): 4}


def test_ges_gets_the_varying_columns_and_keeps_the_regulators_arcs(monkeypatch):
    def arcs(_, states):
        assert states.tolist() == [[0, 0, 1], [1, 0, 0], [1, 1, 0]]
        return np.array([0, 1]), np.array([1, 2])

    monkeypatch.setattr("grnbench.algorithms.structure.external.call", arcs)
    table = DiscreteTable.from_columns("abcd", [[0, 0, 0], [0, 1, 1], [0, 0, 1], [1, 0, 0]])
    network = LEARNERS["ges"](replace(table, regulators=np.array([0, 2], np.int32)))
    assert network.genes == tuple("abcd")
    assert list(network.named_edges()) == [("c", "d")]
    assert 0 < network.scores[0] < 0.05  # three samples are next to no evidence
