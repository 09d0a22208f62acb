"""Sample sizes, sweeps, `focus` and the spread over repeats."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.report.fake_run import fake_tables, summary

THREE = ("mine", "clr", "pearson")
REDUCERS = {"genere": 0.3, "mine": 0.5}


def rankings_only(**settings):
    tables = fake_tables(strengths={"x": 0.5}, thresholds=(0.0,), **settings)
    return {name: tables[name] for name in ("rankings", "datasets", "curves", "costs")}


def with_smaller_size(tables):
    """The same at 10 samples, and at 4, where the scores are upside down."""
    both = {}
    for name, table in tables.items():
        small = table.assign(samples=4)
        for column in {"average_precision", "precision"} & set(table):
            small[column] = 0.5 - small[column] / 2
        if "tp" in table:
            small["tp"] = 1
        both[name] = pd.concat([small, table.assign(samples=10)])
    return both


def sweep(kind, **variants):
    rows = [
        (kind, method, "mine", option, value)
        for method, options in variants.items()
        for option, value in options.items()
    ]
    return {"sweeps": pd.DataFrame(rows, columns=["kind", "method", "family", "option", "value"])}


def test_smaller_sizes_make_a_curve_and_change_no_mean_or_test(report, tmp_path):
    tables = fake_tables(
        datasets="ab", repeats=2, strengths=REDUCERS, inference=THREE, predictors=("sirene",)
    )
    before = report(tables)
    after = report(with_smaller_size(tables), draw=True)
    for first, second in zip(before, after, strict=True):
        assert "largest sample size" in second.pop("caption")
        assert first.items() > second.items()

    curve = summary(tmp_path, "samples-inference").set_index(["block", "samples"]).clr["b"]
    score = tables["rankings"].query("inference == 'clr' and dataset == 'b'").average_precision
    assert curve.to_dict() == pytest.approx({4: 0.5 - score.mean() / 2, 10: score.mean()}, abs=1e-5)
    assert {path.stem for path in tmp_path.glob("figures/samples-*.pdf")} == {
        "samples-inference",
        "samples-prediction-pairs",
        "samples-grid-reducer-pairs",
    }


def test_levels_of_dropout_make_a_curve(report, tmp_path):
    tables = with_smaller_size(rankings_only(datasets="ab", inference=THREE))
    tables = {k: t.assign(dropout=(t.samples == 4) / 2, samples=10) for k, t in tables.items()}
    report(tables, draw=True)
    curve = summary(tmp_path, "dropout-inference").set_index(["block", "dropout"]).clr["b"]
    scores = tables["rankings"].query("inference == 'clr' and dataset == 'b'").set_index("dropout")
    assert curve.to_dict() == pytest.approx(scores.average_precision.to_dict(), abs=1e-5)


@pytest.mark.parametrize(("focus", "chosen"), [(None, "poor"), ("mine", "poor"), ("fair", "fair")])
def test_one_variant_is_a_rival_and_no_score_picks_it(report, tmp_path, focus, chosen):
    tables = rankings_only(datasets="abc", inference=("good", "clr", "fair", "poor"))
    tables |= sweep("inference", poor={"alpha": 1}, good={"alpha": 0.001}, fair={"alpha": 0.1})
    *_, answer = report(tables, draw=True, focus=focus)
    assert set(summary(tmp_path, "ranks-inference-friedman").method) == {"clr", chosen}
    assert answer["finding"].startswith("clr has")
    assert f"{chosen} stands for a sweep of 3 variants" in answer["caption"]
    assert list(summary(tmp_path, "sweep-inference-mine").method) == ["poor", "good", "fair"]
    page = (tmp_path / "report.html").read_text()
    assert "good has the highest" in page
    assert "chosen by these test scores" in page


def test_each_swept_option_has_a_curve(report, tmp_path):
    variants = {f"{x}{n}": {"path": x, "depth": n} for x in ("min", "NA") for n in (1, 2)}
    strengths = {"genere": 0.3} | dict(zip(variants, (0.1, 0.9, 0.8, 0.7), strict=True))
    (answer,) = report(fake_tables(strengths=strengths) | sweep("reducer", **variants), draw=True)
    assert answer["finding"].startswith("genere with")
    assert {path.stem for path in tmp_path.glob("figures/sweep-*.pdf")} == {
        f"sweep-grid-reducer-pairs-mine-{option}" for option in ("path", "depth")
    }


def test_the_controls_of_other_variants_leave_with_them(report, tmp_path):
    tables = fake_tables(strengths=REDUCERS, classifiers=("k1", "k2"), predictors=("sirene",))
    report(tables | sweep("classifier", k1={"k": 1}, k2={"k": 2}))
    for name in "headline", "leaderboard-prediction-pairs":
        text = summary(tmp_path, name).to_csv()
        assert "k1" in text
        assert "k2" not in text


def test_focus_tests_a_method_that_does_not_win(report, tmp_path):
    tables = rankings_only(datasets="abcdefg", repeats=2, inference=THREE)
    answer, _ = report(tables, draw=True, focus="clr")
    assert "better than 1 of 2 others, and significantly worse than 1" in answer["finding"]
    found = summary(tmp_path, "focus-inference").set_index("method")
    assert found.result.to_dict() == {"mine": "focus is worse", "pearson": "focus is better"}
    assert list(found.effect_size) == [-1, 1]
    means = tables["rankings"].pivot_table("average_precision", "dataset", "inference")
    interval = stats.ttest_rel(means.clr, means.mine).confidence_interval()
    assert list(found.loc["mine", ["gain_low", "gain_high"]]) == pytest.approx(interval, abs=1e-5)
    assert list(found.p_adjusted) == pytest.approx([2 / 2**7] * 2)


@pytest.mark.parametrize("datasets", ["a", "abcde"])
def test_repeats_and_sizes_do_not_make_up_for_too_few_blocks(report, tmp_path, datasets):
    tables = with_smaller_size(rankings_only(datasets=datasets, repeats=6, inference=THREE))
    answer, _ = report(tables, draw=True, focus="mine")
    assert "ahead of 2 of 2 others and behind 0, on too few blocks" in answer["finding"]
    assert set(summary(tmp_path, "focus-inference").blocks) == {len(datasets)}


@pytest.mark.parametrize(
    ("focus", "name", "others"),
    [
        ("mine", "grid-reducer-pairs", {"genere"}),
        ("dfs", "grid-embedding-pairs", {"node2vec"}),
        ("knn", "grid-classifier-pairs", {"clus"}),
        ("sirene", "prediction-pairs", {"stacked"}),
    ],
)
def test_focus_takes_a_method_of_any_kind(report, tmp_path, focus, name, others):
    methods = {"classifiers": ("clus", "knn"), "predictors": ("stacked", "sirene")}
    report(fake_tables(strengths=REDUCERS, thresholds=(0.0,), jitter=0, **methods), focus=focus)
    found = summary(tmp_path, f"focus-{name}").set_index("method")
    assert {each for each in found.index if "control" not in each} == others
    assert "degree (control)" in found.index
    if focus == "dfs":  # which ran on the unreduced network only
        assert found.gain["node2vec"] == pytest.approx(0.15 - 0.3)


def test_a_lower_distance_is_a_gain(report, tmp_path):
    rows = [
        {"dataset": f"n{n}", "learner": learner, "samples": samples, "repeat": 1, "shd": shd}
        | dict.fromkeys(["edges", "true_edges", "f_score", "ushd", "seconds"], 1)
        for n in range(6)
        for samples in (50, 100)
        for learner, shd in {"hc": 10 + n, "mine": 5 if samples == 100 else 99}.items()
    ]
    networks = pd.DataFrame(
        {"dataset": [f"n{n}" for n in range(6)], "edges": 20, "source": "", "kind": ""}
    )
    tables = {"structures": pd.DataFrame(rows), "structure_networks": networks}
    report(tables, focus="mine")
    (row,) = summary(tmp_path, "focus-structure").itertuples()
    assert (row.gain, row.blocks, row.wins, row.result) == (7.5, 6, 6, "focus is better")


def test_a_focus_without_scores_is_said_plainly(report, tmp_path):
    report(rankings_only(inference=THREE), focus="failed")
    assert "no scores of both failed and another" in (tmp_path / "report.html").read_text()


def test_latex_gives_the_spread_over_repeats(report, tmp_path):
    tables = fake_tables(datasets="ab", repeats=3, strengths=REDUCERS, inference=THREE)
    report(tables)
    scores = tables["rankings"].query("inference == 'clr'")
    scores = scores.pivot(index="repeat", columns="dataset", values="average_precision")
    for name, values in {"": scores.mean(axis=1), "-by-data-set": scores.b}.items():
        text = (tmp_path / f"summary/leaderboard-inference{name}.tex").read_text()
        assert rf"{values.mean():.3f} $\pm$ {values.std():#.2g}" in text
    for name in "headline", "mean-scores", "scores-by-data-set", "table-2-threshold-auc":
        assert (tmp_path / f"summary/{name}.tex").read_text().count(r"$\pm$") > 5
    assert summary(tmp_path, "headline").clus.dtype == np.float64
    assert (tmp_path / "figures/precision-recall-inference.pdf").exists()


def test_failed_jobs_and_names_like_columns_still_give_a_report(report):
    names = ("gain", "samples", "block", "method")
    methods = {"inference": names, "predictors": names, "strengths": dict.fromkeys(names, 0.4)}
    tables = with_smaller_size(fake_tables(datasets="ab", repeats=2, thresholds=(0.0,), **methods))
    tables = {k: t.sample(frac=0.5, random_state=1).sort_index() for k, t in tables.items()}
    kinds = "inference", "predictor", "reducer"
    sweeps = pd.concat(sweep(kind, gain={"k": 1}, method={"k": 2})["sweeps"] for kind in kinds)
    assert report(tables | {"sweeps": sweeps}, draw=True, focus="mine")


def test_fewer_repeats_by_design_are_no_gap_but_a_failed_repeat_is(report, tmp_path):
    methods = {"inference": THREE, "predictors": ("stacked", "mine"), "strengths": REDUCERS}
    tables = fake_tables(repeats=3, thresholds=(0.0,), **methods)
    tables["rankings"] = tables["rankings"].query("repeat == 1 or inference == 'mine'")
    tables["scores"] = tables["scores"].query("repeat == 1 or reducer != 'mine'")
    tables["predictors"] = tables["predictors"].query("repeat == 1 or method != 'mine'")
    once = {key: [{"name": "mine", "repeats": 1}] for key in ("reducers", "predictors")}
    report(tables, rankings=[{"name": "clr", "repeats": 1}], focus="mine", **once)
    assert list(summary(tmp_path, "leaderboard-inference").method) == ["mine", "clr"]
    assert summary(tmp_path, "headline").clus.notna().all()
    assert {"mine", "stacked"} < set(summary(tmp_path, "leaderboard-prediction-pairs").method)
    assert list(summary(tmp_path, "focus-grid-reducer-pairs").blocks) == [1, 1]


def test_a_precomputed_result_has_no_curve(report, tmp_path):
    tables = with_smaller_size(rankings_only(inference=THREE))
    report(tables, rankings=[{"name": "clr", "files": {"ecoli-100": "clr.tsv"}}])
    assert list(summary(tmp_path, "samples-inference"))[2:] == ["mine", "pearson"]
