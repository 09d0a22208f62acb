import gzip

import numpy as np
import pytest
from pgmpy.readwrite import BIFReader

from grnbench.data.errors import UserError
from grnbench.io.bif import read_bif
from grnbench.simulation.bayesian import example_file

BIF = """network small {
}
variable z { type discrete [ 2 ] { None, some };
}
variable b { type discrete [ 3 ] { u, v, w };
}
variable a { type discrete [ 2 ] { yes, no };
}
probability ( z ) {
  table 0.3, 0.7;
}
probability ( b ) {
  table 0.2, 0.3, 0.5;
}
probability ( a | z, b ) {
  (None, u) 0.1, 0.9;
  (some, u) 0.2, 0.8;
  (None, v) 0.3, 0.7;
  (some, v) 0.4, 0.6;
  (None, w) 1.0, 0.0;
  (some, w) 0.0, 1.0;
}
"""


def test_samples_follow_the_files_probabilities(tmp_path):
    (path := tmp_path / "small.bif").write_text(BIF)
    network = read_bif(path)
    assert set(network.truth.named_edges()) == {("z", "a"), ("b", "a")}
    a, b, z = network.sample(100_000, seed=1).codes
    shares = [[(a == 0)[(z == i) & (b == j)].mean() for j in range(3)] for i in range(2)]
    np.testing.assert_allclose(shares, [[0.1, 0.3, 1], [0.2, 0.4, 0]], atol=0.02)
    np.testing.assert_allclose(np.bincount(b) / len(b), [0.2, 0.3, 0.5], atol=0.01)


@pytest.mark.parametrize("name", ["alarm", "child", "hailfinder"])
def test_a_file_reads_as_it_does_in_pgmpy(name):
    network = read_bif(path := example_file(name))
    model = BIFReader(string=gzip.decompress(path.read_bytes()).decode()).get_model()
    assert set(network.variables) == set(model.nodes)
    for at, variable in enumerate(network.variables):
        table = model.get_cpds(variable)
        assert [network.variables[parent] for parent in network.parents[at]] == table.variables[1:]
        assert network.states[at] == table.state_names[variable]
        np.testing.assert_array_equal(network.probabilities[at], np.moveaxis(table.values, 0, -1))


@pytest.mark.parametrize(
    "table",
    [
        'probability ( "wet" "rain" ) { table 0.9 0.2 0.1 0.8 ; }',
        "probability(WET|rain){(no)0.2,0.8;/* (no) 1, 0; */(yes)9e-1,.1;}",
        "probability ( wet | rain ) {\r\n (yes) 0.9, 0.1; // mostly\r\n default 0.2, 0.8;\r\n}",
        "probability ( wet | rain ) { default 0.2, 0.8; property a = b; (yes) 0.9, 0.1; }",
    ],
)
def test_each_dialect_gives_the_same_table(tmp_path, table):
    (path := tmp_path / "dialect.bif").write_text(
        'network "n" { property url "http://example.org"; }\n'
        'variable "wet" { type discrete[2] { "yes" "no" }; property "position = (1, 2)"; }\n'
        "variable rain { type discrete [ 2 ] { yes, no }; }\n"
        f"probability ( rain ) {{ table 0.5, 0.5; }}\n{table}"
    )
    assert read_bif(path).probabilities[1].tolist() == [[0.9, 0.1], [0.2, 0.8]]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (BIF, "", "fewer than two"),
        (BIF, "gene\tvalue\n", "fewer than two"),
        ("0.3, 0.7;", "0.3, 0.3;", "do not add up"),
        ("0.3, 0.7;", "-0.3, 1.3;", "do not add up"),
        ("0.3, 0.7;", "0.3, 0.3, 0.4;", "does not fit 'z'"),
        ("(some, v)", "(some, u)", "incomplete"),
        ("(some, v)", "(any, v)", "does not fit 'a'"),
        ("a | z, b", "a | z, c", "undefined"),
        ("variable b", "variable z", "more than once"),
        ("u, v, w", "u, v, v", "a state twice"),
        ("probability ( b )", "chance ( b )", "'b' has no probabilities"),
        ("( z ) {\n  table", "( z | a ) {\n  default", "cycle"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, old, new, cause):
    (path := tmp_path / "faulty.bif").write_text(BIF.replace(old, new))
    with pytest.raises(UserError, match=rf"faulty\.bif.*{cause}"):
        read_bif(path)


def test_an_unknown_example_lists_the_known_ones():
    assert example_file("alarm").is_file()
    with pytest.raises(UserError, match="hailfinder"):
        example_file("alram")
