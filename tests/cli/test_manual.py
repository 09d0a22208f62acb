"""The examples that open the pages on the commands and on Python run as printed."""

import re
import tomllib
from pathlib import Path

from grnbench.api.defaults import DEFAULT_METHODS

DOCS = Path(__file__).parents[2] / "docs"


def example(page):
    return re.search(r"```\w+\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_commands_run(command):
    for line in example("commands.md").splitlines():
        outcome = command(line.removeprefix("grnbench"))
        assert outcome.status == 0, outcome.err
    assert len(Path("demo/rescored.tsv").read_text().splitlines()) > 10


def test_the_page_on_bayesian_networks_runs(command):
    outcomes = [command(line[len("grnbench") :]) for line in example("bayesian.md").splitlines()]
    assert [outcome.status for outcome in outcomes] == [0] * 5
    assert outcomes[-1].measures["ushd"] < outcomes[-1].measures["true_edges"] / 2


def test_the_page_on_predicting_runs(command):
    outcomes = [command(line[len("grnbench") :]) for line in example("predict.md").splitlines()]
    assert [outcome.status for outcome in outcomes] == [0, 0]
    header, *rows = Path("demo/new.tsv").read_text().splitlines()
    assert len(rows) == 50
    assert all(f"`{name}`" in (DOCS / "predict.md").read_text() for name in header.split()[3:])


def test_the_catalogue_is_listed(command):
    assert "4,511 genes" in command("datasets").out
    assert "dream4" not in command("datasets bsubtilis").out
    assert command("datasets subtilis").status == 2


def test_the_python_runs(capsys):
    names = {}
    exec(example("python.md"), names)
    assert "average_precision" in capsys.readouterr().out
    assert (names["vectors"].shape, len(names["predicted"])) == ((60, 16), 20)


def test_the_page_names_the_default_methods():
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    assert all(f"| `{name}` |\n" in page for name in DEFAULT_METHODS.values())


def test_the_architecture_page_lists_the_layers_that_are_enforced():
    settings = tomllib.loads((DOCS.parent / "pyproject.toml").read_text())
    (contract,) = settings["tool"]["importlinter"]["contracts"]
    page = (DOCS / "architecture.md").read_text().partition("## Layers")[2]
    rows = re.findall(r"^\| (`.+?`) \|", page.partition("\n## ")[0], re.MULTILINE)
    assert [row.replace("`", "").replace(", ", " | ") for row in rows] == contract["layers"]
