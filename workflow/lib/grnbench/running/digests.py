"""Digests of the files that results depend on, under names that survive moving a study."""

import hashlib
import re
from functools import cache
from glob import glob
from pathlib import Path

from grnbench.io.files import sha256_of
from grnbench.numerics.sources import PACKAGE

LIBRARY, PATTERN = "grnbench:", "pattern:"
"""These start the name of a library file, and of a list of the files that match a pattern."""
ABSENT = "absent"

_STRING = r'"""[\s\S]*?"""' + r'|"(?:\\.|[^"\\\n])*"' + r"|'(?:\\.|[^'\\\n])*'"
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|\s*#.*|\n(?=\n|\Z)".encode())


def name_of(path: Path) -> str:
    """Relative to the library or to the working directory, where it lies in one."""
    path = path.absolute()
    for prefix, base in ((LIBRARY, PACKAGE), ("", Path.cwd())):
        if path.is_relative_to(base):
            return f"{prefix}{path.relative_to(base)}"
    return str(path)


def files_named(name: str) -> list[Path]:
    if name.startswith(PATTERN):
        pattern = str(files_named(name.removeprefix(PATTERN))[0])
        found = map(Path, sorted(glob(pattern, recursive=True)))  # noqa: PTH207
        return [path for path in found if "__pycache__" not in path.parts]
    return [PACKAGE / name.removeprefix(LIBRARY) if name.startswith(LIBRARY) else Path(name)]


def current_digest(name: str) -> str:
    """The digest of what a name stands for now."""
    paths = files_named(name)
    if name.startswith(PATTERN):
        return hashlib.sha256(repr(list(map(name_of, paths))).encode()).hexdigest()[:16]
    try:
        status = paths[0].stat()
        version = (status.st_ino, status.st_size, status.st_ctime_ns)
        return _file_digest(name, version) if paths[0].is_file() else ABSENT
    except OSError:
        return ABSENT


@cache
def _file_digest(name: str, version: tuple[int, ...]) -> str:
    """A method counts to the byte. In the rest of the library, comments do not."""
    (path,) = files_named(name)
    if not name.startswith(LIBRARY):
        return sha256_of(path)
    source = path.read_bytes()
    if path.suffix == ".py" and not name.startswith(f"{LIBRARY}algorithms/"):
        source = b"".join(filter(None, _STRING_OR_COMMENT.split(source)))
    return hashlib.sha256(source).hexdigest()[:16]
