import logging

import numpy as np
import pandas as pd
import pytest

import grnbench
from tests.planted import planted


def inferred(data, method="pearson", **settings):
    files = {"regulators": data.regulators, "samples": data.samples}
    return grnbench.infer(data.expression, **files, method=method, threads=1, **settings)


@pytest.mark.parametrize("counts", [False, True])
@pytest.mark.parametrize(("method", "seeds"), [("pearson", 8), ("blend", 2)])
def test_the_rate_holds_and_most_planted_edges_are_found(method, seeds, counts):
    outcomes = []
    for seed in range(seeds):
        edges = inferred(data := planted(seed, counts=counts), method, fdr=0.1, rounds=2)
        outcomes.append([data.outcome(edges[edges.fdr <= rate]) for rate in (0.05, 0.1)])
    false, found = np.mean(outcomes, axis=0).T
    assert (false <= [0.05, 0.1]).all()
    assert (found > 0.75).all()


@pytest.mark.parametrize(
    ("noise", "settings"),
    [
        ({}, {"method": "blend"}),
        ({}, {"method": "clr"}),
        ({"counts": True}, {}),
        ({"counts": True}, {"normalise": "none"}),
        ({"batch": 1.0}, {}),
        ({"batch": 1.0, "counts": True}, {}),
    ],
)
def test_noise_depth_and_batches_give_no_discoveries(noise, settings):
    assert inferred(planted(1, edges=0, **noise), **settings, fdr=0.1, rounds=3).empty


def test_batches_that_are_not_named_do_look_like_edges():
    data = planted(1, edges=0, batch=1.0)
    assert len(inferred(data._replace(samples=None), fdr=0.1)) > 100


def test_a_method_that_ignores_the_data_finds_nothing():
    def from_memory(_):
        return [("TF0", f"G{gene}", gene) for gene in range(12, 100)]

    assert inferred(planted(1), from_memory, confidence=True, rounds=1).fdr.min() == 1


def test_confidence_adds_columns_and_changes_no_score(caplog):
    data = planted(2)
    with caplog.at_level(logging.INFO, "grnbench"):
        edges = inferred(data, confidence=True)
    assert list(edges) == ["regulator", "target", "score", "stability", "fdr"]
    pd.testing.assert_frame_equal(edges.iloc[:, :3], inferred(data))
    assert edges.fdr.is_monotonic_increasing
    pd.testing.assert_frame_equal(inferred(data, fdr=0.05), edges[edges.fdr <= 0.05])
    pd.testing.assert_frame_equal(inferred(data, fdr=0.05, top=3), edges.head(3))

    is_planted = np.array(
        [pair in data.signs for pair in zip(*edges.to_numpy().T[:2], strict=True)]
    )
    assert edges.stability[is_planted].mean() > 0.9
    assert edges.stability[~is_planted].mean() < 0.01
    assert edges.stability.sum() == pytest.approx(edges.attrs["best_edges"])
    assert edges.attrs["agreement"] > 0.8
    assert f"halves of the samples: {edges.attrs['agreement']:.2f}" in caplog.text
    assert inferred(planted(2, edges=0), confidence=True).attrs["agreement"] < 0.1


def test_only_the_seed_changes_it():
    data = planted(3, counts=True, genes=50)
    edges = inferred(data, confidence=True, rounds=1)
    backwards = data.expression.iloc[:, ::-1]
    again = grnbench.infer(
        backwards, regulators=data.regulators, samples=data.samples, method="pearson",
        confidence=True, rounds=1, threads=3,
    )  # fmt: skip
    pd.testing.assert_frame_equal(edges, again)
    assert not edges.equals(inferred(data, confidence=True, rounds=1, seed=2))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"fdr": 5}, "such as 0.05"),
        ({"fdr": 0}, "above 0"),
        ({"fdr": float("nan")}, "above 0"),
        ({"rounds": 2}, "needs `--confidence`"),
        ({"confidence": True}, "has 8 samples, too few"),
    ],
)
def test_mistakes(settings, message):
    with pytest.raises(grnbench.UserError, match=message):
        inferred(planted(1, samples=8), **settings)


def test_batches_of_one_sample_are_named_as_the_reason(caplog):
    data = planted(1)
    assert inferred(data._replace(samples=pd.DataFrame({"batch": range(150)})), fdr=0.1).empty
    assert "coarser batches" in caplog.text


def test_a_failure_on_half_the_samples_says_so():
    def choosy(expression):
        if len(expression) < 150:
            raise grnbench.UserError("Too few.")
        return [("TF0", "G20", 1)]

    with pytest.raises(grnbench.UserError, match=r"half of the samples, and then: .*Too few"):
        inferred(planted(1), choosy, confidence=True, rounds=1)


def test_signs_for_a_method_that_has_none():
    data = planted(4)
    edges = inferred(data, signs=True).set_index(["regulator", "target"])
    assert edges.sign[list(data.signs)].to_dict() == data.signs
