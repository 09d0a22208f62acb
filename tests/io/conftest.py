import gzip

import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file, compressed if its name says so."""

    def save(content, name="table.txt"):
        raw = content.encode() if isinstance(content, str) else content
        (path := tmp_path / name).write_bytes(gzip.compress(raw) if name.endswith(".gz") else raw)
        return path

    return save


@pytest.fixture(params=["whole", "in blocks"])
def either_path(request, monkeypatch):
    """Run a test twice, the second time with small files read in the ways that large ones are."""
    if request.param == "in blocks":
        monkeypatch.setattr("grnbench.io.text.BLOCK_CHARACTERS", 16)
        monkeypatch.setattr("grnbench.io.text.CHARACTERS_PER_COLUMN", 0)
        monkeypatch.setattr("grnbench.io.text.WIDE", 1)
        monkeypatch.setattr("grnbench.io.writing.BULK_CELLS", 1)
        monkeypatch.setattr("grnbench.io.writing.BLOCK_CELLS", 7)
