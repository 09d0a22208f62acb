"""The command as a process of its own."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import grnbench

GRNBENCH = [sys.executable, "-m", "grnbench"]
OWN = "reduce edges.tsv --method mine.py:method -o out.tsv"


def start(line, **settings):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*GRNBENCH, *line.split()], text=True, **streams | settings)


def define_method(*lines):
    Path("mine.py").write_text("\n    ".join(["def method(edges):", *lines, "return edges"]))


def test_the_installed_command_tells_its_version():
    executable = Path(sys.executable).with_name("grnbench")
    said = subprocess.check_output([executable, "--version"], text=True)
    assert said == f"grnbench {grnbench.__version__}\n"


def output_and_imports(line):
    out, err = start(line, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).communicate()
    return out, {row.rpartition("|")[2].strip() for row in err.splitlines()}


@pytest.mark.parametrize("genes_in", ["rows", "columns"])
def test_a_wide_table_is_read_without_pandas(study, genes_in):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 120)))
    table.add_prefix("a").add_prefix("b", axis=0).to_csv("wide.csv")
    out, imported = output_and_imports(f"check wide.csv --genes-in {genes_in}")
    assert f"genes in {genes_in}, as given" in out
    assert "pandas" not in imported


@pytest.mark.parametrize("line", ["--help", "predict --help"])
def test_help_imports_nothing_heavy(line):
    out, imported = output_and_imports(line)
    assert "Usage: grnbench" in out
    assert "typer" in imported
    assert not imported & {"numpy", "pandas", "rich", "snakemake", "yaml"}


def test_blas_has_one_thread(study):
    define_method(
        "from threadpoolctl import threadpool_info",
        "print({pool['num_threads'] for pool in threadpool_info()})",
    )
    out, _ = start(OWN, env=os.environ | {"OPENBLAS_NUM_THREADS": "2"}).communicate()
    assert out in ("{1}\n", "set()\n")  # Apple's BLAS is not listed


def test_an_interrupt_is_quiet_and_leaves_nothing(study):
    define_method("import time", "print('working', flush=True)", "time.sleep(60)")
    process = start(OWN, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("", 130)
    assert not list(Path().glob("*out.tsv"))


@pytest.mark.parametrize("line", ["check expression.tsv", "simulate --help"])
def test_a_closed_pipe_is_quiet(study, line):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(line, stdout=writer, env=os.environ | {"PYTHONUNBUFFERED": ""})
    os.close(writer)
    assert process.communicate()[1] == ""


def test_learn_reads_a_pipe_and_sees_its_named_rows(study):
    rows = pd.read_csv("expression.tsv", sep="\t").T.to_csv()
    process = start("learn /dev/stdin -o out.tsv", stdin=subprocess.PIPE)
    assert "--genes-in" in process.communicate(rows)[1]


def test_a_terminal_gets_a_bar_whose_text_stays_text(command, study):
    define_method(
        "from grnbench.numerics.progress import track", "list(track(range(3), 'Gene [/x]', 3))"
    )
    screen, terminal = pty.openpty()
    process = start(OWN, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # Linux ends a terminal's output with an error
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    process.communicate()
    assert process.returncode == 0
    assert b"Gene [/x]" in shown
    assert "Gene" not in command(OWN).err


def test_order_threads_and_hash_seed_change_no_byte(study):
    Path("shuffled").mkdir()
    for name, axis in [("expression.tsv", 1), ("reference.tsv", 0), ("edges.tsv", 0)]:
        table = pd.read_csv(name, sep="\t", dtype=str).sample(frac=1, axis=axis, random_state=0)
        table.to_csv(Path("shuffled", name), sep="\t", index=False)
    lines = [
        "infer expression.tsv",
        "reduce edges.tsv --method inlocanda-wavg",
        "embed edges.tsv",
        "predict expression.tsv --known reference.tsv",
        "learn expression.tsv",
    ]
    script = f"""if True:
        import sys
        from grnbench.cli.main import app
        for line in {lines}:
            app([*line.split(), "-o", "-", "--threads", sys.argv[1]], standalone_mode=False)
    """
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, number],
            cwd=folder,
            env=os.environ | {"PYTHONHASHSEED": number},
        )
        for folder, number in [(".", "1"), ("shuffled", "3")]
    )
    assert first.count(b"regulator\ttarget\tscore") == 4
    assert first == second
