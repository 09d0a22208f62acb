from collections import Counter, defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grnbench.data.errors import UserError
from grnbench.running.config_file import read_settings
from grnbench.running.job import slug
from grnbench.running.schedule import batch_names
from grnbench.running.snakefile import load_plan
from tests.studies import FILES, ROOT


def test_more_data_sets_and_methods_leave_the_other_jobs_keys_alone(study):
    before = study.plan(controls=True)
    after = study.plan(
        controls=True,
        datasets={"first": FILES, "tiny": FILES},
        reducers=["aracne", "inlocanda-wavg"],
        classifiers=["knn", "clus"],
    )
    kept = {(job.name, job.key) for job in before.jobs if job.rule not in {"collect", "picture"}}
    assert kept <= {(job.name, job.key) for job in after.jobs}


def test_a_sweep_gives_a_job_to_each_combination(study):
    swept = {"name": "node2vec", "sweep": {"p": [1, 2], "q": [0.5, 4]}}
    jobs = study.plan(embeddings=[swept]).steps["embed"].jobs.values()
    assert {job.labels["embedding"]: job.settings["method"]["spec"]["options"] for job in jobs} == {
        f"node2vec[p={p},q={q}]": {"p": p, "q": q} for p in (1, 2) for q in (0.5, 4)
    }


def test_a_method_or_a_data_set_can_narrow_an_axis(study):
    plan = study.plan(
        datasets={"a": {**FILES, "thresholds": [0.2], "splits": ["pairs", "targets"]}},
        repeats=3,
        inference=["pearson", {"name": "spearman", "repeats": 1}],
        predictors=["degree", {"name": "sirene", "splits": "targets"}],
    )

    def count(rule, *axes):
        return Counter(tuple(map(job.labels.get, axes)) for job in plan.steps[rule].jobs.values())

    assert count("reduce", "inference") == {("pearson",): 3, ("spearman",): 1}
    assert count("predict", "predictor", "split").keys() == {
        ("degree", "pairs"),
        ("degree", "targets"),
        ("sirene", "targets"),
    }
    assert plan.cell_count == 4 * 1 * 2 * 2  # networks, thresholds, splits and folds


def test_blocks_follow_the_size_unless_configured(study):
    def classify_jobs(genes, **blocks):
        datasets = {"a": {"simulate": {"genes": genes, "samples": 10}}}
        return Counter(job.rule for job in study.plan(datasets=datasets, blocks=blocks).jobs)[
            "classify"
        ]

    assert [classify_jobs(genes) for genes in (100, 4000, 8000)] == [1, 2, 4]
    assert classify_jobs(100, thresholds="each", folds="each") == 4
    assert classify_jobs(8000, thresholds="all", folds="all") == 1


def test_memory_and_time_grow_with_the_input(study):
    small, large = (
        study.plan(datasets={"a": {"simulate": {"genes": genes, "samples": 100}}})
        for genes in (100, 4000)
    )
    for rule in ("dataset", "folds", "infer", "reduce", "embed", "classify"):
        first, second = (next(j.cost for j in p.jobs if j.rule == rule) for p in (small, large))
        assert first.seconds < second.seconds
        assert first.memory_mb < second.memory_mb


def test_a_method_with_its_own_estimate_asks_for_its_time_and_threads(study):
    def cost(method):
        datasets = {"a": {"simulate": {"genes": 500, "samples": 200}}}
        plan = study.plan(datasets=datasets, inference=[method])
        return next(job.cost for job in plan.jobs if job.rule == "infer")

    forest, small = cost("genie3"), cost({"name": "genie3", "options": {"trees": 10}})
    assert forest.seconds > 10 * max(small.seconds, cost("pearson").seconds)
    assert forest.threads > small.threads == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"repeats": 2_000_000}, "about 8,000,000 scores"),
        ({"repeats": 50_000}, "about 350,003 jobs"),
        ({"datasets": {"a": {"simulate": {"genes": 900_000, "samples": 10}}}}, "900,000 genes"),
    ],
)
def test_a_plan_past_a_limit_is_refused_with_its_size(study, changes, message):
    with pytest.raises(UserError, match=message):
        study.plan(**changes)


def test_the_paper_is_a_few_hundred_submissions(tmp_path):
    plan = load_plan({**read_settings(ROOT / "config" / "paper.yaml"), "out": tmp_path})
    # Six reducers and the ablation, and on the small sets a seventh reducer; four classifiers.
    simulated, dream5 = (3 + 1) * 11 * (6 * 8 + 6 * 7), 11 * 7
    assert plan.cell_count == (simulated + dream5) * 4 * 10
    names = batch_names(plan.jobs)
    assert 100 < len(set(names.values())) < 400
    chains = {(name, job.rule, *job.methods) for job, name in names.items()}
    assert len(chains) == len(set(names.values()))


def test_a_batch_asks_for_the_time_of_its_work_and_one_start(study):
    plan = study.plan(repeats=37)
    plan.schedule.batches = batch_names(plan.jobs)
    for waiting in (plan.jobs, plan.jobs[::7]):
        plan.schedule.require(waiting)
        minutes = defaultdict(int)
        for job in waiting:
            minutes[plan.schedule.batches[job]] += plan.schedule.minutes(job)
        assert 5 <= min(minutes.values()) <= max(minutes.values()) <= 15


def test_a_folder_of_other_files_is_not_written_over(study):
    study.write("figures/mine.png", "precious")
    with pytest.raises(UserError, match="figures exists"):
        study.plan(out=".")
    assert not (study.folder / "work").exists()


@given(st.lists(st.text(min_size=1), min_size=2, max_size=2, unique=True))
def test_any_name_gives_a_harmless_path_of_its_own(names):
    first, second = map(slug, names)
    assert first != second
    assert first[0].isalnum()
    assert all(letter.isascii() and (letter.isalnum() or letter in "_.+-") for letter in first)
