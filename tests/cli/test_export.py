import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import grnbench
from grnbench.data.network import Network
from grnbench.io.edge_table import EdgeTable
from grnbench.report.network_picture import draw_network
from tests.planted import planted

EDGES = pd.DataFrame(
    [
        ("A", "X", 0.9, "+", 1.0, 0.01, "B cells"),
        ("A", "Y", 0.8, "-", 1.0, 0.01, "B cells"),
        ("B", "X", 0.7, "+", 0.0, 0.04, "B cells"),
        ("A", "Z", 0.1, "+", 0.0, 0.5, "B cells"),
        ("A", "X", 0.6, "-", 1.0, 0.02, "0"),
    ],
    columns=["regulator", "target", "score", "sign", "stability", "fdr", "group"],
)


@pytest.fixture
def export(command):
    """Export the list above, and give the lines of the file."""
    EDGES.to_csv("edges.tsv", sep="\t", index=False)

    def run(options, *more, output="out.tsv"):
        outcome = command(f"export edges.tsv -o {output} {options}", *more)
        assert outcome.status == 0, outcome.err
        return [line.split("\t") for line in Path(output).read_text().splitlines()]

    return run


@pytest.mark.parametrize("ending", ["tsv", "csv", "xlsx", "tsv.gz", "graphml"])
def test_groups_and_confidence_read_back(export, tmp_path, ending, caplog):
    exported = grnbench.export("edges.tsv", path := tmp_path / f"again.{ending}")
    pd.testing.assert_frame_equal(grnbench.export(path), exported)
    pd.testing.assert_frame_equal(exported.drop(columns="sign"), EDGES.drop(columns="sign"))
    assert list(exported.sign) == [1, -1, 1, 1, -1]
    assert not caplog.text


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ("--fdr 0.04", [0, 1, 2, 4]),
        ("--stability 0.5", [0, 1, 4]),
        ("--sign repression", [1, 4]),
        ("--per-regulator 1", [0, 2, 4]),
        ("--top 2", [0, 1, 4]),
        ("--sign activation --top 2", [0, 2]),
        ("--group 0", [4]),
        ("--fdr 0.001 --per-regulator 1", []),
    ],
)
def test_choices(export, options, rows):
    assert [float(row[2]) for row in export(options)[1:]] == list(EDGES.score[rows])


def test_other_commands_take_one_group_at_a_time(export, command):
    reducing = "reduce {} --method aracne -o reduced.tsv"
    assert "export --group NAME" in command(reducing.format("edges.tsv")).error
    export("--group", "B cells")
    assert command(reducing.format("out.tsv")).status == 0


def test_formats_without_a_column_put_the_group_into_a_name(export):
    assert export("--fdr 0.05", output="out.gmt") == [
        ["B_cells:A", "tf=A", "X", "Y"],
        ["B_cells:B", "tf=B", "X"],
        ["0:A", "tf=A", "X"],
    ]
    assert export("--top 1 --no-lone-genes", output="out.sif") == [
        ["A", "B_cells:activates", "X"],
        ["A", "0:represses", "X"],
    ]
    assert export("--top 1 --format decoupler")[1:] == [
        ["B_cells:A", "X", "0.9"],
        ["0:A", "X", "-0.6"],
    ]


def test_pyscenic_gets_one_groups_adjacencies(export, command):
    assert export("--format pyscenic --group 0") == [
        ["TF", "target", "importance"],
        ["A", "X", "0.6"],
    ]
    assert "--group" in command("export edges.tsv --format pyscenic -o out.tsv").error


def test_the_table_of_regulators(export):
    table = grnbench.export("edges.tsv", format="regulators", group="B cells")
    assert table.round(9).values.tolist() == [
        ["A", 3, 2, 1, 1.8, 0.6, "X, Y, Z"],
        ["B", 1, 1, 0, 0.7, 0.7, "X"],
    ]
    assert [row[-1] for row in export("--format regulators")] == ["group", *["B cells"] * 2, "0"]


def test_graphml_can_leave_out_lone_genes(export):
    for option, genes in [("", "ABXYZ"), ("--no-lone-genes", "AXY")]:
        export(f"--top 2 {option}", output="out.graphml")
        assert "".join(nx.read_graphml("out.graphml")) == genes


@pytest.mark.parametrize(
    "text",
    [
        "A\tSox2\nX\tTwin\nY\tTwin\nZ\tNanog\nQ\tUnused\n",
        "symbol,id\nSox2,A\nTwin,X\nTwin,Y\nNanog,Z\n,B\n",
        "Gene ID\tChromosome\tGene name\nA\t3\tSox2\nX\t1\tTwin\nY\t1\tTwin\nZ\t6\tNanog\n",
        "".join(
            f"{row}\tGene Expression\n" for row in ["A\tSox2", "X\tTwin", "Y\tTwin", "Z\tNanog"]
        ),
    ],
)
def test_names_are_added_and_merge_no_genes(export, text):
    Path("names.txt").write_text(text)
    named = [row[:2] + row[-2:] for row in export("--names names.txt")]
    assert named[0][2:] == ["regulator_name", "target_name"]
    assert named[2:4] == [["A", "Y", "Sox2", "Twin"], ["B", "X", "B", "Twin"]]
    assert grnbench.export("out.tsv").equals(grnbench.export("edges.tsv"))
    assert export("--names names.txt", output="out.gmt")[0][1:] == ["tf=Sox2", "X", "Y", "Nanog"]
    export("--names names.txt", output="out.graphml")
    assert nx.read_graphml("out.graphml").nodes["A"] == {"symbol": "Sox2"}
    assert grnbench.export("out.graphml").regulator[0] == "A"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("edges.tsv --group NK -o out.tsv", "It has 'B cells', '0'"),
        ("plain.tsv --group NK -o out.tsv", "It has no groups"),
        ("plain.tsv --fdr 0.1 -o out.tsv", "with `--confidence`"),
        ("plain.tsv --format decoupler -o out.tsv", "take repression for activation"),
        ("plain.tsv --names other.tsv -o out.tsv", "none of the network's genes"),
        ("plain.tsv --names twice.tsv -o out.tsv", "'A' is called 'a', 'b'"),
        ("plain.tsv --names twice.tsv -o twice.tsv", "would overwrite"),
        ("plain.tsv --format regulators -o out.png", "end it in .tsv"),
        ("plain.tsv -o out.png.gz", "Cannot write"),
    ],
)
def test_mistakes(export, command, write, line, message):
    write("plain.tsv", "A B 0.5")
    write("other.tsv", "C c", "D d")
    write("twice.tsv", "A a", "A b")
    assert message in command(f"export {line}").error
    assert not list(Path().glob("out.*"))


def test_regulons_of_an_uncut_ranking_are_not_all_genes(command, study):
    assert "ranks all pairs" in command("export edges.tsv -o out.gmt").err
    regulons = grnbench.export("out.gmt")
    best = grnbench.export("edges.tsv", top=30)
    assert {*map(tuple, regulons.values[:, :2])} == {*map(tuple, best.values[:, :2])}
    command("export edges.tsv --per-regulator 29 -o out.gmt")
    assert len(grnbench.export("out.gmt")) == 6 * 29


def test_decoupler_reads_the_files_and_finds_the_activities(command):
    import decoupler as dc

    data = planted(1, regulators=3, edges=60)
    levels = data.expression.rename(index=str)
    data.expression.to_csv("levels.tsv", sep="\t", index=False)
    data.samples.assign(type="a b").to_csv("samples.tsv", sep="\t", index=False)
    Path("tfs.txt").write_text("\n".join(data.regulators))
    command(
        "infer levels.tsv --regulators tfs.txt --samples samples.tsv --group-by type "
        "--method pearson --signs --top 60 -o edges.tsv"
    )
    command("export edges.tsv --format decoupler -o net.csv")
    activities, _ = dc.mt.ulm(levels, pd.read_csv("net.csv"))
    assert min(activities[f"a_b:{tf}"].corr(levels[tf]) for tf in data.regulators) > 0.8

    command("export edges.tsv -o regulons.gmt")
    regulons = dc.pp.read_gmt("regulons.gmt")
    assert {*map(tuple, regulons.values)} == {(f"a_b:{tf}", gene) for tf, gene in data.signs}


def test_pictures_have_their_format_and_the_same_bytes_each_time(export):
    for ending, start in [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")]:
        for name in ("one", "two"):
            grnbench.export("edges.tsv", f"{name}.{ending}", names={"A": "$<b>&", "B": "b"})
        assert Path(f"one.{ending}").read_bytes().startswith(start)
        assert Path(f"one.{ending}").read_bytes() == Path(f"two.{ending}").read_bytes()
    texts = {element.text for element in ElementTree.parse("one.svg").iter()}
    assert {"$<b>&", "X", "B cells: 4 edges", "0: 1 edge", "represses"} <= texts
    grnbench.export("edges.tsv", "empty.svg", fdr=0.001)
    assert "0: 0 edges" in Path("empty.svg").read_text()


@pytest.mark.parametrize(("regulators", "top", "drawn"), [(1, None, 50), (6, 80, 80)])
def test_no_name_covers_another(regulators, top, drawn):
    genes = tuple(sorted(f"ENSG{7**gene}"[:18] for gene in range(60)))
    scores = np.random.default_rng(1).random((regulators, 60))
    network = Network.from_matrix(genes, scores, np.arange(regulators))
    figure = draw_network(EdgeTable.of(network, top))
    title, *names = figure.axes[0].texts
    assert re.search(r"\d+", title.get_text())[0] == str(drawn)
    boxes = [text.get_window_extent() for text in (title, *names)]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
