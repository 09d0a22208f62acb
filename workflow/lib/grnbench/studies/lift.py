"""A leaderboard by kind of data, as lift: average precision divided by chance."""

from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
import pandas as pd

from grnbench.data.axes import INFORMED
from grnbench.data.errors import counted
from grnbench.evaluation.statistics import FEWEST_BLOCKS
from grnbench.report.document import CONTROL, Figure, Item, Table, labelled
from grnbench.report.heat_map import ratio_map
from grnbench.studies.boards import Board
from grnbench.studies.caveats import legend, marks, noted
from grnbench.studies.findings import RANDOM_RANKING, Contest

OVERALL, UNSEEN = "all kinds", "unseen data"
LIKE_CHANCES = 2
"""Where chance differs by more than this factor, the densest reference would decide a mean."""
FORMAT = ".2f"


def _by_kind(lifts: pd.DataFrame, kinds: pd.Series) -> pd.DataFrame:
    """Geometric means, and none for a method that lacks one of a kind's blocks."""
    groups = np.log(lifts).groupby(kinds, sort=False)
    return np.exp(groups.mean().where(groups.count().eq(groups.size(), axis=0)))


@dataclass(frozen=True, eq=False)
class LiftContest(Contest):
    """Its scores are lifts, so they are averaged and tested as ratios."""

    kinds: pd.Series = field(kw_only=True)

    @property
    def label(self) -> str:
        return "lift"

    def average(self, scores: pd.DataFrame) -> pd.Series:
        """Each kind counts once."""
        return np.exp(np.log(_by_kind(scores, self.kinds)).mean(skipna=False))

    def comparable(self) -> pd.DataFrame:
        return self.scores.dropna(axis=1)

    def tested(self) -> pd.DataFrame:
        return np.log(self.scores)


@dataclass(frozen=True, eq=False)
class Lifts:
    board: Board

    @cached_property
    def by_block(self) -> pd.DataFrame:
        scores = self.board.scores("average_precision").dropna(how="all")
        return scores.div(self.board.chance[scores.index], axis=0)

    @cached_property
    def kinds(self) -> pd.Series:
        """By block."""
        datasets = self.board.cells.groupby("block").dataset.first()[self.by_block.index]
        return datasets.map(self.board.run.kinds).fillna("other")

    @property
    def is_needed(self) -> bool:
        """Whether the blocks are too unlike for a mean of average precision."""
        chance = self.board.chance[self.by_block.index]
        return self.kinds.nunique() > 1 or chance.max() > LIKE_CHANCES * chance.min()

    @cached_property
    def contest(self) -> LiftContest:
        baseline = RANDOM_RANKING, pd.Series(1.0, self.by_block.index)
        return LiftContest(
            self.by_block,
            "average_precision",
            baseline=baseline,
            families=self.board.families,
            kinds=self.kinds,
        )

    @cached_property
    def summary(self) -> pd.DataFrame:
        """Methods, best first, by kinds."""
        table = _by_kind(self.by_block, self.kinds).T
        table[OVERALL] = self.contest.average(self.by_block)
        is_seen = noted(self.board, INFORMED).any(axis=1)[self.by_block.index]
        if is_seen.any() and not is_seen.all():
            table[UNSEEN] = self.contest.average(self.by_block[~is_seen])
        return table.sort_values(OVERALL, ascending=False, kind="stable")

    @cached_property
    def rivals(self) -> pd.DataFrame:
        """The summary without its controls."""
        return self.summary[[not name.endswith(CONTROL) for name in self.summary.index]]

    def table(self, name: str) -> Table:
        shown = self.summary.dropna(how="all")
        everywhere = pd.Series(OVERALL, self.kinds.index)
        signs = pd.concat([marks(self.board, groups) for groups in (self.kinds, everywhere)])
        signs = signs.groupby(level=0).first().T.reindex_like(shown)
        counts = self.kinds.value_counts(sort=False)
        caption = (
            "Lift, which is average precision divided by chance, as a geometric mean over the data "
            f"sets of each kind ({', '.join(f'{kind}: {n}' for kind, n in counts.items())}). A "
            f"method needs a score on all of them. In “{OVERALL}” each kind counts once."
        )
        if len(counts) == 1:
            caption = "Lift, which is average precision divided by chance, as a geometric mean "
            caption += f"over {counted(len(self.kinds), 'block')}. A method needs a score on all."
            shown = shown.drop(columns=counts.index).rename(columns={OVERALL: "lift"})
            signs = signs.rename(columns={OVERALL: "lift"})
        if UNSEEN in shown:
            caption += f" “{UNSEEN}” is the same without the sets that informed a method's design."
        return Table(
            name,
            caption + legend(signs) + self.board.scope,
            labelled(shown, "method"),
            dict.fromkeys(shown, FORMAT),
            best_down=list(shown),
            marks=signs,
            title=f"{self.board.title}: lift over chance",
        )

    @property
    def leaders(self) -> str:
        columns = self.rivals.drop(columns=OVERALL).dropna(axis=1, how="all")
        best = [f"{kind}, {each.idxmax()} ({each.max():.2f})" for kind, each in columns.items()]
        return f"The highest by kind: {'; '.join(best)}." if len(best) > 1 else ""

    def items(self, name: str, at_chance: list[str]) -> list[Item]:
        order = list(self.summary.index)
        blocks = pd.concat(rows for _, rows in self.by_block.groupby(self.kinds, sort=False))
        signs = marks(self.board).loc[blocks.index, order]
        labels = {block: f"{block} (may be chance)" for block in at_chance}
        draw = partial(
            ratio_map,
            f"{self.board.title}: lift over chance",
            blocks[order].rename(labels),
            signs,
            self.kinds[blocks.index],
        )
        caption = "Average precision divided by chance. The best on each data set is in bold."
        figure = Figure(
            f"{name}-lift", caption + legend(signs), draw, title="Lift on each data set"
        )
        return [figure, *self._partial(name)]

    @cached_property
    def _with_gaps(self) -> dict[str, tuple[float, ...]]:
        """For each method with gaps: its number of blocks, and its and the leader's lift there."""
        is_whole, rows = self.rivals[OVERALL].notna(), {}
        for method in is_whole.index[~is_whole] if is_whole.any() else ():
            pair = self.by_block[[method, is_whole.index[0]]].dropna()
            rows[method] = len(pair), *self.contest.average(pair)
        return rows

    @property
    def closest_with_gaps(self) -> str:
        """The runner-up has every score, so a stronger rival may be among those that do not."""
        if not self._with_gaps:
            return ""
        leader, families = self.rivals.index[0], self.board.families
        rivals = {
            method: row
            for method, row in self._with_gaps.items()
            if row[0] >= FEWEST_BLOCKS and families[method] != families[leader]
        }
        if not rivals:
            return ""
        closest = max(rivals, key=lambda method: rivals[method][1] / rivals[method][2])
        blocks, own, leaders = rivals[closest]
        return (
            "The runner-up is chosen among the methods that ran on every data set. The best of "
            f"the others is {closest}, with a lift of {own:.2f} on its {blocks} blocks, where "
            f"{leader} has {leaders:.2f}."
        )

    def _partial(self, name: str) -> list[Item]:
        if not (rows := self._with_gaps):
            return []
        leader = self.rivals.index[0]
        table = pd.DataFrame(rows.values(), list(rows), ["data sets", "lift", f"{leader} there"])
        caption = (
            f"Each method that lacks some data sets, beside {leader} on those that it has. Each "
            "kind counts once. Compare along a row only."
        )
        signs = marks(self.board, pd.Series("lift", self.kinds.index)).T.reindex(table.index)
        lifts = list(table.columns[1:])
        formats, frame = dict.fromkeys(lifts, FORMAT), labelled(table, "method")
        caption += legend(signs)
        return [
            Table(
                f"{name}-partial",
                caption,
                frame,
                formats,
                best_across=lifts,
                marks=signs,
                title="Methods that lack some data sets",
            )
        ]
