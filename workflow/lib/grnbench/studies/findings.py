"""The sentences that say who won, by how much, and whether that can be told from chance."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import pandas as pd

from grnbench.evaluation.metrics import METRICS
from grnbench.evaluation.statistics import (
    ALPHA,
    DECIMALS,
    FEWEST_BLOCKS,
    complete,
    paired_tests,
    too_few,
)
from grnbench.report.digits import number, p_statement
from grnbench.report.document import CONTROL

RANDOM_RANKING = "a random ranking"
NO_COMMON_BLOCK = "No data set has a score for every method."


@dataclass(frozen=True, eq=False)
class Contest:
    """The best method against its rivals and the controls."""

    scores: pd.DataFrame
    """Blocks by methods and controls, with a gap wherever a score is missing."""
    metric: str
    kind: str = "method"
    chosen: str | None = None
    """The method to speak of in place of the best."""
    baseline: tuple[str, pd.Series] | None = None
    """Stands in where there is no control: its name, and its score on each block."""
    families: Mapping[str, str] = field(default_factory=dict)
    """Names that share a value are one method, with or without a sample table or a correction."""

    @property
    def label(self) -> str:
        return f"mean {METRICS[self.metric].label}"

    @property
    def sign(self) -> int:
        return 1 if METRICS[self.metric].best == "highest" else -1

    def average(self, scores: pd.DataFrame) -> pd.Series:
        return scores.mean()

    def comparable(self) -> pd.DataFrame:
        """The scores without gaps, from which the means are taken."""
        return complete(self.scores)[0]

    def tested(self) -> pd.DataFrame:
        return self.scores

    @cached_property
    def means(self) -> pd.Series:
        """Best first."""
        means = self.average(self.comparable()).round(DECIMALS).dropna()
        return means.sort_values(ascending=self.sign < 0, kind="stable")

    @cached_property
    def methods(self) -> list[str]:
        return [name for name in self.means.index if not name.endswith(CONTROL)]

    @property
    def best(self) -> str:
        return self.chosen or self.methods[0]

    @property
    def runner_up(self) -> str | None:
        others = [name for name in self.methods if name != self.best]
        return min(others, key=self._variants.__contains__, default=None)

    @cached_property
    def _variants(self) -> list[str]:
        """The best's own, which are no rivals while there are others."""
        family = self.families.get(self.best)
        return [name for name, its in self.families.items() if its == family and name != self.best]

    @property
    def control(self) -> str | None:
        return next((name for name in self.means.index if name.endswith(CONTROL)), None)

    @cached_property
    def ahead_where_run(self) -> list[str]:
        """The methods that lack too many blocks for a mean, and beat the best on their own."""
        ahead = []
        for name in self.scores.columns.difference(self.means.index, sort=False):
            pair = self.scores[[name, self.best]].dropna()
            if len(pair) and not name.endswith(CONTROL) and name not in self._variants:
                own, best = self.sign * self.average(pair).round(DECIMALS)
                ahead += [name] * (own > best)
        return ahead

    @cached_property
    def _with_control(self) -> Self:
        if self.control or not self.baseline:
            return self
        name, scores = self.baseline
        return replace(
            self, scores=self.comparable()[[self.best]].assign(**{name + CONTROL: scores})
        )

    @cached_property
    def _tests(self) -> pd.DataFrame:
        scores = self.tested()
        pairs = {name: (scores[self.best], scores[name]) for name in scores if name != self.best}
        return paired_tests(pairs, higher_is_better=self.sign > 0)

    def _gap(self, other: str) -> float:
        return float(self.sign * (self.means[self.best] - self.means[other]))

    def _blocks(self, other: str) -> int:
        return len(self.scores[[self.best, other]].dropna())

    def _is_clear(self, other: str) -> bool:
        """Whether the test is significant, and in the direction of the means."""
        if self._blocks(other) < FEWEST_BLOCKS:
            return False
        test = self._tests.loc[other]
        return bool(test.p_adjusted < ALPHA and test.better == (self._gap(other) > 0))

    def _may_be_chance(self, other: str) -> bool:
        """Whether they tie, or a test was possible and found nothing."""
        is_testable = self._blocks(other) >= FEWEST_BLOCKS
        return not self._gap(other) or (is_testable and not self._is_clear(other))

    @property
    def finding(self) -> str:
        """One sentence, which names a winner only if nothing that follows takes that back."""
        if not self.methods:
            return NO_COMMON_BLOCK
        best, label, controlled = self.best, self.label, self._with_control
        score, control = number(self.means[best]), controlled.control
        if self.runner_up and self.means[self.methods].nunique() == 1:
            return f"No winner: all {len(self.methods)} {self.kind}s have a {label} of {score}."
        if control and controlled._gap(control) <= 0:
            return (
                f"No {self.kind} beats the best control: {_plain(control)} has a {label} of "
                f"{number(controlled.means[control])}, and {best} {score}."
            )
        if not self.runner_up:
            only = f"only {self.kind}" + " with every score" * bool(self.ahead_where_run)
            lead = ", and clearly beats the best control" * bool(
                control and controlled._is_clear(control)
            )
            return f"{best}, the {only}, has a {label} of {score}{lead}."
        for contest, other in (self, self.runner_up), (controlled, control):
            if other and contest._may_be_chance(other):
                return (
                    f"No clear winner: {best} ({label} {score}) and {other} "
                    f"({number(contest.means[other])}) cannot be told apart."
                )
        if ahead := self.ahead_where_run:
            return (
                f"No overall winner: {best} leads the {self.kind}s that ran on every data set "
                f"({label} {score}), and trails {len(ahead)} that ran on fewer."
            )
        has = f"{best} has the {'highest' if self.sign > 0 else 'lowest'} {label}, {score}"
        if not self._is_clear(self.runner_up):
            return f"{has}, on too few data sets to test its lead."
        return f"{has}, and clearly leads the runner-up."

    def sentences(self) -> list[str]:
        if not self.methods:
            return []
        ahead, controlled = ", ".join(self.ahead_where_run), self._with_control
        sentences = [
            self.against(self.runner_up, "the runner-up"),
            controlled.against(controlled.control, "the best control"),
            ahead and f"Ahead of {self.best} on the fewer data sets where they ran: {ahead}.",
        ]
        if variants := ", ".join(name for name in self._variants if name != self.runner_up):
            sentences.append(f"Variants of {self.best} do not count as its rivals: {variants}.")
        return sentences

    def against(self, other: str | None, role: str) -> str:
        """The gap to another method, and whether it can be told from chance."""
        if other is None or not {other, self.best} <= set(self.means.index):
            return ""
        whom = f"{role}, {_plain(other)} ({number(self.means[other])})"
        if not (gap := self._gap(other)):
            return f"{self.best} is level with {whom}."
        if (blocks := self._blocks(other)) < FEWEST_BLOCKS:
            reason = too_few(blocks)
        else:
            test = self._tests.loc[other]
            reason = f"it wins on {test.wins} of {blocks} blocks ({p_statement(test.p_adjusted)})"
        return (
            f"{self.best} is {number(abs(gap))} {'ahead of' if gap > 0 else 'behind'} {whom}. This "
            f"{'can' if self._is_clear(other) else 'cannot'} be told from chance: {reason}."
        )


def _plain(name: str) -> str:
    return name.removesuffix(CONTROL)
