"""What a job really used: the library's modules that it imported, and the user's files."""

# Unlike pathlib, os.path takes any word of a command for a path, however long.
# ruff: noqa: PTH100, PTH110, PTH111, PTH112, PTH113
import json
import os
import re
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from glob import escape
from importlib.util import source_from_cache
from pathlib import Path
from typing import IO, Any

from grnbench.algorithms.plugins.loading import loaded_packages
from grnbench.io.files import files_of
from grnbench.numerics.sources import PACKAGE
from grnbench.running.digests import LIBRARY, PATTERN, current_digest, files_named, name_of
from grnbench.running.templates import LOADED
from grnbench.running.watch import sitecustomize

CHANGED = "changed while the job ran"
SCRIPT_ENDINGS = {".r", ".sh", ".bash", ".jl", ".m", ".pl", ".rb", ".awk", ".js"}
_SYSTEM = "/proc /sys /dev /etc /bin /sbin /lib /usr/bin /usr/sbin /usr/lib /usr/share /System"
_SOFTWARE = {"site-packages", "dist-packages", "__pycache__", ".snakemake"}
_KERNEL_CACHE = {".nbi", ".nbc"}
_PATH_IN_SCRIPT = re.compile(r"(>\s*)?([\w./~+-]+)")


@dataclass
class Dependencies:
    work: Path
    """The run's own files, which count by the records of the jobs that made them."""
    started: float
    """A file that changed after this time may not be what the job read."""
    _names: set[str] = field(default_factory=set)
    _inherited: dict[str, str] = field(default_factory=dict)
    _options: list[str] = field(default_factory=list)
    _journal: IO[bytes] | None = None

    def add_input(self, path: Path) -> None:
        """A file of the configuration. Libraries in C may read it, which nothing would hear."""
        self._names.update(map(name_of, files_of(path)))

    def add_templates(self) -> None:
        self._names.update(map(name_of, PACKAGE.glob("report/templates/*.*")))

    def add_stored(self, digests: Mapping[str, str]) -> None:
        """Depend on all that a result from the store did."""
        self._inherited.update(digests)

    def watch(self, options: Mapping[str, Any]) -> None:
        """From now on follow a user's method, in this process and in those that it starts."""
        self._options += _texts(options)
        if self._journal is None:
            self._journal = tempfile.NamedTemporaryFile(prefix="grnbench-")  # noqa: SIM115
            sitecustomize.watch(self._journal.name)
            folders = [str(Path(sitecustomize.__file__).parent), os.environ.get("PYTHONPATH")]
            os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
            os.environ[sitecustomize.JOURNAL_VARIABLE] = self._journal.name

    def digests(self) -> dict[str, str]:
        """Each dependency so far, with the digest of its content."""
        packages = {"grnbench", *loaded_packages}
        modules = [sys.modules.get(n) for n in [*sys.modules] if n.partition(".")[0] in packages]
        files = filter(None, (vars(module).get("__file__") for module in filter(None, modules)))
        names = {*self._names, *map(_name_of_module, files), *self._heard()}
        own = {name: self._digest(name) for name in sorted(names)}
        return self._inherited | own

    def _digest(self, name: str) -> str:
        digest = current_digest(name)
        since = min(self.started, LOADED) if name.startswith(LIBRARY) else self.started
        return CHANGED if any(_has_changed(path, since) for path in files_named(name)) else digest

    def _heard(self) -> Iterator[str]:
        if self._journal is None:
            return
        self._journal.seek(0)
        entries = [json.loads(line) for line in self._journal]
        entries += [["named", ".", text] for text in self._options]
        written = {_path(folder, text) for kind, folder, text in entries if kind == "wrote"}
        paths: set[Path] = set()
        patterns: set[Path] = set()
        for kind, folder, text in entries:
            path = _path(folder, text)
            if kind == "read":
                paths.add(_source(path))
            elif kind == "matched":
                patterns.add(path)
            elif kind == "listed" and self._is_data_folder(path):
                patterns.add(Path(escape(str(path)), "*"))
            elif kind == "named":
                for named in self._named(folder, text):
                    if named.is_file():
                        paths |= {named, *self._in_script(named, folder)}
                    elif self._is_data_folder(named):
                        patterns.add(inside := Path(escape(str(named)), "**"))
                        paths.update(filter(Path.is_file, files_named(f"{PATTERN}{inside}")))
        for prefix, found in (("", paths), (PATTERN, patterns)):
            for path in filter(self._is_users, found):
                if written.isdisjoint([path, *path.parents]):
                    yield f"{prefix}{name_of(path)}"

    def _named(self, folder: str, word: str) -> set[Path]:
        """What a word names: as a whole, as a program, or in part as `--prior=a.txt,b.txt` does."""
        parts = {word, word.partition("=")[2], *re.split(r"[=,:]", word), shutil.which(word) or ""}
        whole = {_path(folder, part) for part in parts if part}
        found = whole | set(self._mentioned(word, Path(folder)))
        return {path for path in found if os.path.exists(path) and self._is_users(path)}

    def _in_script(self, script: Path, folder: str) -> set[Path]:
        """Other languages cannot be overheard, so the files that their scripts mention count."""
        reached, waiting = set(), [script]
        while waiting:
            if (path := waiting.pop()) not in reached:
                reached.add(path)
                if path.suffix.lower() in SCRIPT_ENDINGS:
                    text = path.read_text(errors="replace")
                    waiting += self._mentioned(text, Path(folder), path.parent)
        return reached

    def _mentioned(self, text: str, *folders: Path) -> Iterator[Path]:
        """The files in a text of code, but for those that it seems to write."""
        for redirection, word in _PATH_IN_SCRIPT.findall(text):
            for path in [_path(folder, word) for folder in folders]:
                is_script = path.suffix.lower() in SCRIPT_ENDINGS
                is_read = not redirection and (is_script or not _has_changed(path, self.started))
                if is_read and os.path.isfile(path):
                    yield path

    def _is_data_folder(self, path: Path) -> bool:
        """A folder of inputs, and not one of scratch files or a software environment."""
        busy = (Path.cwd(), self.work.absolute(), Path(tempfile.gettempdir()))
        return (
            os.path.isdir(path)
            and not any(folder.is_relative_to(path) for folder in busy)
            and not any((path / mark).exists() for mark in ("conda-meta", "pyvenv.cfg"))
        )

    def _is_users(self, path: Path) -> bool:
        others = [*_SYSTEM.split(), sysconfig.get_path("scripts"), PACKAGE, self.work.absolute()]
        return not (
            _SOFTWARE.intersection(path.parts)
            or path.suffix in _KERNEL_CACHE
            or any(path.is_relative_to(str(folder)) for folder in others)
        )


@cache
def _name_of_module(file: str) -> str:
    return name_of(Path(file))


def _has_changed(path: Path, since: float) -> bool:
    return os.path.isfile(path) and path.stat().st_ctime > since


def _path(folder: str | Path, text: str) -> Path:
    return Path(os.path.abspath(Path(folder, os.path.expanduser(text))))


def _source(path: Path) -> Path:
    """Python reads a compiled copy in place of a module's source."""
    with suppress(ValueError):
        return Path(source_from_cache(str(path))) if path.suffix == ".pyc" else path
    return path


def _texts(value: Any) -> Iterable[str]:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [text for item in value for text in _texts(item)]
    return [value] if isinstance(value, str) else []
