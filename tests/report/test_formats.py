import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grnbench.report.digits import number
from grnbench.report.document import Table, slug
from grnbench.report.formats import as_markdown, as_tsv, columns
from grnbench.report.latex import as_latex
from tests.report.fake_run import NAMES

AWKWARD = [*NAMES, "*a*", "[a](b)", "`a`", "a\\|b", "&amp;", "~~a~~", "_a_"]


def table_of(names):
    return Table("t", "Caption.", pd.DataFrame({"method": names, "f_score": 0.5}), title="Title")


def unpadded(text):
    return re.sub(" +", " ", text)


def test_markdown_renders_each_name_as_itself():
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(as_markdown(table_of(AWKWARD)))
    cells = [token.children for token in tokens if token.type == "inline"][3::2]
    assert [[(part.type, part.content) for part in cell] for cell in cells] == [
        [("text", name)] for name in AWKWARD
    ]
    assert r"\$x\$" in as_markdown(table_of(["$x$"]))


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("<b>x</b>", r"\textless{}b\textgreater{}x\textless{}/b\textgreater{}"),
        ("$x_1$ & 5%", r"\$x\_1\$ \& 5\%"),
        ("a|b", r"a\textbar{}b"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("[a]--b", "{[}a{]}-{}-b"),
    ],
)
def test_latex_escapes_names(name, written):
    assert f"\n{written} & 0.500 \\\\\n" in unpadded(as_latex(table_of([name])))


def test_a_spreadsheet_finds_no_formula_number_or_date_among_the_names():
    marked, plain = ["=1+1", "+a", "-a", "@a", "007", "1e5", "1-Mar"], ["NA", "a;b", 'a\t"b', "7a"]
    table = table_of([*marked, *plain])
    table.frame["=x"] = -0.25
    header, *rows = csv.reader(io.StringIO(as_tsv(table)), delimiter="\t")
    assert header == ["method", "f_score", "'=x"]
    assert [row[0] for row in rows] == [*("'" + name for name in marked), *plain]
    assert rows[0][2] == "-0.25"


def test_missing_and_best_values():
    frame = pd.DataFrame({"noise": [0.5, 0.0], "a": [0.1, np.nan], "b": [0.3, 0.0]})
    table = Table("t", "Caption.", frame, best_across=["a", "b"], title="Title")
    assert unpadded(as_markdown(table)).endswith(
        "| 0.5 | 0.100 | **0.300** |\n| 0 | n/a | 0.000 |\n"
    )
    assert as_tsv(table).endswith("0\t\t0\n")


def test_small_numbers_stay_apart_and_no_p_is_zero():
    frame = pd.DataFrame({"a": [0.00061, 0.00075], "gain": [4e-4, -1e-17], "p_value": [0, 0.0496]})
    table = Table("t", "Caption.", frame, {"gain": "+.3f"}, title="Title")
    assert [[cell.text for cell in column.cells] for column in columns(table)] == [
        ["0.000610", "0.000750"],
        ["+0.00040", "+0.000"],
        ["< 1e-12", "0.0496"],
    ]


@given(st.floats(1e-9, 1e9), st.sampled_from([None, ".3f", "+.2f", ",.1f"]))
def test_a_number_reads_back_to_its_significant_digits(value, spec):
    shown = float(number(value, spec).replace(",", ""))
    assert shown == pytest.approx(value, rel=0.0501 if spec else 0.00501)


@given(st.lists(st.text() | st.sampled_from(["a b", "a-b", "A-b", "..", "a" * 300]), unique=True))
def test_names_make_safe_and_distinct_file_names(names):
    slugs = [slug(name) for name in names if name]
    assert all(re.fullmatch("[a-z0-9][a-z0-9-]{0,50}", each) for each in slugs)
    assert len(set(slugs)) == len(slugs)
