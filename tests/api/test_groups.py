import anndata
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import grnbench
from tests.planted import planted

PARTS = {
    "B cells": planted(1, counts=True, genes=50, samples=120),
    "T/NK": planted(2, counts=True, genes=50, samples=80),
}
COUNTS = pd.concat([part.expression for part in PARTS.values()], ignore_index=True)
TYPES = ["B cells"] * 120 + ["T/NK"] * 80
SETTINGS = {"regulators": PARTS["T/NK"].regulators, "method": "pearson", "threads": 1}


def grouped(types=TYPES, group_by="type", **settings):
    samples = pd.DataFrame({"type": types})
    return grnbench.infer(COUNTS, samples=samples, group_by=group_by, **SETTINGS, **settings)


@pytest.mark.parametrize("settings", [{}, {"top": 7}, {"fdr": 0.2, "rounds": 1, "signs": True}])
def test_each_group_gets_what_it_would_get_alone(settings):
    edges = grouped(**settings)
    assert (edges.columns[-1], list(edges.group.unique())) == ("group", list(PARTS))
    for name, rows in edges.groupby("group"):
        alone = grnbench.infer(PARTS[name].expression, **SETTINGS, **settings)
        pd.testing.assert_frame_equal(rows.drop(columns="group").reset_index(drop=True), alone)
        assert {key: by_group[name] for key, by_group in edges.attrs.items()} == alone.attrs


def test_anndata_groups_by_its_own_column():
    cells = pd.DataFrame({"type": pd.Categorical(TYPES, [*PARTS, "unused"])})
    annotated = anndata.AnnData(csr_array(COUNTS.to_numpy(float)), cells.rename(index=str))
    annotated.var_names = COUNTS.columns
    settings = {"confidence": True, "rounds": 1, "top": 40}
    edges = grnbench.infer(annotated, group_by="type", **SETTINGS, **settings)
    pd.testing.assert_frame_equal(edges, grouped(**settings))


def test_numbered_clusters_come_in_their_order():
    assert list(grouped(np.repeat([10, 2], 100), top=1).group) == ["2", "10"]


@pytest.mark.parametrize(
    ("types", "message", "remedy"),
    [
        ([*TYPES[:-4], *["rare"] * 4], r"'rare \(4\)'.*--min-group-size", {"min_group_size": 10}),
        ([*TYPES[:-4], None, "", "NA", np.nan], "4 samples without", {"missing": "drop-samples"}),
    ],
)
def test_no_sample_is_left_out_unasked(types, message, remedy, caplog):
    with pytest.raises(grnbench.UserError, match=message):
        grouped(types)
    assert list(grouped(types, top=1, **remedy).group) == list(PARTS)
    assert "Left out" in caplog.text


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"group_by": "Type"}, "no column 'Type'. It has 'type'"),
        ({"types": np.linspace(0, 1, 200)}, "the commonest has 1"),
        ({"types": ["a\tb"] * 200}, "control character"),
        ({"group_by": None, "min_group_size": 5}, "needs `--group-by`"),
        ({"types": [*TYPES[:-5], *"xxxxx"], "min_group_size": 5, "fdr": 0.1}, "'x' has 5 samples"),
    ],
)
def test_mistakes(settings, message):
    with pytest.raises(grnbench.UserError, match=message):
        grouped(**settings)
