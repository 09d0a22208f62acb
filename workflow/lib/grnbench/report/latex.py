"""A table as LaTeX that fits the page of a standard class, under one number."""

import math
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from grnbench.report.document import Table
from grnbench.report.formats import Column, columns
from grnbench.report.layout import GAP, WRAP, ems, parts, words

LINE = 38.5  # ems of \footnotesize in a line of the article class, at any of its sizes
PAGE = 40  # lines that surely fit a page
GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
SIGNS = {"±": "pm", "×": "times", "≤": "leq", "≥": "geq", "≈": "approx", "→": "to"} | {
    unicodedata.lookup(
        f"greek {'small' if name.islower() else 'capital'} letter {name}".replace("mbda", "mda")
    ): name
    for name in GREEK.split()
}
ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: "{" + sign + "}" for sign in "[]*"}  # after \\ they would be read as its arguments
    | {sign: f"$\\{name}$" for sign, name in SIGNS.items()}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "−": "$-$",
        "†": r"\dag{}",
        "‡": r"\ddag{}",
    }
)
SMALL = rf"\footnotesize\setlength{{\tabcolsep}}{{{GAP / 2}em}}"


def as_latex(table: Table) -> str:
    """A float if it fits one page, and else `longtable`s. The paper's own number is left out."""
    shown = columns(table)
    pieces = [
        _Part([(shown[place], w) for place, w in part.items()]) for part in parts(shown, LINE)
    ]
    title, text = (_escaped(each, WRAP) for each in (table.title, table.caption))
    caption = rf"\caption[{title}]{{{title}. {text}}}\label{{tab:{table.name}}}"
    height = sum(part.height for part in pieces) + 2 * ems(table.title + table.caption) / LINE
    lines = _floating(caption, pieces) if height <= PAGE else _long(caption, pieces)
    return "\n".join(lines) + "\n"


class _Part:
    """Some of a table's columns, each with its width."""

    def __init__(self, sized: Sequence[tuple[Column, float]]) -> None:
        self.widths = [width for _, width in sized]
        self.alignment = "".join(_alignment(column, width) for column, width in sized)
        self.height = 3  # the rules, and the space to the next part
        (self.head,) = self._rows([(column.heading, False) for column, _ in sized], whole=True)
        cells = zip(*(column.cells for column, _ in sized), strict=True)
        self.body = [line for row in cells for line in self._rows([(c.text, c.bold) for c in row])]

    def _rows(self, cells: list[tuple[str, bool]], whole: bool = False) -> Iterator[str]:
        """One row, or several if it is so tall that a page might have to break within it."""
        cut = [
            [text] if whole or len(text) < 100 else textwrap.wrap(text, int(width * PAGE * 0.75))
            for (text, _), width in zip(cells, self.widths, strict=True)
        ]
        for row in zip_longest(*cut, fillvalue=""):
            sized = list(zip(row, self.widths, strict=True))
            self.height += max(_line_count(text, width) for text, width in sized)
            texts = (_escaped(text, width) for text, width in sized)
            set_texts = (
                rf"\textbf{{{text}}}" if bold and text else text
                for text, (_, bold) in zip(texts, cells, strict=True)
            )
            yield " & ".join(set_texts) + r" \\"


def _floating(caption: str, pieces: list[_Part]) -> Iterator[str]:
    yield r"% Needs \usepackage{array,booktabs,graphicx}"
    yield rf"\begin{{table}}\centering{caption}{SMALL}"
    for part in pieces:
        # It shrinks only in a narrower line, such as one of two columns.
        yield r"\par\medskip\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
        yield rf"\begin{{tabular}}{{{part.alignment}}}"
        yield from [r"\toprule", part.head, r"\midrule", *part.body, r"\bottomrule\end{tabular}}"]
    yield r"\end{table}"


def _long(caption: str, pieces: list[_Part]) -> Iterator[str]:
    yield r"% Needs \usepackage{array,booktabs,longtable}"
    yield "{" + SMALL
    for place, part in enumerate(pieces):
        top = [r"\toprule", part.head, r"\midrule"]
        again = rf"\multicolumn{{{len(part.widths)}}}{{l}}{{\tablename~\thetable, continued}} \\"
        if place:
            yield r"\addtocounter{table}{-1}% each longtable takes a number"
        yield rf"\begin{{longtable}}{{{part.alignment}}}"
        yield from [again if place else caption + r" \\", *top, r"\endfirsthead"]
        yield from [again, *top, r"\endhead", *part.body, r"\bottomrule\end{longtable}"]
    yield "}"


def _alignment(column: Column, width: float) -> str:
    if all(ems(text) <= width for text in [column.heading, *(cell.text for cell in column.cells)]):
        return "r" if column.numeric else "l"
    side = "raggedleft" if column.numeric else "raggedright"
    return rf">{{\{side}\arraybackslash}}p{{{width:.2f}em}}"


def _line_count(text: str, width: float) -> int:
    return 1 if ems(text) <= width else math.ceil(1.4 * ems(text) / width)


def _escaped(text: str, width: float) -> str:
    """A word that is wider than its column may break anywhere."""
    pieces = (
        r"\hspace{0pt}".join(each.translate(ESCAPES) for each in re.findall("..?", word))
        if ems(word.rstrip()) > width
        else word.translate(ESCAPES)
        for word in words(text)
    )
    return re.sub("-(?=-)", "-{}", "".join(pieces))
