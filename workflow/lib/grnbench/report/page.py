"""The report as one HTML page that needs no other file, its downloads included."""

import base64
import gzip
import io
import re
from collections.abc import Mapping, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from PIL import Image

from grnbench import __version__
from grnbench.report.document import Contents, Exhibit, Item, Table, Term, exhibits
from grnbench.report.formats import columns, heading, rows
from grnbench.report.layout import parts

PRINTED_LINE = 56  # ems of a printed table in a line of A4, less a margin for a wider typeface
LONG = 15  # rows; a longer table can be filtered


class _Glossary:
    """Gives each term once, to the first thing in the page that uses it."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = terms
        self._in_view: set[Term] = set()
        self._anywhere: set[Term] = set()

    def new_terms(self, items: Sequence[Item], folded: bool = False) -> list[Term]:
        """A term that was explained only in a folded part is explained again in the open."""
        known, text = self._anywhere if folded else self._in_view, " ".join(map(_text, items))
        found = [t for t in self._terms if t not in known and re.search(rf"\b({t.pattern})", text)]
        known.update(found)
        self._anywhere.update(found)
        return found

    @property
    def used(self) -> list[Term]:
        return sorted(self._anywhere, key=lambda term: term.name.lower())


def _text(item: Item) -> str:
    if isinstance(item, Table):
        names = [heading(str(name)) for name in item.frame.columns]
        methods = item.frame.loc[:, item.frame.columns.isin(["method", "reducer"])]
        return " ".join([item.title, item.caption, *names, *map(str, methods.to_numpy().ravel())])
    return f"{item.title} {item.caption}" if isinstance(item, Exhibit) else str(item)


def page(contents: Contents, files: Mapping[Exhibit, Mapping[str, bytes]]) -> str:
    """`files` has the content of each table and figure, by the ending of its format."""
    environment = Environment(
        loader=PackageLoader("grnbench.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "kind": lambda item: type(item).__name__,
        "anchor": _anchor,
        "exhibits": exhibits,
        "columns": columns,
        "rows": rows,
        "parts": lambda shown: [list(part) for part in parts(shown, PRINTED_LINE)],
        "base64": lambda content: base64.b64encode(content).decode(),
        "gzip": lambda content: gzip.compress(content, mtime=0),
        "size": lambda content: Image.open(io.BytesIO(content)).size,
    }
    return environment.get_template("report.html").render(
        contents=contents,
        files=files,
        glossary=_Glossary(contents.terms),
        long=LONG,
        version=__version__,
    )


def _anchor(item: Exhibit | str) -> str:
    if isinstance(item, str):
        return "-".join(re.findall(r"\w+", item.lower()))
    return f"{'tab' if isinstance(item, Table) else 'fig'}-{item.name}"
