"""One reading of related files: its options, and an account of what was understood."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self, Unpack, get_args, get_type_hints

from grnbench.data.errors import UserError, examples, remarks
from grnbench.io.options import Reading

ROLES = {
    "edges": ("regulator", "target", "score", "rank", "label", "sign", "ignore"),
    "reference": ("regulator", "target", "score", "label", "sign", "ignore"),
    "regulators": ("regulator", "gene", "label", "ignore"),
    "expression": ("gene", "sample", "keep", "ignore"),
    "samples": ("sample", "ignore", "batch", "time", "pseudotime", "deleted", "overexpressed"),
    "observations": ("keep", "ignore"),
}
"""The roles that `columns` can give in each kind of file."""
NAMES_LISTED = 200


class Reader:
    """As a context manager, it refuses a column or a layer that none of its files turned out to
    have, since a setting that is written must take effect."""

    def __init__(self, threads: int = 1, **options: Unpack[Reading]) -> None:
        _check(options)
        self.options, self.threads = options, threads
        self.findings: list[tuple[str, str]] = []
        """As (topic, text)."""
        self._columns = _entries(options.get("columns") or {})
        self.unused = {f"{key}={heading}" for key, heading in self._columns}
        self.unused |= {f"--layer {layer}"} if (layer := options.get("layer")) else set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self.unused and not error:
            raise UserError(
                f"No input has the column or layer that {examples(sorted(self.unused))} names. "
                "Check its spelling. Columns go by number only in a file without a header."
            )

    def note(self, topic: str, text: str) -> None:
        self.findings.append((topic, text))

    def warn(self, topic: str, text: str, names: Collection[object] = ()) -> None:
        """Record something that was left out or changed, and remark on it at once."""
        self.note(topic, f"{text}: {examples(names, NAMES_LISTED)}" if names else text)
        remarks.warning("%s.", f"{text}: {examples(names)}" if names else text)

    def given_roles(self, kind: str, headings: Sequence[str]) -> dict[int, str]:
        """The roles that `columns` gives to these headings in this kind of file."""
        roles = {}
        for key, heading in self._columns:
            file, _, role = key.rpartition(".")
            if file in ("", kind) and role in ROLES.get(kind, ()):
                with suppress(ValueError):
                    roles[headings.index(heading)] = role
                    self.unused.discard(f"{key}={heading}")
        return roles


def _check(options: Mapping[str, Any]) -> None:
    hints = get_type_hints(Reading)
    for name, value in options.items():
        if name not in hints:
            raise TypeError(f"There is no option {name!r}. Reading has: {', '.join(hints)}.")
        choices = get_args(get_args(hints[name])[0])
        if choices and value not in (None, *choices):
            raise UserError(f"`{name}` must be one of {examples(choices)}, not {value!r}.")


def _entries(columns: str | Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each role with a heading.

    >>> _entries("score=w,reference.ignore=a,b")
    [('score', 'w'), ('reference.ignore', 'a'), ('reference.ignore', 'b')]
    """
    entries, key = [], ""
    if isinstance(columns, str):
        for part in columns.split(","):
            key, heading = part.split("=", 1) if "=" in part else (key, part)
            entries.append((key.strip(), heading.strip()))
    else:
        for key, given in columns.items():
            headings = given if isinstance(given, list | tuple) else [given]
            entries += [(key, str(heading)) for heading in headings]
    for key, heading in entries:
        file, _, role = key.rpartition(".")
        known = sorted({r for kind, roles in ROLES.items() if file in ("", kind) for r in roles})
        if role not in known:
            choices = f"ROLE is one of {', '.join(known)}" if known else ""
            raise UserError(
                f"`columns` takes ROLE=HEADING or FILE.ROLE=HEADING, not {f'{key}={heading}'!r}. "
                f"{choices or f'FILE is one of {examples(ROLES, len(ROLES))}'}."
            )
    return entries
