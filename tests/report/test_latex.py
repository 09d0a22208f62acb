"""The exported tables, compiled by LaTeX itself."""

import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from grnbench.report.document import Table
from grnbench.report.latex import as_latex
from tests.report.fake_run import NAMES

pytestmark = pytest.mark.skipif(not shutil.which("latex"), reason="no latex on PATH")
OVERFLOW = r"Overfull \\[hv]box.*|Float too large.*"


def compiled(folder, tables, size="10pt"):
    """What overflows, and the table counter after each. Nothing may shrink to fit."""
    packages = {name for text in tables for name in re.search("{(.*)}", text)[1].split(",")}
    lines = [
        rf"\documentclass[{size}]{{article}}\usepackage{{{','.join(sorted(packages))}}}",
        r"\def\resizebox#1#2#3{#3}\begin{document}",
        *(text + r"\clearpage\typeout{Counter: \thetable}" for text in tables),
        r"\end{document}",
    ]
    (folder / "all.tex").write_text("\n".join(lines))
    command = ["latex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    log = (folder / "all.log").read_text(errors="replace")
    return re.findall(OVERFLOW, log), list(map(int, re.findall(r"Counter: (\d+)", log)))


def numbers(rows, columns):
    values = 1 + np.arange(rows * columns).reshape(rows, columns)
    frame = pd.DataFrame(values, columns=[f"data-set-{n} (noise 0.5)" for n in range(columns)])
    frame.insert(0, "method", [f"method-{n}x" for n in range(rows)])
    return Table("t", "Caption.", frame, best_down=list(frame), title="Title", number="Table 2")


def awkward_texts():
    texts = [*NAMES, "W" * 300, "https://example.org/" + "9f" * 90, "word " * 1500, "λ ≥ é … “a”"]
    frame = pd.DataFrame({"M" * 80: texts, "second": texts[::-1], "third": texts, "p_value": 0.0})
    return Table("t", "m" * 200 + " long" * 80, frame, title="[a] & $b$")


@pytest.mark.parametrize("size", ["10pt", "11pt", "12pt"])
def test_every_table_fits_its_page_and_takes_one_number(awkward_run, tmp_path, size):
    shapes = [(0, 2), (3, 40), (36, 3), (59, 3), (130, 25)]
    tables = [as_latex(each) for each in [*(numbers(*shape) for shape in shapes), awkward_texts()]]
    tables += [path.read_text() for path in sorted(awkward_run.glob("summary/*.tex"))]
    assert compiled(tmp_path, tables, size) == ([], list(range(1, len(tables) + 1)))
    assert not any(re.search(r"caption.*(Table|Figure) \d", text) for text in tables)


@pytest.mark.parametrize(
    ("limit", "shape"), [("LINE", (3, 40)), ("LINE", (130, 25)), ("PAGE", (130, 3))]
)
def test_a_table_that_is_too_wide_or_too_long_is_noticed(tmp_path, monkeypatch, limit, shape):
    monkeypatch.setattr(f"grnbench.report.latex.{limit}", 1000)
    assert compiled(tmp_path, [as_latex(numbers(*shape))])[0]


def test_the_parts_of_a_wide_table_hold_each_value_once_beside_its_rows_name():
    found = {}
    for name, cells in re.findall(r"^method-(\d+)x & (.*)", as_latex(numbers(30, 25)), re.M):
        found.setdefault(int(name), []).extend(map(int, re.findall(r"\d+", cells)))
    assert found == {row: list(range(25 * row + 1, 25 * row + 26)) for row in range(30)}
