"""How files are read. Each option stands here alone: the commands, the Python functions and the
configuration all take theirs from these declarations. Nothing heavy is imported, for quick help.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeAlias, TypedDict

Axis: TypeAlias = Literal["rows", "columns"]
Missing: TypeAlias = Literal["drop-genes", "drop-samples", "mean", "state"]
Duplicates: TypeAlias = Literal["mean", "sum"]
Normalise: TypeAlias = str | Callable[..., Any] | None
Negative: TypeAlias = Literal["magnitude", "value"]


class NetworkReading(TypedDict, total=False):
    """The options for edge lists and references."""

    columns: Annotated[
        str | dict[str, str | list[str]] | None,
        "The roles of columns whose headings do not tell, as regulator=TF,target=gene,score=w.",
    ]
    regulators_in: Annotated[
        Axis | None, "Where a network matrix has its regulators, if the names do not settle it."
    ]
    negative: Annotated[Negative | None, "How negative scores rank. By default they are an error."]
    decimal: Annotated[
        Literal["point", "comma"] | None, "The decimal mark, where 1.234 or 1,234 could be either."
    ]
    unmatched: Annotated[
        Literal["drop"] | None,
        "Leave out names that match only in another case, or that a spreadsheet has turned into "
        "dates. By default they are an error.",
    ]


class Reading(NetworkReading, total=False):
    """Those, and the options for expression."""

    genes_in: Annotated[Axis | None, "Where the genes are, if the names do not settle it."]
    layer: Annotated[
        str | None, "Which matrix to read from a file with several, such as counts or raw."
    ]
    normalise: Annotated[
        Normalise,
        "How the values are prepared. auto, the default, corrects raw counts for depth and takes "
        "logarithms. Or counts, none, or your own function as file.py:function.",
    ]
    missing: Annotated[
        Missing | None,
        "What to do about a missing value; state is for `learn`'s tables of states. By default it "
        "is an error.",
    ]
    duplicates: Annotated[
        Duplicates | None, "How to merge a repeated gene. By default it is an error."
    ]
