"""Which column of a list of gene pairs has which role. Each role rests on stated evidence."""

from collections import defaultdict
from collections.abc import Collection

from grnbench.data.errors import UserError, examples
from grnbench.io.cells import (
    STARTS_AS_NUMBER,
    all_among,
    are_identifiers,
    are_signs,
    are_values,
    is_gap,
)
from grnbench.io.headings import (
    CITATION,
    CONFIDENCE_COLUMNS,
    FLAGS,
    NAMES,
    ONE_WAY,
    REVERSALS,
    SIGNS,
    role_of,
    word,
)
from grnbench.io.pair_header import ENDS, end_in_words, is_default, pair_header
from grnbench.io.table import Table

FLAG_ROLES = ("activates", "represses", "directed", "undirected", "label")
PAIR_ROLES = (
    *(*ENDS, "score", *FLAG_ROLES, "sign", "direction"),
    *("citation", "bookkeeping", "rank", "locus", *NAMES),
)
CODES = FLAGS | {"-1": -1, "-1.0": -1, "+1": 1}
"""Cells that could be labels or signs."""
_BY_HEADING, _BY_WORDS = "by its heading", "by its words"


class Layout(defaultdict[str, list[int]]):
    """The columns of each role. Those of unknown meaning stand under "numbers" and "text"."""

    def __init__(self) -> None:
        super().__init__(list)
        self.reasons: dict[int, str] = {}

    def give(self, column: int, role: str, reason: str) -> None:
        for columns in self.values():
            columns[:] = [other for other in columns if other != column]
        self[role].append(column)
        self.reasons[column] = reason


def pair_layout(table: Table, regulators: Collection[str]) -> Layout:
    """`regulators` may tell which of two columns with unknown headings holds them."""
    if table.width < 2:
        raise table.error(
            f"it has one column ({examples(row[0] for row in table.head[:3])}), and a list of "
            "edges needs a regulator and a target. Separate them by tabs or commas."
        )
    table.set_header(pair_header(table))
    if table.skip and table.short_header and not are_identifiers(table.columns[0]):
        raise table.error("its header has one name fewer than its rows have fields. Add the name.")
    layout, roles = Layout(), table.roles(PAIR_ROLES)
    for column in range(_has_index(table), table.width):
        if column in table.given:
            layout.give(column, table.given[column], "as given")
        elif own := _own_role(table, column):
            layout.give(column, own, _BY_HEADING)
        else:
            heading = table.header[column] if table.header else ""
            layout.give(column, *_role(roles[column], heading, table.columns[column]))
    _find_ends(table, layout, regulators)
    unnamed = [column for column in layout["numbers"] if _is_unnamed(table, column)]
    if unnamed and not (layout["score"] or layout["label"] or layout["rank"]):
        first = table.columns[unnamed[0]]
        if unnamed[1:] and are_identifiers(first) and len(first) > 2:
            raise table.error(
                f"several of its columns could be the score. Choose one, as with "
                f"{table.advice(score=unnamed[1])}."
            )
        layout.give(unnamed[0], "score", "as the first column of numbers")
    return layout


def value_column(table: Table, layout: Layout) -> int | None:
    """The column of scores; in a reference, that of labels or else of weights."""
    cells, is_reference = table.columns, table.kind == "reference"
    labels = [column for column in [*layout["label"]] if _holds_labels(table, layout, column)]
    scores = [at for at in layout["score"] if are_values(cells[at]) or all(map(is_gap, cells[at]))]
    scores = [at for at in scores if word(table.headings[at]) == "score"] or scores
    unknown = [at for at in layout["numbers"] if not all(map(is_gap, cells[at]))]
    preferred = ("label", "score") if is_reference else ("score", "rank", "label")
    if given := [at for role in preferred for at in table.given if table.given[at] == role]:
        return given[0]
    if is_reference and not (labels or scores):
        # A 0 in any column of numbers could mean no edge.
        scores = [column for column in unknown if not all_among(cells[column], CODES)][:1]
        for column in scores:
            layout.give(column, "weight", "as a column of numbers")
    usable = (labels or scores[:1]) if is_reference else (scores or labels)
    if len(usable) == 1:
        return usable[0]
    if rivals := usable or ([] if is_reference else unknown + layout["rank"]):
        role = "rank" if rivals[0] in layout["rank"] else "score"
        problem = "there, smaller is better" if role == "rank" else "no heading settles the score"
        raise table.error(
            f"its numbers stand under {', '.join(map(table.title, rivals))}, and {problem}. "
            f"Choose one, as with {table.advice(**{role: rivals[0]})}: `score` where larger is "
            "better, `rank` where smaller is, or `ignore` if all edges are equal."
        )
    # Without values every row is an edge, so no column that may hold them is passed over.
    for column in [] if layout["sign"] else layout["text"] + layout["score"]:
        like_scores = column in layout["score"] or any(map(STARTS_AS_NUMBER.match, cells[column]))
        if not table.header or (like_scores and not is_reference):
            raise unreadable(table, column)
    return None


def unreadable(table: Table, column: int, cells: Collection[str] = ()) -> UserError:
    return table.error(
        f"{table.title(column)} holds {examples(cells or dict.fromkeys(table.columns[column]))}, "
        "which are neither plain numbers nor words that are known there (such as + and -, yes and "
        f"no, or undirected). Correct them, or choose {table.advice(ignore=column)}."
    )


def _holds_labels(table: Table, layout: Layout, column: int) -> bool:
    """Gephi's labels and many classes are free text. Two unknown words could be yes and no."""
    cells = table.columns[column]
    if column in table.given or are_values(cells) or all_among(cells, FLAGS):
        return True
    if len({*cells} - {""}) == 2:
        raise unreadable(table, column)
    layout.give(column, "text", "")
    return False


def _own_role(table: Table, column: int) -> str | None:
    """The further columns of a list that grnbench wrote, as a table or as a graph."""
    headings, cells = {*table.headings}, table.columns[column]
    if table.kind != "edges" or not (headings >= {*ENDS} and headings & {"score", "weight"}):
        return None
    if table.headings[column] in CONFIDENCE_COLUMNS and (are_values(cells) or not cells):
        return "confidence"
    roles = {"group": "group", "reversible": "bookkeeping", "resembles": "bookkeeping"}
    return roles.get(table.headings[column])


def _role(known: str | None, heading: str, cells: list[str]) -> tuple[str, str]:
    """A column's role and the reason. A known heading gives its role only if the cells fit it."""
    known = known or (None if are_values(cells) else end_in_words(heading))
    words, has_signs = {cell.lower() for cell in cells}, are_signs(cells)
    if known in (*ENDS, "rank", "citation", "bookkeeping", "locus"):
        return str(known), _BY_HEADING
    if known in FLAG_ROLES and all_among(cells, FLAGS):
        return str(known), _BY_HEADING
    if words & REVERSALS or (all_among(cells, ONE_WAY) and not has_signs):
        return "direction", _BY_WORDS
    if known == "direction" and (words & {"->", "both"} or not has_signs):
        return known, _BY_HEADING
    if heading and "negative" in words and known not in ("sign", "direction"):
        return "text", ""  # it may mean no edge as well as repression
    if known == "sign" and (has_signs or all_among(cells, SIGNS)):
        return known, _BY_HEADING
    if has_signs:
        return "sign", _BY_WORDS
    if not heading and 2 * sum(bool(CITATION.fullmatch(cell)) for cell in cells) > len(cells):
        return "citation", _BY_WORDS
    if known in ("score", "label", *NAMES):
        return ("name" if known in NAMES else str(known)), _BY_HEADING
    return ("numbers" if are_values(cells) or all(map(is_gap, cells)) else "text"), ""


def _find_ends(table: Table, layout: Layout, regulators: Collection[str]) -> None:
    """Complete the regulator and the target, where the headings have not told."""
    if not (lacking := [role for role in ENDS if not layout[role]]):
        return
    free = _name_columns(table, layout, len(lacking))
    listed = [column for column in free if {*table.columns[column]} <= {*regulators}]
    if all(_is_unnamed(table, column) for column in free[: len(lacking)]):
        free = sorted(free[: len(lacking)], key=lambda column: word(table.headings[column]))
        reason = "by its position"
    elif len(free) == len(lacking) == 1:
        reason = "as the other column of names"
    elif len(free) == 2 == len(lacking) and len(listed) == 1:
        free.sort(key=lambda column: column not in listed)
        reason = "by the list of regulators"
    else:
        advice = table.advice(**dict(zip(lacking, free, strict=False)))
        raise table.error(
            f"its headings ({examples(table.headings)}) do not tell the regulator from the "
            f"target. Choose them, as with {advice} or the other way round."
        )
    for role, column in zip(lacking, free, strict=False):
        layout.give(column, role, reason)


def _name_columns(table: Table, layout: Layout, needed: int) -> list[int]:
    """The columns without a role that could hold genes."""
    cells = table.columns
    genes = [at for at in layout["name"] if role_of(table.headings[at], ["gene"])]
    worded = layout["text"] + [at for at in layout["name"] if not are_values(cells[at])]
    free = genes if len(genes) >= needed else sorted({*worded, *genes})
    if len(free) < needed or (not table.header and free[0] > 1 + _has_index(table)):
        # Identifiers may be numbers, and the fly has a gene called ac.
        others = layout["numbers"] + ([] if table.header else layout["sign"])
        free = sorted(free + [at for at in others if all(map(str.isalnum, cells[at]))])
    is_matrix = table.width > 3 and all({*cells[at]} <= {"0", "1"} for at in free)
    if len(free) < needed or is_matrix:
        raise table.error(
            f"it has no two columns of gene names: its first row is {examples(table.head[0])}. "
            "Choose them with `--columns regulator=HEADING,target=HEADING`. A matrix needs the "
            "genes' names."
        )
    return free


def _is_unnamed(table: Table, column: int) -> bool:
    return not table.header or not table.header[column] or is_default(table.header[column])


def _has_index(table: Table) -> bool:
    """Whether the first column numbers or names the rows, as pandas and R do."""
    first, *others = table.columns
    if len(others) < 2 or 0 in table.given:
        return False
    two_names = sum(not are_values(cells) and not are_signs(cells) for cells in others) >= 2
    if table.header:
        unnamed = word(table.header[0]) in ("", "index", "unnamed0", "id", "row")
        return unnamed and bool(table.header[1]) and (two_names or all(map(str.isdecimal, first)))
    if not are_identifiers(first):
        return False
    counts = first[0] in ("0", "1") and int(first[-1]) - int(first[0]) == len(first) - 1
    return two_names or (counts and len(others) > 2 and all(map(str.isdecimal, others[1])))
