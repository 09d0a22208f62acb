"""A paper's claims, each tested under every reading of what the paper leaves unstated."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple, Self, TypeAlias

import pandas as pd

from grnbench.evaluation.statistics import DECIMALS, interval_margin
from grnbench.report.digits import number
from grnbench.report.document import Details, Item, Table

Holds: TypeAlias = bool | None
"""None where the figures decide nothing."""
OUTCOMES = {True: "holds", False: "does not hold", None: "inconclusive"}
UNTESTED = "cannot be tested in this run"


class UntestableError(Exception):
    """The run lacks what a claim is about. The message says what."""


class Evidence(NamedTuple):
    measured: str
    holds: Holds


@dataclass(frozen=True)
class Effect:
    """A mean with its 95% interval, which one value alone does not have."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: pd.Series) -> Self:
        values = values.dropna().round(DECIMALS)
        mean, margin = values.mean(), interval_margin(values)
        return cls(mean, mean - margin, mean + margin)

    def above(self, bound: float = 0.0) -> Holds:
        return True if self.low > bound else False if self.high < bound else None

    def below(self, bound: float) -> Holds:
        return True if self.high < bound else False if self.low > bound else None

    def __format__(self, spec: str) -> str:
        if pd.isna(self.low):
            return f"{number(self.mean, spec)} (no interval)"
        return f"{number(self.mean, spec)} ({number(self.low, spec)} to {number(self.high, spec)})"


def all_of(parts: Iterable[Holds]) -> Holds:
    found = set(parts)
    return False if False in found else None if None in found else True


def most_of(parts: Sequence[Holds]) -> Holds:
    half = len(parts) / 2
    return True if parts.count(True) > half else False if parts.count(False) >= half else None


class Option(NamedTuple):
    """One way to settle what the paper leaves open."""

    label: str
    arguments: Mapping[str, Any]
    changes: frozenset[str] = frozenset()
    """What it settles differently from the main reading, such as "the scale"."""


Choice: TypeAlias = Sequence[Option]


def choice(name: str, parameter: str, values: Mapping[str, Any]) -> Choice:
    """The options for one parameter of a test, by label. The first is the main one."""
    return [
        Option(label, {parameter: value}, frozenset([name] if place else []))
        for place, (label, value) in enumerate(values.items())
    ]


@dataclass(frozen=True)
class Claim:
    text: str
    passage: str
    criterion: str
    test: Callable[..., Evidence]
    choices: Sequence[Choice] = ()
    fixed_in_advance: bool = False
    """The criterion is older than every result that the project has seen."""


class Reading(NamedTuple):
    label: str
    changes: frozenset[str]
    evidence: Evidence


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    readings: Sequence[Reading]
    """The main one first. There are none if the run cannot test the claim."""
    measured: str

    @classmethod
    def on(cls, claim: Claim, data: Choice) -> Self:
        """Test every combination of the options, leaving out those that the run lacks."""

        def read(options: Sequence[Option]) -> Reading:
            arguments = {key: value for each in options for key, value in each.arguments.items()}
            changes = frozenset().union(*(each.changes for each in options))
            return Reading(
                "; ".join(each.label for each in options), changes, claim.test(**arguments)
            )

        main, *others = product(data, *claim.choices)
        try:
            readings = [read(main)]
        except UntestableError as lack:
            return cls(claim, [], f"Needs {lack}.")
        for options in others:
            with suppress(UntestableError):
                readings.append(read(options))
        return cls(claim, readings, readings[0].evidence.measured)

    @property
    def outcomes(self) -> Counter[Holds]:
        return Counter(reading.evidence.holds for reading in self.readings)

    def __str__(self) -> str:
        if len(self.outcomes) < 2:
            return OUTCOMES[self.readings[0].evidence.holds] if self.readings else UNTESTED
        if True not in self.outcomes:
            return OUTCOMES[None]
        main = bool(self.readings[0].evidence.holds)
        turning = [each.changes for each in self.readings if bool(each.evidence.holds) != main]
        least = [changes for changes in turning if not any(other < changes for other in turning)]
        *first, last = sorted(frozenset().union(*least))
        return f"depends on {', '.join(first)} and {last}" if first else f"depends on {last}"


def tally(verdicts: Iterable[Verdict]) -> str:
    """How many of a paper's claims hold, in a sentence."""
    counts = Counter(str(each).partition(" on ")[0] for each in verdicts if each.readings)
    words = {
        OUTCOMES[True]: "confirmed",
        OUTCOMES[False]: "contradicted",
        "depends": "true under some readings only",
        OUTCOMES[None]: "undecided",
    }
    parts = ", ".join(f"{counts[key]} {word}" for key, word in words.items() if counts[key])
    return f"The paper's claims that this run can test: {parts}." if counts else ""


def verdict_items(name: str, caption: str, verdicts: Sequence[Verdict]) -> list[Item]:
    """A table of the claims, and folded beneath it the figures under each reading."""
    claims = [
        {
            "claim": each.claim.text,
            "verdict": str(each),
            "measured": each.measured,
            "readings": ", ".join(f"{OUTCOMES[key]}: {n}" for key, n in each.outcomes.items()),
            "passage": each.claim.passage,
            "criterion": each.claim.criterion + " †" * (not each.claim.fixed_in_advance),
        }
        for each in verdicts
    ]
    caption += (
        " The figures are those of the main reading, with 95% intervals in brackets. A criterion "
        "with † was written or changed after results had been seen."
    )
    items: list[Item] = [
        Table(name, caption, pd.DataFrame(claims), title="The claims and their verdicts")
    ]
    rows = [
        (
            each.claim.text,
            reading.label,
            OUTCOMES[reading.evidence.holds],
            reading.evidence.measured,
        )
        for each in verdicts
        for reading in each.readings
        if len(each.readings) > 1
    ]
    if rows:
        caption = "Each claim under each reading of what the paper leaves open, the main one first."
        frame = pd.DataFrame(rows, columns=["claim", "reading", "verdict", "measured"])
        table = Table(f"{name}-readings", caption, frame, title="The claims under each reading")
        items.append(Details("Under each reading", [table]))
    return items
