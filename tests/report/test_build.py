import re
import subprocess
import sys
from itertools import groupby

import numpy as np
import pandas as pd
import pytest

from benchmarks import publish
from grnbench.report.contents import is_complete
from grnbench.studies.build import write_report
from tests.report.fake_run import NAMES, STRENGTHS, fake_tables, save_run, summary


def test_every_output_of_the_paper_is_found_by_its_number(report, tmp_path):
    datasets = "ecoli-100", "ecoli-200", "yeast-100", "yeast-200", "dream5-ecoli", "mine"
    classifiers = "clus", "knn", "jchaid", "jrip"
    report(fake_tables(datasets=datasets, classifiers=classifiers, thresholds=(0.0,)))
    figures = {path.stem for path in tmp_path.glob("figures/*.pdf")}
    for place, classifier in enumerate(classifiers):
        boxes = {f"figure-{9 + n:02d}-{name}-{classifier}" for n, name in enumerate(datasets[:5])}
        others = {f"figure-{14 + place}-ranks-{classifier}", f"thresholds-mine-{classifier}"}
        assert boxes | others <= figures
    assert {"figure-08-embedding-ablation", "figure-18-ranks-edges-removed", "overview"} <= figures
    for table in "1-embedding-wilcoxon", "2-threshold-auc", "3-edges-removed":
        endings = {path.suffix for path in tmp_path.glob(f"summary/table-{table}.*")}
        assert endings == {".tsv", ".md", ".tex"}
    contents = (tmp_path / "report.html").read_text().partition("</nav>")[0]
    numbers = [number for number, _ in groupby(re.findall(r">([FT])\w+ (\d+)\. ", contents))]
    assert " ".join(map("".join, numbers)) == "F8 T1 F9 F10 F11 F12 F13 T2 F14 F15 F16 F17 T3 F18"


def test_the_headline_is_the_mean_of_pooled_f(report, tmp_path):
    tables = fake_tables(datasets="ab", repeats=2, classifiers=("clus", "knn"))
    (answer,) = report(tables)
    rows = tables["scores"].query("embedding == 'node2vec' and classifier == 'knn'")
    counts = rows.groupby(["reducer", "dataset", "repeat", "threshold"])[["tp", "fp", "fn"]].sum()
    expected = (2 * counts.tp / (2 * counts.tp + counts.fp + counts.fn)).groupby("reducer").mean()
    found = summary(tmp_path, "headline").set_index("reducer").knn
    assert found[expected.index].tolist() == pytest.approx(expected.tolist(), abs=1e-6)
    assert list(found.index[6:]) == [
        f"{c} (control)" for c in ("degree", "random-vectors", "ranking")
    ]
    assert answer["finding"].startswith("inlocanda-wavg with")
    assert "control" not in answer["finding"]
    assert "a test needs 6 blocks, and this comparison has 2" in " ".join(answer["sentences"])


def test_the_answer_admits_a_better_control(report):
    (answer,) = report(fake_tables(strengths={"genere": 0.05, "aracne": 0.1}))
    assert sum("behind the best control, degree" in each for each in answer["sentences"]) == 2
    assert answer["finding"].startswith("No pipeline beats the best control: degree has")


def test_a_missing_fold_removes_its_block_from_the_means_by_name(report, tmp_path):
    tables = fake_tables(datasets=("first", "second", "third"))
    report({name: table[table.dataset != "second"] for name, table in tables.items()})
    expected = summary(tmp_path, "headline")
    lost = tables["scores"].query("dataset == 'second' and reducer == 'aracne'").index[0]
    (answer,) = report(tables | {"scores": tables["scores"].drop(lost)}, draw=True)
    assert "No score for aracne (with clus) on second" in answer["sentences"][-1]
    assert summary(tmp_path, "headline").equals(expected)
    areas = summary(tmp_path, "table-2-threshold-auc").set_index("block")
    assert np.isnan(areas.aracne["second"])


def test_cells_without_edges_are_counted_and_empty_networks_name_their_step(report, tmp_path):
    tables = fake_tables(strengths={"genere": 0, "aracne": 0}, thresholds=(0.5, 1.0), jitter=0)
    tables["reductions"].loc[1, "edges_kept"] = 0
    (answer,) = report(tables, draw=True)
    assert answer["finding"].startswith("No winner")
    assert "A threshold is a weight. 4 of 4 cells predicted no edge." in answer["caption"]
    steps = summary(tmp_path, "empty-networks").set_index("step").thresholds
    assert steps.to_dict() == {"reducer aracne": "at 0.5", "threshold": "at 1"}


def test_one_data_set_method_and_threshold(report):
    (answer,) = report(fake_tables(strengths={"aracne": 0.5}, thresholds=(0.0,)), draw=True)
    assert "the only pipeline" in answer["finding"]


def test_no_data_set_has_every_method(report):
    tables = fake_tables(datasets="ab", inference=("genere", "clr", "mrnet"))
    for name, column, lost in ("scores", "reducer", "aracne"), ("rankings", "inference", "clr"):
        table = tables[name]
        tables[name] = table[(table.dataset == "a") == (table[column] == lost)]
    answers = report(tables, draw=True)
    assert [each["finding"] for each in answers] == [
        "No data set has a score for every method."
    ] * 2


@pytest.mark.parametrize("emptied", [*fake_tables(), "all"])
def test_any_table_may_be_empty(report, tmp_path, emptied):
    tables = fake_tables(strengths={"genere": 0.3, "aracne": 0.2}, predictors=("sirene",))
    answers = report(
        {k: table[:0] if emptied in (k, "all") else table for k, table in tables.items()}
    )
    assert len(answers) == {"all": 0, "scores": 1, "predictors": 1}.get(emptied, 2)
    assert is_complete(tmp_path)


def test_leaderboards_per_split_with_spread_chance_and_cost(report, tmp_path):
    methods = {"inference": ("clr", "genere", "slow"), "predictors": ("stacked", "sirene")}
    tables = fake_tables(datasets="abc", repeats=3, splits=("pairs", "targets"), **methods)
    rankings = tables["rankings"].query("inference != 'slow' or dataset == 'a'")
    inferred, *predicted = report(tables | {"rankings": rankings, "scores": tables["scores"][:0]})
    assert [answer["finding"].split()[0] for answer in predicted] == ["stacked"] * 2
    assert inferred["finding"].startswith("clr has")
    assert "No score for slow on b, c" in inferred["sentences"][-1]

    row = summary(tmp_path, "leaderboard-inference-details").iloc[0]
    scores = rankings.query("inference == 'clr' and dataset == 'a'").average_precision
    found = row[["average_precision", "standard_deviation", "chance", "seconds"]].tolist()
    assert found == pytest.approx([scores.mean(), scores.std(), 0.029, 2], abs=1e-6)
    gains = summary(tmp_path, "genere-gain").set_index("method")
    assert gains[["wins", "losses"]].to_dict("index") == {
        "clr": {"wins": 0, "losses": 3},
        "slow": {"wins": 1, "losses": 0},
    }


def test_further_splits_stand_beside_their_controls_and_change_no_headline(report, tmp_path):
    tables = fake_tables(splits=("pairs", "targets"))
    (before,) = report(tables)
    harder = tables["scores"].assign(split="targets", tp=0)
    assert report(tables | {"scores": pd.concat([tables["scores"], harder])}) == [before]
    variants = summary(tmp_path, "variants").query("split == 'targets'")
    assert (variants.f_score == 0).all()
    assert variants.best_control_f_score.between(0.2, 0.3).all()


def test_a_time_stands_only_in_the_row_that_it_was_measured_for(report, tmp_path):
    methods = {"inference": ("clr", "clr+hubs"), "predictors": ("both", "one"), "strengths": {}}
    tables = fake_tables(splits=("pairs", "targets"), **methods)
    costs = tables["costs"].query("method == 'clr'")
    tables["costs"] = pd.concat(
        [costs, *(costs.assign(stage="predictor", method=name) for name in ("both", "one"))]
    )
    tables["predictors"] = tables["predictors"].query("method != 'one' or split == 'pairs'")
    report(tables)
    for name, timed in ("inference", "clr"), ("prediction-pairs", "one"):
        seconds = summary(tmp_path, f"leaderboard-{name}").set_index("method").seconds
        assert seconds.dropna().to_dict() == {timed: 2}


def test_each_method_is_given_its_origin(report, tmp_path):
    entries = [
        {"name": "no-hubs", "method": "blend", "options": {"hubs": False}},
        {"name": "clr", "method": "mine.py:clr"},
        {"name": "theirs", "files": {"ecoli-100": "theirs.tsv"}},
        {"name": "kept", "files": {"ecoli-100": "kept.tsv"}},
    ]
    names = ("genere", "blend", "portia", *(entry["name"] for entry in entries))
    tables = fake_tables(inference=names, strengths={"aracne": 0.5, "genere": 0.3})
    note = {"kind": "inference", "method": "theirs", "dataset": "ecoli-100", "note": "published"}
    report(tables | {"notes": pd.DataFrame([note])}, rankings=entries, ablation=[{"name": "dfs"}])
    assert summary(tmp_path, "methods").groupby("origin").method.agg(set).to_dict() == {
        "re-implementation": {"genere", "aracne", "node2vec", "clus"},
        "grnbench's own": {"blend"},
        "authors' code": {"portia"},
        "ablation": {"no-hubs", "dfs"},
        "the user's code": {"clr"},
        "published list": {"theirs"},
        "supplied list": {"kept"},
    }


def test_no_folder_of_the_machine_or_of_the_work_is_shown(report, tmp_path):
    tables = fake_tables(strengths={})
    tables["datasets"]["remarks"] = "results/secret/work/download/0f1c/net.csv: left out 5 pairs."
    failure = {"job": "infer", "method": "x", "dataset": "a", "log": "out/work/secret/x.log"}
    tables["failures"] = pd.DataFrame([failure | {"reason": "No '/home/secret/in.csv' here."}])
    entry = {"name": "x", "method": "/home/my secret/x.py:x", "command": ["/opt/secret/run", "-v"]}
    report(tables, out="/home/secret/first try", rankings=[entry])
    page = (tmp_path / "report.html").read_text()
    assert "secret" not in page
    assert all(part in page for part in ("<h1>first try<", "net.csv: left", "in.csv", "x.py:x"))


def test_a_removed_method_leaves_but_a_users_file_stays(report, tmp_path):
    report(fake_tables(classifiers=("clus", "knn")))
    (tmp_path / "figures/mine.png").touch()
    assert list(tmp_path.glob("figures/*knn*"))
    report(fake_tables(strengths={k: v for k, v in STRENGTHS.items() if k != "inlocanda-min"}))
    assert not list(tmp_path.glob("*/*knn*"))
    assert "inlocanda-min" not in (tmp_path / "summary/headline.tsv").read_text()
    assert (tmp_path / "figures/mine.png").exists()


def test_names_that_join_alike_get_a_file_each(report, tmp_path):
    tables = fake_tables(datasets=("a-b", "a"), classifiers=("c", "b-c"), strengths={"x": 0.5})
    report(tables | {"datasets": tables["datasets"].assign(figure=None)})
    assert len(list(tmp_path.glob("figures/thresholds-*.png"))) == 4


def test_publishing_keeps_no_copy_of_the_pages_files_but_those_that_are_linked(
    report, tmp_path, monkeypatch
):
    failures = pd.DataFrame(columns=["job", "method", "dataset", "reason", "log"])
    report(fake_tables(strengths={"aracne": 0.5}, thresholds=(0.0,)) | {"failures": failures})
    (tmp_path / "README.md").write_text("![](published/inlocanda/figures/overview.png)")
    monkeypatch.setattr(publish, "ROOT", tmp_path)
    monkeypatch.setattr(publish, "PUBLISHED", tmp_path / "published")
    monkeypatch.setattr(publish, "available_threads", lambda: 1)
    publish.publish("inlocanda", tmp_path)
    folder = tmp_path / "published/inlocanda"
    assert [path.name for path in folder.glob("[sf]*/*")] == ["overview.png"]
    assert "<h1>The INLOCANDA study<" in (folder / "report.html").read_text()


def test_names_form_no_path(awkward_run):
    assert list(awkward_run.parent.iterdir()) == [awkward_run]
    for path in [*awkward_run.glob("figures/**/*"), *awkward_run.glob("summary/**/*")]:
        assert re.fullmatch(r"[a-z0-9-]+\.\w+", path.name)


def test_processes_change_no_byte(tmp_path):
    tables = fake_tables(datasets="ab", inference=("genere", "clr"))
    contents = []
    for threads in 1, 2:
        folder = save_run(tmp_path / str(threads) / "run", {"rankings": tables["rankings"]})
        write_report(folder, threads)
        contents.append({path.name: path.read_bytes() for path in folder.glob("**/*.*")})
    assert contents[0] == contents[1]
    assert "ranks-inference.pdf" in contents[0]


def test_the_headline_prints_without_the_data_libraries(awkward_run):
    script = (
        "import pathlib, sys; from grnbench.report.headline import print_headline; "
        "print_headline(pathlib.Path(sys.argv[1])); "
        "assert not {'pandas', 'matplotlib'} & set(sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, awkward_run], text=True)
    assert all(f" {name} " in printed for name in NAMES)
    assert str(awkward_run / "report.html") in printed
