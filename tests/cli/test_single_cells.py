"""The manual's way from a 10x folder to a picture works as printed."""

import re
from pathlib import Path

import networkx as nx
import pandas as pd

PAGE = Path(__file__).parents[2] / "docs" / "single-cells.md"


def test_from_raw_counts_to_networks_regulons_and_a_picture(command):
    blocks = re.findall(r"```sh\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    said = ""
    for line in re.findall(r"^grnbench (.*)", "".join(blocks), re.MULTILINE):
        outcome = command(line)
        assert outcome.status == 0, outcome.err
        said += outcome.out + outcome.err
    assert "'batch' (experiment)" in said
    assert said.count("Agreement between two halves") == 3

    edges, true = (pd.read_csv(file, sep="\t") for file in ("networks.tsv", "cells/reference.tsv"))
    assert list(edges) == ["regulator", "target", "score", "sign", "stability", "fdr", "group"]
    assert edges.group.nunique() == 3
    assert edges.fdr.max() <= 0.05
    chance = len(true) / (25 * 149)
    assert len(edges.merge(true, on=["regulator", "target"])) > 3 * chance * len(edges)

    regulons = [line.split("\t") for line in Path("regulons.gmt").read_text().splitlines()]
    assert sum(len(regulon) - 2 for regulon in regulons) == (edges.stability >= 0.7).sum() > 10
    assert pd.read_csv("regulators.tsv", sep="\t").targets.sum() == len(edges)
    assert len(pd.read_csv("type1.csv")) == (edges.group == "type1").sum()
    assert nx.read_graphml("networks.graphml").size() == len(edges)
    assert Path("networks.png").read_bytes().startswith(b"\x89PNG")
