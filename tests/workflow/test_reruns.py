import os
import shutil

import pytest
import yaml

from grnbench.numerics.sources import PACKAGE
from grnbench.running import digests
from tests.studies import BIN, FILES, ROOT

SUMMARY = {"collect", "report"}


def rules(jobs):
    return {job.partition("/")[0] for job in jobs}


def waiting(study, **changes):
    return {job.name for job in study.plan(**changes).unfinished()} - SUMMARY


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, set()),
        ({"time_limit": 60}, set()),
        ({"folds": 3}, {"folds", "classify"}),
        ({"embeddings": [{"name": "node2vec", "options": {"q": 2}}]}, {"embed", "classify"}),
        ({"embeddings": [{"name": "node2vec", "version": 2}]}, {"embed", "classify"}),
        ({"thresholds": [0.0, 0.6]}, {"reduce", "picture", "embed", "classify"}),
        ({"kept_edges": 5}, {"edge_list"}),
        (
            {"seed": 2},
            {"dataset", "folds", "infer", "edge_list", "reduce", "picture", "embed", "classify"},
        ),
    ],
)
def test_a_setting_outdates_only_the_jobs_that_depend_on_it(finished, changes, expected):
    assert rules(waiting(finished, **changes)) == expected


def test_an_input_counts_by_content(finished):
    lines = (finished.folder / "reference.tsv").read_text().splitlines(keepends=True)
    finished.write("reference.tsv", "".join(lines[1:]))
    assert "classify" in rules(waiting(finished))
    finished.write("reference.tsv", "".join(lines))
    assert waiting(finished) == set()


def test_an_edit_to_the_library_outdates_the_jobs_that_imported_it(finished, monkeypatch):
    finished.configure(classifiers=["clus", "knn"], controls=True)
    finished.run()
    copy = shutil.copytree(PACKAGE, finished.folder / "library")
    monkeypatch.setattr(digests, "PACKAGE", copy)

    def after(file, line):
        source = (copy / file).read_text()
        (copy / file).write_text(f"{source}\n{line}\n")
        jobs = finished.plan().unfinished()
        (copy / file).write_text(source)
        return {" ".join([job.rule, *job.methods[-1:]]) for job in jobs} - SUMMARY

    assert after("algorithms/classification/clus.py", "# edited") == {
        "classify clus",
        "random_control clus",
    }
    assert after("algorithms/embedding/random_vectors.py", "# edited") == {
        "random_control clus",
        "random_control knn",
    }
    assert after("io/dataset.py", "# edited") == set()
    assert {"dataset", "classify knn"} <= after("io/dataset.py", "EDITED = '# no comment'")


def test_no_change_reruns_nothing_even_if_an_input_is_touched(finished):
    os.utime(finished.folder / "expression.tsv")
    assert finished.rerun() == set()


def test_methods_and_data_sets_come_and_go_while_finished_work_stays(finished, undisturbed):
    finished.configure(classifiers=["clus", "knn"], datasets={"tiny": FILES, "more": FILES})
    on_tiny = {job for job in finished.rerun() if "/tiny/" in job}
    assert on_tiny == {
        "classify/tiny/0.0/0.0/all/1/pearson/inlocanda-wavg/all/node2vec/knn/pairs/all"
    }
    assert set(finished.table("scores").classifier) == {"clus", "knn"}
    assert list(finished.out.glob("figures/*knn*"))

    finished.write("out/figures/mine.txt", "kept")
    finished.configure(**undisturbed.settings)
    assert finished.rerun() == SUMMARY
    assert finished.numbers() == undisturbed.numbers()
    assert not list(finished.out.glob("figures/*knn*"))
    assert (finished.out / "figures" / "mine.txt").exists()
    assert not (finished.out / "earlier").exists()
    assert [folder.name for folder in finished.out.glob("networks/*")] == ["tiny"]


def test_an_edited_method_reruns_what_depends_on_it(finished):
    finished.write("mine.py", "def top(edges):\n    return edges.head(30)\n")
    finished.configure(reducers=["inlocanda-wavg", {"name": "mine", "method": "mine.py:top"}])
    finished.run()
    finished.write("mine.py", "def top(edges):\n    return edges.head(40)\n")
    repeated = {job for job in finished.rerun() - SUMMARY if not job.startswith("picture/")}
    assert rules(repeated) == {"reduce", "embed", "classify"}
    assert all("/mine/" in job for job in repeated)
    assert set(finished.table("reductions").query("reducer == 'mine'").edges_kept) == {40}


def test_a_change_is_noticed_without_snakemakes_notes(finished, undisturbed):
    shutil.rmtree(finished.folder / ".snakemake")
    assert "embed" in rules(finished.rerun("--", "--config", "seed=2", "controls=false"))
    assert finished.numbers()["scores.tsv"] != undisturbed.numbers()["scores.tsv"]


def test_plain_snakemake_needs_no_notes_either(finished):
    shutil.rmtree(finished.folder / ".snakemake")
    finished.configure(classifiers=[{"name": "clus", "version": 2}])
    plain = (BIN / "snakemake", "--cores", "1", "--snakefile", ROOT / "Snakefile")
    assert rules(finished.rerun(program=plain)) == {"classify", *SUMMARY}
    assert "Nothing to be done" in finished.run(program=plain)


def test_a_folder_without_its_work_runs_again(finished, undisturbed):
    shutil.rmtree(finished.out / "work")
    (finished.out / ".grnbench").unlink()  # as in a folder of version 0.1
    finished.run()
    assert finished.numbers() == undisturbed.numbers()


def test_another_configurations_results_are_kept(finished, undisturbed):
    finished.write("other.yaml", yaml.safe_dump({**finished.settings, "reducers": []}))
    assert "They are kept in out/earlier/" in finished.run("--config", "other.yaml")
    (kept,) = finished.out.glob("earlier/*")
    assert (kept / "tables" / "scores.tsv").read_bytes() == undisturbed.numbers()["scores.tsv"]
    assert (kept / "report.html").exists()
    assert finished.table("scores").empty


def test_a_deleted_figure_is_drawn_again(finished):
    shutil.rmtree(finished.out / "figures")
    assert finished.rerun() == {"report"}
    assert list(finished.out.glob("figures/*.png"))
