"""Files as people save them give the clean file's result, or a message that names the cause."""

import csv
import gzip
import os
import subprocess
import sys

import openpyxl
import pytest

from grnbench.data.errors import UserError
from tests.io.reading import read_dataset, read_edges

pytestmark = pytest.mark.usefixtures("either_path")

EXPRESSION = "gene,s1,s2,s3\nSox2,1.5,2,0.25\nNanog,-4,5.5,6e-3\nKlf4,7,8,9.75\n"
LEVELS = {"Klf4": [7, 8, 9.75], "Nanog": [-4, 5.5, 0.006], "Sox2": [1.5, 2, 0.25]}
EDGES = "TF,target,importance\nSox2,Nanog,1.5\nSox2,Klf4,0.25\nKlf4,Nanog,3\n"
SCORES = {("Sox2", "Nanog"): 1.5, ("Sox2", "Klf4"): 0.25, ("Klf4", "Nanog"): 3}


def each_line(change):
    return lambda text: "".join(f"{change(line)}\n" for line in text.splitlines())


def semicolons(text):
    return text.replace(",", ";").replace(".", ",")


WAYS = {
    "clean": str,
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", " "),
    "aligned": lambda text: text.replace(",", "   "),
    "bars": lambda text: text.replace(",", "|"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "byte-order mark": lambda text: "\ufeff" + text,
    "decimal commas": semicolons,
    "tabs and decimal commas": lambda text: semicolons(text).replace(";", "\t"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "rows of separators": lambda text: text.replace("\n", "\n,,\n"),
    "title": lambda text: "My study\n" + text,
    "padded title": lambda text: "My study,,\n,,\n" + text,
    "title with a comma": lambda text: "Exported on Monday, 3 May\n\n" + text,
    "title and semicolons": lambda text: "Exported, 2024\nby me, again\n" + semicolons(text),
    "separator line": lambda text: "sep=;\n" + semicolons(text),
    "comments": lambda text: '# made by "a tool\n' + text.replace("\n", "\n# a, b, c, d\n"),
    "commented header": lambda text: "#" + text,
    "stray spaces": each_line(lambda line: f" {line.replace(',', ' , ')}\xa0"),
    "trailing separators": each_line(lambda line: line + ",,"),
    "empty first column": each_line(lambda line: "," + line),
    "all quoted": each_line(lambda line: '"{}"'.format(line.replace(",", '","'))),
    "quotes behind spaces": each_line(lambda line: '"{}"'.format(line.replace(",", '", "'))),
}


def levels(source):
    expression = read_dataset(source, regulators=["Sox2"]).expression
    return dict(zip(expression.genes, expression.values.T.tolist(), strict=True))


@pytest.mark.parametrize("way", WAYS)
def test_a_way_of_saving_changes_nothing(saved, way):
    assert levels(saved(WAYS[way](EXPRESSION))) == LEVELS
    assert read_edges(saved(WAYS[way](EDGES))).named_edges() == SCORES


@pytest.mark.parametrize("way", [way for way in WAYS if "header" not in way and "comma" not in way])
def test_the_first_edge_is_kept_without_a_header(saved, way):
    text = WAYS[way](EDGES.partition("\n")[2])
    if way == "title and semicolons":
        text = text.replace("Exported, 2024\n", "")
    assert read_edges(saved(text)).named_edges() == SCORES


@pytest.mark.parametrize(
    ("text", "mark"), [("A;B;1.234\nA;C;56\n", "point"), ("A\tB\t1,234\nA\tC\t56\n", "comma")]
)
def test_a_mark_that_could_group_thousands_needs_naming(saved, text, mark):
    with pytest.raises(UserError, match="--decimal"):
        read_edges(saved(text))
    assert read_edges(saved(text), decimal=mark).scores.tolist() == [1.234, 56]


@pytest.mark.parametrize("name", ['"Sox2"', '"Sox,2"', '"Sox""2"', 'Sox"2"'])
def test_a_wide_table_keeps_its_names_and_refuses_uneven_rows(saved, name):
    values = [str(at / 8) for at in range(120)]
    header = ",".join(["gene", *(f"s{at}" for at in range(120))])
    rows = [",".join([gene, *values]) for gene in ("Klf4", name, "Nanog", "Oct4", "Myc")]
    text = "\n".join([header, *rows])
    expression = read_dataset(saved(text), genes_in="rows").expression
    assert expression.genes == ("Klf4", "Myc", "Nanog", "Oct4", *next(csv.reader([name])))
    assert expression.values.T.tolist() == [list(map(float, values))] * 5
    with pytest.raises(UserError, match="line 4 has 122 fields"):
        read_dataset(saved(text.replace("\nOct4,0.0", ",0.0\nOct4")), genes_in="rows")


def test_gzip_and_pipes(saved):
    assert levels(saved(EXPRESSION, "levels.csv.gz")) == LEVELS
    outlet, inlet = os.pipe()
    os.write(inlet, EDGES.encode())
    os.close(inlet)
    assert read_edges(f"/dev/fd/{outlet}").named_edges() == SCORES
    os.close(outlet)


def test_a_skipped_title_is_reported(saved, caplog):
    findings = read_dataset(saved("My study\n" + EXPRESSION), regulators=["Sox2"]).findings
    assert any(topic == "left out" and "'My study'" in text for topic, text in findings)
    assert "My study" in caplog.text


def test_a_note_may_span_lines(saved):
    text = 'from,to,score,note\nA,B,1,"two\nlines"\nB,C,2,one\n'
    assert read_edges(saved(text)).named_edges() == {("A", "B"): 1, ("B", "C"): 2}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (EXPRESSION + "Myc,1,2\n", "line 5 has 3 fields where the table has 4"),
        (EXPRESSION + "Myc,1,2,3,4\n", "line 5 has 5 fields where the table has 4"),
        (EXPRESSION + "My", "line 5 has 1 field "),
        (EXPRESSION + '"Myc,1,2,3\nEsrrb,1,2,3\n', "line 5 opens a double quote"),
        (EXPRESSION + "#Myc,1,2,3\n", "line 5 starts with '#Myc'"),
        (EXPRESSION + EXPRESSION, "line 5 .*'s1' for a number"),
        (EXPRESSION.replace("5.5", "5.5 mg"), "line 3 .*Nanog.*'5.5 mg' .* column 's2'"),
        (EXPRESSION.replace("5.5", "5_5"), "'5_5' for a number"),
        (EXPRESSION.replace("5.5", '"1,234"'), "decimals or thousands"),
        (semicolons(EXPRESSION).replace("5,5", "1.234"), "decimals or thousands"),
        (EXPRESSION.replace("Klf4", "Klf\xe9").encode("latin-1"), "not UTF-8"),
        (EXPRESSION.encode("utf-16"), "not UTF-8"),
        (EXPRESSION.encode("utf-16-le"), "not UTF-8"),
        (gzip.compress(EXPRESSION.encode(), mtime=0), "ending .gz"),
        ("\n# nothing\n", "is empty"),
    ],
)
def test_damage_is_named(saved, content, message):
    with pytest.raises(UserError, match=f"table.txt.*{message}"):
        levels(saved(content))


def test_an_open_quote_in_an_unread_column_swallows_no_edge(saved):
    rows = "".join(f"A,G{row},1,x\n" for row in range(300))
    with pytest.raises(UserError, match="line 302 opens a double quote"):
        read_edges(saved(f'from,to,score,note\n{rows}A,B,1,"x\nA,C,1,x\n'))


def test_files_that_cannot_be_read(tmp_path, saved):
    (tmp_path / "cut.csv.gz").write_bytes(gzip.compress(EXPRESSION.encode(), mtime=0)[:-12])
    for path, message in [
        (tmp_path / "cut.csv.gz", "cut short"),
        (tmp_path / "absent.csv", "No such file"),
        (tmp_path, "directory"),
        (saved("text", "book.xlsx"), "not an Excel workbook"),
        (saved("text", "book.xls"), "Save the table as CSV"),
        (saved("text", "cells.h5ad"), "Cannot read"),
    ]:
        with pytest.raises(UserError, match=message):
            levels(path)


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this study"])
    sheet = book.create_sheet("levels")
    for row in [["My study"], [], [None, "gene", "s1", "s2", "s3"]]:
        sheet.append(row)
    for gene, values in LEVELS.items():
        sheet.append([None, gene, *values])
    book.save(path := tmp_path / "book.xlsx")
    assert levels(path) == LEVELS
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(UserError, match="several sheets: 'levels', 'levels Copy'"):
        levels(path)


def test_small_files_load_only_the_parser(saved):
    script = (
        "import sys; from grnbench.io.edges import write_edges;"
        "from grnbench.io.networks import read_edges;"
        "import grnbench.io.dataset; write_edges(read_edges(sys.argv[1]), sys.argv[1]);"
        "print({'pandas', 'numba', 'scipy', 'networkx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, saved(EDGES)]) == b"set()\n"
