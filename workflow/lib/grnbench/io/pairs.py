"""A list of gene pairs in a table: what its columns say of each pair."""

from collections.abc import Collection
from dataclasses import replace
from itertools import chain, product

import numpy as np

from grnbench.data.errors import examples
from grnbench.io.cells import Factor, all_among, are_values, is_gap, is_number
from grnbench.io.headings import DENIALS, FLAGS, ONE_WAY, REVERSALS, SIGNS, word
from grnbench.io.listing import Listing
from grnbench.io.pair_header import ENDS
from grnbench.io.pair_layout import CODES, FLAG_ROLES, Layout, pair_layout, unreadable, value_column
from grnbench.io.table import Table
from grnbench.numerics.arrays import Floats, Labels, Mask

FEW_WORDS = 10
_YES_AND_NO = {text: flag for text, flag in FLAGS.items() if text.isalpha()}
_WORDED = (*ENDS, "sign", "direction", "group", *FLAG_ROLES)
_BOTH_WAYS = (("direction", ONE_WAY, 0), ("directed", FLAGS, 0), ("undirected", FLAGS, 1))
"""The roles that can make a row undirected, each with its words and the value that does."""


def table_listing(table: Table, regulators: Collection[str], *, scored: bool = True) -> Listing:
    """The values are scores, or in a reference labels or weights; without `scored`, all are 1."""
    layout = pair_layout(table, regulators)
    value = value_column(table, layout) if scored else None
    valued = [] if value is None else [value]
    numeric = [column for column in valued if not all_among(table.columns[column], _YES_AND_NO)]
    # A flag may say yes all through the first rows, so its whole column is needed.
    unknown = [column for column in layout["numbers"] + layout["text"] if column != value]
    doubtful = [column for column in unknown if len({*table.columns[column]}) <= FEW_WORDS]
    worded = sorted({*chain(*(layout[role] for role in _WORDED), doubtful, valued)} - {*numeric})
    factors, numbers = table.read(worded, numeric + layout["confidence"])
    texts = dict(zip(worded, factors, strict=True))

    (_, ends), *aliases = _ends(table, layout, texts).items()
    signs = _signs(table, layout, texts) if scored else None
    if value is not None:
        read = numbers[:, 0] if numeric else _looked_up(table, value, texts[value], FLAGS, np.nan)
        values = _as_values(table, layout, value, read)
    elif scored and layout["sign"]:  # alone, 1, -1 and 0 tell edges from other pairs
        cells = texts[layout["sign"][0]]
        values = cells.looked_up({"0": 0, "0.0": 0}, 1)
        signs = None if {*cells.names} == {"0", "1"} else signs
    else:
        values = np.ones(len(numbers))
    for column in doubtful if scored else ():
        _refuse_flag(table, column, texts[column])
    _describe(table, layout, value, scored)
    both_ways = _undirected(table, layout, texts)
    listing = Listing(table.name, *ends, values, signs, dict(aliases), both_ways)
    if not scored:
        return listing
    further = zip(layout["confidence"], numbers.T[len(numeric) :], strict=True)
    confidence = {table.headings[column]: cells for column, cells in further}
    groups = next((texts[column] for column in layout["group"]), None)
    return replace(listing, groups=groups, confidence=confidence)


def are_weights(values: Floats) -> bool:
    """Whether a reference's numbers are more than 1, 0 and -1."""
    return bool((np.isfinite(values) & ~np.isin(values, (-1, 0, 1))).any())


def _as_values(table: Table, layout: Layout, column: int, values: Floats) -> Floats:
    """Scores that are larger for better edges, or a reference's labels or weights."""
    if table.kind != "reference":
        if column not in layout["rank"]:
            return values
        levels, ranks = np.unique(values, return_inverse=True)
        return np.where(np.isnan(values), np.nan, 1 - ranks / len(levels))
    is_label = column in layout["label"]
    if is_label and (values < 0).any():
        raise table.error(
            f"a negative {table.title(column)} may mean repression or no edge. Write 0 for no "
            f"edge, or choose {table.advice(sign=column)}."
        )
    if table.given.get(column) == "label":
        return np.sign(values)
    if are_weights(values) and (is_label or not values.all()):
        raise table.error(
            f"{table.title(column)} holds {examples(f'{v:g}' for v in np.unique(values)[:99])}, "
            f"which may be labels or weights. Choose {table.advice(label=column)} if 0 is no edge "
            f"and all else is one, or {table.advice(ignore=column)} if every row is an edge."
        )
    return values


def _refuse_flag(table: Table, column: int, cells: Factor) -> None:
    """Yes and no under an unknown heading could reverse the meaning of a row."""
    filled = [name for name in cells.names if not is_gap(name)]
    is_count = all(map(is_number, filled)) and len(cells.names) == 1 and filled != ["0"]
    if all_among(filled, CODES) and not is_count:
        raise table.error(
            f"{table.title(column)} holds only {examples(filled)}, and could tell edges from other "
            f"pairs. Choose {table.advice(label=column)} if it does, or else "
            f"{table.advice(sign=column)} or {table.advice(ignore=column)}."
        )
    denials = [
        name for name in filled if DENIALS.fullmatch(word(name)) or name.lower() in REVERSALS
    ]
    if denials and len(filled) <= FEW_WORDS:
        raise table.error(
            f"{table.title(column)} says {examples(denials)}, so not every row may be an edge as "
            f"it stands. Correct those rows, or else choose {table.advice(sign=column)} or "
            f"{table.advice(ignore=column)}."
        )


def _looked_up(
    table: Table, column: int, cells: Factor, words: dict[str, int], gap: float
) -> Floats:
    if odd := [name for name in cells.names if not _is_known(name.lower(), words)]:
        raise unreadable(table, column, odd)
    return cells.looked_up(words, gap)


def _is_known(cell: str, words: dict[str, int]) -> bool:
    return cell in words or (is_gap(cell) and cell != "none")  # which may deny the edge


def _signs(table: Table, layout: Layout, texts: dict[int, Factor]) -> Labels | None:
    signs = [_looked_up(table, at, texts[at], SIGNS, 0) for at in layout["sign"][:1]] or [
        sign * _looked_up(table, at, texts[at], FLAGS, 0)
        for role, sign in (("activates", 1), ("represses", -1))
        for at in layout[role]
    ]
    return np.sign(np.sum(signs, axis=0)).astype(np.int8) if signs else None


def _undirected(table: Table, layout: Layout, texts: dict[int, Factor]) -> Mask | None:
    for role, words, both in _BOTH_WAYS:
        for column in layout[role]:
            return _looked_up(table, column, texts[column], words, np.nan) == both
    return None


def _ends(
    table: Table, layout: Layout, texts: dict[int, Factor]
) -> dict[str, tuple[Factor, Factor]]:
    """Each complete pair of columns of genes, the plainest first: a `source` may be a database."""
    regulators = sorted(layout["regulator"], key=lambda at: "source" in word(table.headings[at]))
    pairs = list(product(regulators, layout["target"]))
    complete = [pair for pair in pairs if not any("" in texts[at].names for at in pair)]
    if not complete:
        names, codes = next(texts[at] for at in pairs[0] if "" in texts[at].names)
        raise table.error(
            f"{table.place(int(np.argmax(codes == names.index(''))))} lacks a gene's name. "
            "Complete or delete it. If pandas read the table, `keep_default_na=False` keeps a "
            "gene called NA."
        )
    # With a column of values, a repeated header has already failed as a number or a sign.
    if table.skip and not table.has_header and not any(map(are_values, table.columns)):
        rows = [texts[at].looked_up({table.headings[at].lower(): 1}) == 1 for at in complete[0]]
        if (repeats := rows[0] & rows[1]).any():
            raise table.error(
                f"{table.place(int(repeats.argmax()))} repeats the header. Delete it."
            )
    for role, column in zip(ENDS, complete[0], strict=True):
        layout[role].insert(0, column)
    return {
        " and ".join(map(table.title, pair)): (texts[pair[0]], texts[pair[1]]) for pair in complete
    }


def _describe(table: Table, layout: Layout, value: int | None, scored: bool) -> None:
    roles = {at: role for role in _WORDED if role != "label" for at in layout[role][:1]}
    if value is not None:
        role = next(role for role, columns in layout.items() if value in columns)
        roles[value] = "weight or label" if (role, table.kind) == ("score", "reference") else role
    given = (f"{role} in {table.title(at)} ({layout.reasons[at]})" for at, role in roles.items())
    table.reader.note("columns", f"{table.name}: {', '.join(given)}")
    read = {
        *roles,
        *layout["regulator"],
        *layout["target"],
        *layout["ignore"],
        *layout["confidence"],
    }
    unread = [at for at in sorted(layout.reasons) if at not in read and any(table.columns[at])]
    if unread and scored:
        text = f"{table.name}: left out further columns"
        table.reader.warn("left out", text, [table.headings[column] for column in unread])
