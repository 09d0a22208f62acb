"""`predict` for the bench: new edges, their signs, precision and reasons."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

import grnbench
from grnbench.data.reference import EDGE, NON_EDGE, UNKNOWN
from grnbench.evaluation.calibration import Calibration

ENDS = ["regulator", "target"]
REGULATORS = [f"r{number}" for number in range(6)]


def planted(seed, noise=1.5):
    """Targets follow a hidden activity, up or down, of which the regulator's level says nothing."""
    rng = np.random.default_rng(seed)
    modules, signs = rng.integers(6, size=300), rng.choice([1, -1], 300, p=[0.7, 0.3])
    levels = rng.normal(size=(30, 6))[:, modules] * signs + noise * rng.normal(size=(30, 300))
    targets = [f"g{number}" for number in range(300)]
    table = pd.DataFrame(np.hstack([rng.normal(size=(30, 6)), levels]), None, REGULATORS + targets)
    edges = {"regulator": np.array(REGULATORS)[modules], "target": targets, "sign": signs}
    return table, pd.DataFrame(edges)


TABLE, EDGES = planted(0)
KNOWN = EDGES[:200]


def predict(table=TABLE, known=KNOWN, **settings):
    return grnbench.predict(table, known, regulators=REGULATORS, threads=1, **settings)


def is_among(found, edges):
    return pd.MultiIndex.from_frame(found[ENDS]).isin(pd.MultiIndex.from_frame(edges[ENDS]))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tmp_path_factory.mktemp("predict") / "model"


@pytest.fixture(scope="module")
def new(model):
    return predict(new_only=True, explain=True, save_model=model)


def test_choices_only_select_among_the_predictions(new):
    everything = predict()
    assert list(everything) == [*ENDS, "score"]
    expected = everything[~is_among(everything, KNOWN)].reset_index(drop=True)
    pd.testing.assert_frame_equal(new[list(everything)], expected)
    chosen = predict(targets_of=["r4", "r1"], new_only=True, precision=False, top=9)
    assert list(chosen) == [*ENDS, "score", "sign"]
    expected = new[new.regulator.isin(["r1", "r4"])][list(chosen)].head(9).reset_index(drop=True)
    pd.testing.assert_frame_equal(chosen, expected)


def test_the_precision_is_what_hidden_targets_show(new):
    shown = is_among(new, EDGES).cumsum() / np.arange(1, len(new) + 1)
    rows = [49, 99, 199, 399]
    np.testing.assert_allclose(new.precision[rows], shown[rows], atol=0.1)
    assert shown[49] > 0.8 > 0.3 > shown[399]


def test_the_precision_is_low_on_noise():
    assert predict(planted(1)[0], new_only=True).precision[20:].max() < 0.3


@given(st.integers(0, 1000))
def test_calibrated_probabilities_rise_and_add_up_to_the_edges(seed):
    rng = np.random.default_rng(seed)
    scores = rng.random(200).round(rng.integers(3))
    is_edge = rng.random(200) < scores
    calibration = Calibration.of(scores, is_edge)
    found = calibration.probabilities(np.sort(scores), np.full(200, UNKNOWN))
    assert np.all(np.diff(found) >= 0)
    assert found.sum() + found[-1] == pytest.approx(is_edge.sum())


@pytest.mark.parametrize("missing", [0, 0.15, 0.2])
def test_a_labelled_non_edge_is_true_as_often_as_the_reference_misses_edges(missing):
    rng = np.random.default_rng(0)
    scores = expit(rng.normal(-8, 8, 200_000))
    is_true = rng.random(len(scores)) < scores
    is_listed = is_true & (rng.random(len(scores)) >= missing)
    labels = np.where(is_listed, EDGE, NON_EDGE)
    found = Calibration.of(scores, is_listed).probabilities(scores, labels)
    among = ~is_listed & (scores > 0.5)
    assert found[among].mean() == pytest.approx(is_true[among].mean(), abs=0.06)
    assert (found[is_listed] == 1).all()


def test_signs_follow_the_known_ones_or_else_the_correlation(new):
    true = new.astype(dict.fromkeys(ENDS, str)).merge(EDGES, on=ENDS)
    assert (true.sign_x == true.sign_y).mean() > 0.95
    given = predict(method="degree", signs=True, pairs=KNOWN[ENDS]).astype(dict.fromkeys(ENDS, str))
    assert len(given.merge(KNOWN)) == len(KNOWN)
    unsigned = predict(known=KNOWN[ENDS], method="degree", signs=True, top=40)
    expected = [np.sign(TABLE[a].corr(TABLE[b])) for a, b in unsigned[ENDS].to_numpy()]
    assert list(unsigned.sign) == expected


def test_the_reasons_add_up_and_name_known_targets(new):
    terms = new.filter(regex="baseline|by_")
    np.testing.assert_allclose(expit(terms.sum(axis=1)), new.score, atol=1e-3)
    assert terms.head(50).mean().idxmax() == "by_similarity"
    for regulator, names in new[["regulator", "resembles"]].head(50).to_numpy():
        assert len({*names.split("; ")} & {*KNOWN.target[KNOWN.regulator == regulator]}) == 3


def test_a_saved_model_gives_the_same_list(new, model):
    found = grnbench.predict(TABLE, model=model, new_only=True, explain=True)
    pd.testing.assert_frame_equal(found, new)


@pytest.mark.parametrize("name", ["new.tsv", "new.csv", "new.xlsx", "new.graphml"])
def test_the_list_reads_back(new, model, tmp_path, name):
    settings = {"model": model, "new_only": True, "explain": True, "top": 60}
    grnbench.predict.__wrapped__(TABLE, **settings).write(tmp_path / name)
    found = grnbench.reduce(tmp_path / name, method="genere")
    np.testing.assert_allclose(found.score, new.score[:60])


def test_an_empty_list_and_too_few_edges_are_no_error(model, caplog):
    assert grnbench.predict(
        TABLE, model=model, pairs=KNOWN[ENDS], new_only=True, explain=True
    ).empty
    assert "precision" not in predict(known=KNOWN[:4], new_only=True)
    assert "too few" in caplog.text


def test_groups_are_held_out_together():
    hidden = []

    def spy(expression, training, pairs):
        hidden.append({*KNOWN.target} - {*training.target})
        return np.zeros(len(pairs))

    groups = pd.DataFrame({"gene": KNOWN.target, "group": [f"o{at // 10}" for at in range(200)]})
    predict(method=spy, pairs=EDGES[ENDS][200:], precision=True, groups=groups)
    assert sorted(map(len, hidden)) == [0, *[40] * 5]
    assert all(groups[groups.gene.isin(genes)].group.nunique() in (0, 4) for genes in hidden)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"targets_of": "g1"}, "not 'g1'"),
        ({"explain": True, "method": "sirene"}, "needs the predictor `stacked`"),
        ({"groups": KNOWN}, "needs `--precision`"),
    ],
)
def test_settings_that_cannot_take_effect_are_refused(settings, cause):
    with pytest.raises(grnbench.UserError, match=cause):
        predict(**settings)


COUNTS = pd.DataFrame(np.random.default_rng(0).poisson(5 * np.exp(TABLE / 2)), None, TABLE.columns)


@pytest.mark.parametrize("normalise", [None, "none"])
def test_a_saved_model_prepares_counts_as_it_did(normalise, tmp_path):
    path, other = tmp_path / "model", "counts" if normalise else "none"
    fitted = predict(COUNTS, normalise=normalise, save_model=path)
    assert not np.allclose(predict(COUNTS, normalise=other).score, fitted.score)
    for table in (COUNTS, COUNTS * (1 + 1e-12)):  # the second would not be taken for counts
        found = grnbench.predict(table, model=path)
        np.testing.assert_allclose(found.score, fitted.score, atol=1e-4)
    with pytest.raises(grnbench.UserError, match="Leave `--normalise` out"):
        grnbench.predict(COUNTS, model=path, normalise=other)


def test_a_saved_model_asks_for_the_users_own_preparation(tmp_path):
    def roots(expression):
        return np.sqrt(expression)

    fitted = predict(COUNTS, normalise=roots, save_model=(path := tmp_path / "model"))
    assert grnbench.predict(COUNTS, model=path, normalise=roots).equals(fitted)
    with pytest.raises(grnbench.UserError, match="Name that function again"):
        grnbench.predict(COUNTS, model=path)


def test_a_saved_model_keeps_its_pseudotime(tmp_path):
    samples = pd.DataFrame({"pseudotime": np.linspace(0, 1, 30)})
    fitted = predict(samples=samples, save_model=(path := tmp_path / "model"))
    assert grnbench.predict(TABLE, model=path).equals(fitted)
    with pytest.raises(grnbench.UserError, match="another order"):
        grnbench.predict(TABLE[::-1], model=path)
