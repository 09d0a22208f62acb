import numpy as np
import pandas as pd
import pytest

from grnbench.data.errors import UserError
from grnbench.report.document import Figure, exhibits
from grnbench.report.style import render
from grnbench.running.dependencies import Dependencies
from grnbench.running.jobs.structure.learn import learn_structures
from grnbench.running.jobs.structure.neighbours import select_all
from grnbench.running.jobs.structure.samples import draw_trials
from grnbench.running.snakefile import load_plan
from grnbench.running.task import Task
from grnbench.studies.fphc.claims import fphc_verdicts
from grnbench.studies.fphc.results import Results
from grnbench.studies.fphc.sections import fphc_sections
from grnbench.studies.run import Run
from tests.algorithms.structure.plain import random_network


@pytest.fixture
def own_table(tmp_path):
    network = random_network(1, 8)
    table = network.sample(600, seed=1)
    files = {"table": tmp_path / "table.csv", "reference": tmp_path / "reference.tsv"}
    pd.DataFrame(table.codes.T, columns=table.variables).to_csv(files["table"], index=False)
    arcs = pd.DataFrame(list(network.truth.named_edges()), columns=["regulator", "target"])
    arcs.to_csv(files["reference"], sep="\t", index=False)
    return files


def plan_of(folder, **structure):
    return load_plan({"out": folder / "out", "datasets": {}, "structure": structure})


def run_jobs(plan):
    """What the workflow's scripts do, in one process."""
    rows, trials = {}, {}
    for job in plan.jobs:
        task = Task(job.labels, job.settings, Dependencies(job.work, started=0))
        if job.rule == "structure_samples":
            trials[job.labels["dataset"]] = draw_trials(task)
        elif job.rule.startswith("structure"):
            work = learn_structures if "learner" in job.labels else select_all
            work(trials[job.labels["dataset"]], task)
        for name, added in task.rows.items():
            rows.setdefault(name, []).extend(added)
    return write_tables(plan.out, {name: pd.DataFrame(added) for name, added in rows.items()})


def write_tables(folder, tables):
    (folder / "tables").mkdir(parents=True)
    for name, table in tables.items():
        table.to_csv(folder / "tables" / f"{name}.tsv", sep="\t", index=False)
    return Run(folder)


def test_a_users_table_goes_through_the_study(tmp_path, own_table):
    parts = {**own_table, "samples": [100, 600], "repeats": 2, "trace": "v003"}
    networks = {"whole": own_table, "007": parts}
    run = run_jobs(plan_of(tmp_path, networks=networks, learners=["hc", "fphc-d1"]))
    rows = run.table("structures")
    assert rows.groupby("dataset").size().to_dict() == {"whole": 2, "007": 8}
    largest = rows[(rows.samples == 600) & (rows.learner == "hc")]
    assert largest.ushd.max() < run.table("structure_networks").edges[0] / 2

    (section,) = fphc_sections(run)
    figures = {item.name: item for item in exhibits(section.items) if isinstance(item, Figure)}
    assert {name.split("-")[2] for name in figures if "figure" in name} == set("345678")
    assert render(figures["fphc-figure-3-007"])["png"].startswith(b"\x89PNG")
    assert not any(verdict.readings for verdict in fphc_verdicts(Results.of(run)))


def test_variants_run_the_learners_that_they_apply_to_on_the_same_samples(tmp_path, own_table):
    measured = pd.read_csv(own_table["table"]) + np.random.default_rng(0).normal(0, 0.1, (600, 8))
    measured.to_csv(own_table["table"], index=False)
    networks = {"mine": own_table, "asia": {"example": "asia", "samples": 100, "repeats": 1}}
    learners = ["hc", "mmhc", {"name": "bic", "method": "hc", "options": {"score": "bic"}}]
    variants = [{"levels": 3}, {"levels": 2}, {"score": "bic"}]
    run = run_jobs(plan_of(tmp_path, networks=networks, learners=learners, variants=variants))

    main, varied = run.table("structures"), run.table("structure_variants")
    assert varied.groupby(["dataset", "variant"]).size().to_dict() == {
        ("asia", "score=bic"): 2,
        ("mine", "levels=2"): 3,
        ("mine", "levels=3"): 3,
        ("mine", "score=bic"): 2,
    }
    rows = pd.concat([main.assign(variant=""), varied]).query("dataset == 'mine'")
    found = rows.set_index(["learner", "variant"])[["edges", "shd", "tests", "scores"]].T
    assert found["hc", "levels=3"].equals(found["hc", ""])
    assert found["hc", "score=bic"].equals(found["bic", ""])
    assert not found["hc", "levels=2"].equals(found["hc", ""])
    assert found.at["tests", ("mmhc", "")] > found.at["tests", ("hc", "")] == 0
    (section,) = fphc_sections(run)
    assert "fphc-variants" in [item.name for item in exhibits(section.items)]


def test_one_learner_without_the_baseline_still_reports(tmp_path, own_table):
    plan = plan_of(tmp_path, networks={"mine": own_table}, learners=["cas"], neighbours=False)
    (section,) = fphc_sections(run_jobs(plan))
    assert section.answer.finding.startswith("cas, the only learner, has")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"example": "alarm"}, "give one of"),
        ({"reference": None}, "go together"),
        ({"samples": [601]}, "600 rows"),
        ({"repeats": 3}, "need `samples`"),
        ({"trace": "nobody"}, "'nobody'"),
    ],
)
def test_a_wrong_network_stops_the_plan(tmp_path, own_table, change, message):
    with pytest.raises(UserError, match=message):
        plan_of(tmp_path, networks={"mine": own_table | change})
