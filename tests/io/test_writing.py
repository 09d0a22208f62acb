"""Whatever is written reads back the same, with any legal name."""

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grnbench.data.errors import UserError
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.io import frames
from grnbench.io.edge_table import EdgeTable
from grnbench.io.edges import write_edges, write_reference
from grnbench.io.expression import write_expression
from grnbench.io.vectors import read_vectors, write_vectors
from grnbench.numerics import ranking
from tests.io.reading import read_dataset, read_edges, read_reference

AWKWARD = [
    *["NA", "nan", "None", "007", "7", "0", "1", "1e5", "inf", "1,5", "-1", "+", "ac", "TRUE"],
    *["HLA A", "a;b", "a,b", "a|b", '5"', '"q"', "#x", "# x", "=1+1", "'=1", "@a", "<b>x</b>"],
    *["$x$", "é", "基因", "regulator", "target", "score", "TF", "p44/42", "a\\"],
]
NAME = st.sampled_from(AWKWARD) | st.text("aB1 ,;\"'#=.-|", min_size=1, max_size=4).filter(
    lambda name: name == name.strip()
)
GENES = st.lists(NAME, min_size=2, max_size=5, unique=True).map(lambda names: tuple(sorted(names)))
SCORE = st.sampled_from([0.0, 1.0, 0.5]) | st.floats(0, 1e300)
TABLES = [".tsv", ".csv", ".csv.gz", ".xlsx"]
SMALL = Network.from_names([("B", "A", 0.5), ("A", "C", 0.5), ("A", "B", 0.5), ("C", "A", 2.0)])


@st.composite
def networks(draw, scores=SCORE):
    genes = draw(GENES)
    gene = st.integers(0, len(genes) - 1)
    pairs = draw(st.lists(st.tuples(gene, gene), min_size=1, max_size=6, unique=True))
    values = [draw(scores) for _ in pairs]
    signs = draw(st.none() | st.just([(-1, 1, 0)[row % 3] for row in range(len(pairs))]))
    return Network.from_edges(genes, *zip(*pairs, strict=True), values, signs)


def assert_same(network, other):
    assert network.named_edges() == other.named_edges()
    np.testing.assert_array_equal(network.signs, other.signs)


def matrix(genes, rows, dtype):
    return np.random.default_rng(len(genes)).lognormal(size=(rows, len(genes))).astype(dtype)


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("ending", TABLES)
@settings(max_examples=15)
@given(network=networks(), labelled=networks(st.sampled_from([0.0, 1.0])), genes=GENES)
def test_tables_read_back(tmp_path, ending, network, labelled, genes):
    path = tmp_path / f"out{ending}"
    write_edges(network, path)
    assert_same(read_edges(path), network)
    write_reference(labelled, path)
    assert_same(read_reference(path), labelled)

    vectors = matrix(genes, 3, np.float32).T
    write_vectors(genes, vectors, path)
    assert read_vectors(path)[0] == genes
    np.testing.assert_array_equal(read_vectors(path)[1], vectors)

    expression = Expression.from_columns(genes, matrix(genes, 3, np.float64))
    write_expression(expression, path)
    again = read_dataset(path).expression
    assert again.genes == genes
    np.testing.assert_array_equal(again.values, expression.values)


@pytest.mark.parametrize("ending", [".sif", ".graphml", ".graphml.gz"])
@given(network=networks(st.just(1.0)))
def test_graph_files_read_back_with_their_lone_genes(tmp_path, ending, network):
    write_edges(network, path := tmp_path / f"out{ending}")
    assert_same(read_edges(path), network)
    assert read_edges(path).genes == network.genes


@given(network=networks(st.floats(1e-300, 1e300)))
def test_frames_and_graphs_read_back(network):
    assert_same(read_edges(frames.edge_frame(network)), network)
    assert_same(read_edges(frames.to_graph(EdgeTable.of(network))), network)


def test_threads_change_no_byte_and_no_message(either_path, tmp_path):
    genes = tuple("ABCDEFGH")
    network = Network.from_matrix(genes, np.random.default_rng(1).random((8, 8)).round(1))
    for threads in (1, 3):
        write_edges(network, tmp_path / f"{threads}.tsv", threads=threads)
    lines = (path := tmp_path / "3.tsv").read_text().splitlines()
    assert lines == (tmp_path / "1.tsv").read_text().splitlines()
    assert_same(read_edges(path, threads=3), network)
    path.write_text("\n".join([*lines[:30], "A\tZ\tmuch", *lines[30:]]))
    with pytest.raises(UserError, match="line 31"):
        read_edges(path, threads=3)


def test_an_edge_list_is_best_first_with_ties_by_name(tmp_path):
    write_edges(SMALL, path := tmp_path / "edges.tsv", top=3)
    assert path.read_text() == "regulator\ttarget\tscore\nC\tA\t2.0\nA\tB\t0.5\nA\tC\t0.5\n"
    assert (
        pd.read_csv(path, sep="\t").values.tolist() == frames.edge_frame(SMALL, 3).values.tolist()
    )


@given(network=networks(), top=st.integers(1, 7))
def test_the_top_edges_start_the_full_ranking(monkeypatch, network, top):
    monkeypatch.setattr(ranking, "MANY", 0)
    expected = np.argsort(-network.scores, kind="stable")[:top]
    assert ranking.best_first(network.scores, top).tolist() == expected.tolist()


@pytest.mark.parametrize("ending", [*TABLES, ".sif", ".graphml"])
def test_an_empty_network_reads_back(tmp_path, ending):
    write_edges(SMALL.thresholded(9), path := tmp_path / f"out{ending}")
    assert read_edges(path).edge_count == 0


def test_graphml_has_scores_and_may_name_its_nodes_by_attribute(tmp_path):
    write_edges(SMALL, path := tmp_path / "net.graphml")
    numbered = nx.convert_node_labels_to_integers(nx.read_graphml(path), label_attribute="name")
    nx.write_graphml(numbered, path)
    assert_same(read_edges(path), SMALL)


def test_formulas_stay_text_in_files_for_spreadsheets(tmp_path):
    network = Network.from_names([("=1+1", "SEPT2", 1.0)])
    for ending in TABLES:
        write_edges(network, tmp_path / f"out{ending}")
    assert "\n=1+1\tSEPT2" in (tmp_path / "out.tsv").read_text()
    assert "\n'=1+1,SEPT2" in (tmp_path / "out.csv").read_text()
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "edges.tsv").write_text("old")
    monkeypatch.setattr("grnbench.io.writing.lines", full_disk)
    with pytest.raises(UserError, match="No space left"):
        write_edges(SMALL, path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "text", ["B 1 2.5\nA 3 4\n", "2 2\nB 1 2.5\nA 3 4\n", ",0,1\nB,1,2.5\nA,3,4\n"]
)
def test_vectors_of_other_tools(saved, text):
    genes, vectors = read_vectors(saved(text))
    assert (genes, vectors.tolist()) == (("A", "B"), [[3, 4], [1, 2.5]])


@pytest.mark.parametrize(
    ("text", "message"), [("A,1,2\nA,3,4\n", "several vectors"), ("A,1,NA\nB,3,4\n", "'A' have")]
)
def test_faulty_vectors(saved, text, message):
    with pytest.raises(UserError, match=message):
        read_vectors(saved(text))
