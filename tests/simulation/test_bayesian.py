import numpy as np
import pytest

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


@pytest.mark.parametrize("text", ["", "gene\tvalue\n", BIF.replace("0.3, 0.7;", "0.3, 0.3;")])
def test_a_faulty_file_is_named(tmp_path, text):
    (path := tmp_path / "faulty.bif").write_text(text)
    with pytest.raises(UserError, match=r"faulty\.bif"):
        read_bif(path)


def test_an_unknown_example_lists_the_known_ones():
    assert example_file("alarm").is_file()
    with pytest.raises(UserError, match="hailfinder"):
        example_file("alram")
