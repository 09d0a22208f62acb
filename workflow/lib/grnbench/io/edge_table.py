"""Edges in the order in which they are handed out, with all that is known of each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from grnbench.data.genes import Genes, repeated_names
from grnbench.data.network import Network
from grnbench.io.cells import Factor
from grnbench.io.writing import Column, taken
from grnbench.numerics.arrays import Mask, Offsets
from grnbench.numerics.ranking import best_first

EDGE_COLUMNS = ("regulator", "target", "score")


def in_group(name: str, group: str | None) -> str:
    """For formats that have no column for the group. Some readers of GMT split at any space."""
    return name if group is None else f"{'_'.join(group.split())}:{name}"


@dataclass(frozen=True, eq=False)
class EdgeTable:
    genes: Genes
    columns: Mapping[str, Any]
    """By heading: `EDGE_COLUMNS`, then any `sign` as 1, −1 or 0, further ones, and any `group`."""
    rows: Offsets
    """The entries of the columns that are listed, in order: group by group, and best first."""
    is_cut: bool = False
    """Whether a number of edges was asked for."""
    names: Mapping[str, str] = field(default_factory=dict)
    """What to call genes that go by an identifier."""

    @classmethod
    def of(
        cls,
        network: Network,
        top: int | None = None,
        threads: int = 1,
        further: Mapping[str, Column] | None = None,
    ) -> Self:
        """Each further column has an entry for every edge of the network, in its order."""
        genes = list(network.genes)
        first = Factor(genes, network.sources), Factor(genes, network.targets), network.scores
        columns: dict[str, Any] = dict(zip(EDGE_COLUMNS, first, strict=True))
        if network.signs is not None:
            columns["sign"] = network.signs
        order = best_first(network.scores, top, threads)
        return cls(network.genes, {**columns, **(further or {})}, order, top is not None)

    @classmethod
    def of_groups(cls, groups: Mapping[str, Self]) -> Self:
        """One table after another. They have the same genes, and numbers in any further column."""
        tables = list(groups.values())
        ends = {
            end: Factor(list(tables[0].genes), np.concatenate([each[end].codes for each in tables]))
            for end in EDGE_COLUMNS[:2]
        }
        headings = max((each.columns for each in tables), key=len)  # one may lack signs
        numbers = {
            heading: np.concatenate([each.numbers(heading) for each in tables])
            for heading in headings
            if heading not in ends
        }
        codes = np.repeat(np.arange(len(tables), dtype=np.int32), list(map(len, tables)))
        columns = {**ends, **numbers, "group": Factor(list(groups), codes)}
        return replace(tables[0], columns=columns, rows=np.arange(len(codes)))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, heading: str) -> Any:
        """A column's listed entries."""
        return taken(self.columns[heading], self.rows)

    def numbers(self, heading: str) -> np.ndarray:
        """The same, or zeros for a column that it lacks."""
        return self[heading] if heading in self.columns else np.zeros(len(self), np.int8)

    def keep(self, kept: Mask | Offsets | slice) -> Self:
        return replace(self, rows=self.rows[kept])

    def best(self, count: int, of_each: str = "") -> Self:
        """So many edges in each group, or for each value of a column in each group."""
        import pandas as pd

        keys = [self[heading].codes for heading in ("group", of_each) if heading in self.columns]
        places = pd.Series(self.rows).groupby(keys).cumcount() if keys else np.arange(len(self))
        return replace(self.keep(np.asarray(places) < count), is_cut=True)

    def compacted(self) -> Self:
        """Without the entries that are not listed, which frees their memory."""
        columns = {heading: self[heading] for heading in self.columns}
        return replace(self, columns=columns, rows=np.arange(len(self)))

    def without_zeros(self) -> Self:
        """A pair that scores 0 was a candidate, and is no edge."""
        return self.keep(self["score"] != 0)

    def by_group(self) -> Iterator[tuple[str | None, Self]]:
        """Each group's name and edges, or else None and all."""
        if "group" not in self.columns:
            yield None, self
            return
        names, codes = self["group"]
        yield from ((name, self.keep(codes == code)) for code, name in enumerate(names))

    @property
    def is_connected(self) -> Mask:
        """Whether each gene is at an end of a listed edge."""
        connected = np.zeros(len(self.genes), dtype=bool)
        connected[self["regulator"].codes] = connected[self["target"].codes] = True
        return connected

    def without_lone_genes(self) -> Self:
        connected = self.without_zeros().is_connected
        genes = [self.genes[gene] for gene in np.flatnonzero(connected)]
        table, moved = self.without_zeros().compacted(), np.cumsum(connected, dtype=np.int32) - 1
        ends = {end: Factor(genes, moved[table[end].codes]) for end in EDGE_COLUMNS[:2]}
        return replace(table, genes=tuple(genes), columns={**table.columns, **ends})

    def with_name_columns(self) -> Self:
        """With `regulator_name` and `target_name`, if the genes have names."""
        if not self.names:
            return self
        names = [self.names.get(gene, gene) for gene in self.genes]
        added = {f"{end}_name": Factor(names, self.columns[end].codes) for end in EDGE_COLUMNS[:2]}
        return replace(self, columns={**self.columns, **added})

    def renamed(self) -> Self:
        """Genes by their names. Where two would get one name, both keep their identifiers."""
        labels = [self.names.get(gene, gene) for gene in self.genes]
        while shared := set(repeated_names(labels)):
            pairs = zip(self.genes, labels, strict=True)
            labels = [gene if label in shared else label for gene, label in pairs]
        ends = {end: Factor(labels, self.columns[end].codes) for end in EDGE_COLUMNS[:2]}
        return replace(self, genes=tuple(labels), columns={**self.columns, **ends}, names={})
