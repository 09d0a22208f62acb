import os
import signal
import sys
from pathlib import Path

import pytest

from grnbench.running.templates import Templates

ENVIRONMENT = dict(os.environ)
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux uses templates")


@pytest.fixture(scope="module")
def templates():
    return Templates()


@pytest.fixture
def run(templates, tmp_path):
    def run(code, rule="rule"):
        """The script's status, and the value that it leaves in `said`."""
        (answer := tmp_path / "answer").write_text("")
        script = f"import os, sys\n{code}\nprint(said, file=open({str(answer)!r}, 'w'), flush=True)"
        (tmp_path / "script.py").write_text(script)
        status = templates.run(str(tmp_path / "script.py"), rule, ENVIRONMENT)
        return status, answer.read_text().strip()

    return run


def test_a_job_inherits_libraries_but_no_state_and_no_method(run):
    run("import networkx, grnbench.io.bif; networkx.mark = os.environ['MARK'] = said = 'x'")
    assert run(
        "said = hasattr(sys.modules['networkx'], 'mark'), 'MARK' in os.environ, "
        "'grnbench.io.bif' in sys.modules"
    ) == (0, "(False, False, False)")


def test_unseeded_jobs_draw_different_numbers(run):
    code = "import random, numpy; said = f'{numpy.random.rand()} {random.random()}'"
    assert len({draw for _ in range(3) for draw in run(code)[1].split()}) == 6


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("sys.exit(3)", 3),
        ("raise ValueError", 1),
        ("raise EOFError", 1),
        ("os.kill(os.getpid(), 9)", -signal.SIGKILL),
        ("os.kill(os.getppid(), 9); os._exit(0)", -signal.SIGKILL),
    ],
)
def test_a_failure_is_reported_and_harms_no_later_job(run, code, status):
    assert run(code) == (status, "")
    assert run("said = os.getcwd()") == (0, str(Path.cwd()))
