"""Gene pairs as their source lists them, and the network that they make."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from grnbench.data.errors import UserError, counted, examples
from grnbench.data.genes import Genes, in_name_order, positions
from grnbench.data.limits import check_size
from grnbench.data.network import Network
from grnbench.io.cells import Factor
from grnbench.io.names import damaged_names, lookalikes, matches
from grnbench.io.reader import Reader
from grnbench.numerics.arrays import Floats, Labels, Mask, Offsets
from grnbench.numerics.parallel import blocks, parallel_map

_ROW_BITS = 29  # within the limits on genes and pairs, a pair and its row fit in 63 bits
_ROW_MASK = (1 << _ROW_BITS) - 1
_BLOCK = 1 << 16


@dataclass(frozen=True)
class Listing:
    """Pairs in any order, and perhaps more than once."""

    name: str
    regulators: Factor
    targets: Factor
    values: Floats
    signs: Labels | None = None
    aliases: Mapping[str, tuple[Factor, Factor]] = field(default_factory=dict)
    """The regulators and targets in other kinds of identifier, by where they stand."""
    both_ways: Mask | None = None
    """The rows that are undirected."""
    may_be_transposed: bool = False
    """It comes from a matrix whose regulators could be the columns."""
    groups: Factor | None = None
    """Which network each row belongs to, in a list that `--group-by` wrote."""
    confidence: Mapping[str, Floats] = field(default_factory=dict)
    """The columns that `--confidence` wrote."""

    @property
    def names(self) -> set[str]:
        """The genes in every kind of identifier."""
        pairs = [self.ends, *self.aliases.values()]
        return {name for ends in pairs for end in ends for name in end.names}

    @property
    def sources(self) -> list[str]:
        """The genes at which its pairs start, if that is certain."""
        return [] if self.may_be_transposed else self.regulators.names

    def pair(self, row: int) -> str:
        return " → ".join(end.names[end.codes[row]] for end in self.ends)

    def with_genes(self, genes: Iterable[str]) -> Self:
        """Add genes that may have no edge."""
        names = list(dict.fromkeys([*self.targets.names, *genes]))
        return replace(self, targets=self.targets._replace(names=names))

    def named_like(self, genes: Collection[str], reader: Reader) -> Self:
        """In the kind of identifier that matches most of the genes."""
        kinds = {"": self.ends, **self.aliases}
        best = max(kinds, key=lambda kind: sum(matches(end.names, genes) for end in kinds[kind]))
        if best:
            reader.note("columns", f"{self.name}: genes go by {best}, which match the other input")
        return replace(self, regulators=kinds[best][0], targets=kinds[best][1], aliases={})

    def to_network(self, reader: Reader) -> Network:
        """Sort the pairs, and merge those that are repeated with one value."""
        if self.groups and len(self.groups.names) > 1:
            raise UserError(
                f"{self.name} has a network for each of the groups {examples(self.groups.names)}. "
                "Take one out with `grnbench export --group NAME`, or pool their rows with "
                "`--columns edges.ignore=group`."
            )
        names = in_name_order([*self.regulators.names, *self.targets.names])
        damaged, listing = damaged_names(names, self.name, reader), self
        check_size(self.name, pairs=len(self.values))
        if alike := [name for group in lookalikes(names) for name in group]:
            reader.warn(
                "names", f"{self.name}: read as different genes, though they look alike", alike
            )
        if damaged:
            sound = [np.isin(end.names, [*damaged], invert=True)[end.codes] for end in self.ends]
            listing = listing.take(sound[0] & sound[1])
        if listing.both_ways is not None:
            listing = listing._with_reverses(listing.both_ways)
        return listing._sorted(tuple(name for name in names if name not in damaged), reader)

    @property
    def ends(self) -> tuple[Factor, Factor]:
        return self.regulators, self.targets

    def take(self, rows: Any) -> Self:
        signs, both = (
            None if each is None else each[rows] for each in (self.signs, self.both_ways)
        )
        regulators, targets = (end.take(rows) for end in self.ends)
        confidence = {heading: column[rows] for heading, column in self.confidence.items()}
        values = self.values[rows]
        return type(self)(
            self.name, regulators, targets, values, signs, both_ways=both, confidence=confidence
        )

    def _with_reverses(self, undirected: Mask) -> Self:
        names, moved = Factor.of([*self.regulators.names, *self.targets.names])
        sources = moved[self.regulators.codes]
        targets = moved[len(self.regulators.names) + self.targets.codes]
        added = np.flatnonzero(undirected & (sources != targets))
        return replace(
            self.take(np.concatenate([np.arange(len(sources)), added])),
            regulators=Factor(names, np.concatenate([sources, targets[added]])),
            targets=Factor(names, np.concatenate([targets, sources[added]])),
        )

    def _sorted(self, genes: Genes, reader: Reader) -> Network:
        self._check_finite()
        keys = self._sorted_keys(genes, reader.threads)
        keys, listed_signs = self._without_repeats(keys, reader)
        bits = len(genes).bit_length()
        offsets = np.searchsorted(keys, np.arange(len(genes) + 1) << (bits + _ROW_BITS))
        targets, scores = np.empty(len(keys), np.int32), keys.view(np.float64)
        signs = None if listed_signs is None else np.empty(len(keys), np.int8)

        def unpack(block: slice) -> None:
            rows = keys[block] & _ROW_MASK
            targets[block] = (keys[block] >> _ROW_BITS) & ((1 << bits) - 1)
            scores[block] = self.values.take(rows)  # over their keys, which saves their memory
            if signs is not None and listed_signs is not None:
                signs[block] = listed_signs.take(rows)

        parallel_map(unpack, blocks(len(keys), _BLOCK), reader.threads)
        return Network(genes, offsets, targets, scores, signs)

    def _sorted_keys(self, genes: Genes, threads: int) -> Offsets:
        """Each pair as one number, ascending, with the row that it came from in the last bits.

        Sorting these is many times faster than an argsort.
        """
        regulators, targets = (
            positions(column.names, genes).astype(np.int64) << _ROW_BITS
            for column in (self.regulators, self.targets)
        )
        regulators <<= len(genes).bit_length()
        keys = np.arange(len(self.values), dtype=np.int64)

        def pack(block: slice) -> None:
            keys[block] |= regulators.take(self.regulators.codes[block])
            keys[block] |= targets.take(self.targets.codes[block])

        parallel_map(pack, blocks(len(keys), _BLOCK), threads)
        keys.sort()
        return keys

    def _without_repeats(self, keys: Offsets, reader: Reader) -> tuple[Offsets, Labels | None]:
        """The first key of each pair; and any signs by row, with a pair's merged in its first."""
        signs = None if self.signs is None or not self.signs.any() else self.signs
        earlier, later = keys[:-1], keys[1:]
        repeated = np.zeros(len(later), dtype=bool)
        for block in blocks(len(later), _BLOCK):
            repeated[block] = (earlier[block] ^ later[block]) <= _ROW_MASK
        if not repeated.any():
            return keys, signs
        self._check_repeats(earlier[repeated] & _ROW_MASK, later[repeated] & _ROW_MASK, reader)
        firsts = np.flatnonzero(np.concatenate([[True], ~repeated]))
        if signs is not None:  # opposite signs cancel
            ordered, signs = signs[keys & _ROW_MASK], signs.copy()
            highest, lowest = (way.reduceat(ordered, firsts) for way in (np.maximum, np.minimum))
            signs[keys[firsts] & _ROW_MASK] = np.sign(highest + lowest)
        return keys[firsts], signs

    def _check_finite(self) -> None:
        if not np.isfinite(self.values).all():
            rows = np.flatnonzero(~np.isfinite(self.values))
            raise UserError(
                f"{self.name}: {counted(len(rows), 'missing or infinite value')}, the first for "
                f"{self.pair(rows[0])}. Give each pair a number, or delete its row."
            )

    def _check_repeats(self, earlier: Offsets, later: Offsets, reader: Reader) -> None:
        differing = np.flatnonzero(self.values[earlier] != self.values[later])
        if len(differing):
            one, other = earlier[differing[0]], later[differing[0]]
            raise UserError(
                f"{self.name}: {self.pair(one)} is listed with both {self.values[one]} and "
                f"{self.values[other]} ({counted(len(differing), 'such conflict')} in all). "
                "Keep one row for each pair."
            )
        text = f"{self.name}: merged {counted(len(later), 'repeated row')}, such as"
        reader.warn("duplicates", f"{text} {self.pair(later[0])}")
