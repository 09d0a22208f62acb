"""One run of simulated cells at two levels of dropout."""

import numpy as np

from grnbench.io.archive import load
from tests.studies import TINY, Study


def test_dropout_is_an_axis_whose_levels_share_their_cells(tmp_path):
    cells = {"simulator": "cells", "genes": 12, "samples": 60, "batches": 2}
    settings = {"datasets": {"cells": {"simulate": cells, "dropout": [0, 0.5]}}}
    study = Study(tmp_path, {**TINY, **settings, "reducers": []})
    study.run()
    rankings = study.table("rankings")
    assert rankings[["noise", "dropout"]].values.tolist() == [[0.16, 0], [0.16, 0.5]]
    assert len({*study.table("networks").file}) == 2
    assert "cells (noise 0.16, dropout 0.5)" in (study.out / "report.html").read_text()

    whole, half = (
        load(study.out / f"work/dataset/cells/0.16/{level}/all/1/expression.npz")
        for level in (0.0, 0.5)
    )
    np.testing.assert_equal(dict(whole.samples), dict(half.samples))
    assert "pseudotime2" in half.samples
    assert (half.values == 0).sum() > (whole.values == 0).sum()
