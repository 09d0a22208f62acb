"""Scored networks and references, from a list, a matrix, a graph or regulons."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from grnbench.data.errors import UserError, counted, examples
from grnbench.data.limits import check_size
from grnbench.data.network import Network
from grnbench.io.adjacency import is_matrix, matrix_listing, oriented
from grnbench.io.bif import is_bif, read_bif
from grnbench.io.cells import Factor
from grnbench.io.edge_table import EdgeTable
from grnbench.io.files import ending
from grnbench.io.graphs import gmt_listing, graph_listing, graphml_listing, sif_listing
from grnbench.io.listing import Listing
from grnbench.io.pairs import are_weights, table_listing
from grnbench.io.reader import NAMES_LISTED, Reader
from grnbench.io.sources import Source, as_path, is_a, name_of, open_table

LOWEST_SHARE = 1e-6
"""Ranked by value, the lowest score becomes this share of the range, and so stays an edge."""


def read_listing(
    source: Source,
    kind: str,
    reader: Reader,
    regulators: Collection[str] = (),
    *,
    scored: bool = True,
) -> Listing:
    """The pairs of `edges` or of a `reference`, before they are set beside the other inputs."""
    path, name = as_path(source), name_of(source, kind)
    if path and is_bif(path):
        source = read_bif(path).truth
    elif isinstance(source, list | tuple | set) and not source:
        source = Network.from_names([])
    if isinstance(source, Network):
        ends = (Factor(list(source.genes), codes) for codes in (source.sources, source.targets))
        return Listing(name, next(ends), next(ends), source.scores, source.signs)
    if is_a(source, "networkx", "Graph"):
        return graph_listing(source, name, kind, reader, scored)
    if path and ending(path) == ".graphml":
        return graphml_listing(path, kind, reader, scored)
    if path and ending(path) in (".sif", ".gmt"):
        return sif_listing(path) if ending(path) == ".sif" else gmt_listing(path, reader)
    table = open_table(source, kind, reader)
    check_size(name, pairs=table.fewest_rows())
    if is_matrix(table):
        return matrix_listing(table, regulators)
    return table_listing(table, regulators, scored=scored)


def read_edges(
    source: Source,
    reader: Reader | None = None,
    *,
    genes: Collection[str] = (),
    regulators: Collection[str] = (),
) -> Network:
    """A network with no score below 0. Known `genes` and `regulators` settle what is in doubt."""
    reader = reader or Reader()
    network = read_scores(source, reader, genes=genes, regulators=regulators)
    return without_negatives(network, name_of(source, "edges"), reader)


def read_scores(
    source: Source, reader: Reader, *, genes: Collection[str] = (), regulators: Collection[str] = ()
) -> Network:
    """A network with its scores as they stand, negative ones too."""
    listing = read_listing(source, "edges", reader, regulators)
    return oriented(listing, (), reader).named_like(genes, reader).to_network(reader)


def read_edge_table(source: Source, reader: Reader, group: str | None = None) -> EdgeTable:
    """The edges with their confidence: those of one group, or all that there are."""
    listing = oriented(read_listing(source, "edges", reader), (), reader)

    def table_of(part: Listing) -> EdgeTable:
        network = without_negatives(part.to_network(reader), part.name, reader)
        further = {
            heading: replace(part, values=column, signs=None).to_network(reader).scores
            for heading, column in part.confidence.items()
        }
        return EdgeTable.of(network, None, reader.threads, further)

    names, codes = listing.groups or ([], None)
    if group is not None and group not in names:
        has = f"It has {examples(names, NAMES_LISTED)}" if names else "It has no groups"
        raise UserError(f"{listing.name} has no edge in the group {group!r}. {has}.")
    if group is not None:
        return table_of(listing.take(codes == names.index(group)))
    parts = {name: table_of(listing.take(codes == code)) for code, name in enumerate(names)}
    return EdgeTable.of_groups(parts) if parts else table_of(listing)


def read_pairs(source: Source, reader: Reader, genes: Collection[str] = ()) -> Network:
    """The distinct pairs of a list, each with a score of 1."""
    listing = oriented(read_listing(source, "edges", reader, scored=False), (), reader)
    listing = replace(listing, values=np.ones(len(listing.values)), signs=None)
    return listing.named_like(genes, reader).to_network(reader)


def read_reference(
    source: Source, reader: Reader | None = None, genes: Collection[str] = ()
) -> Network:
    reader = reader or Reader()
    listing = oriented(read_listing(source, "reference", reader), (), reader)
    return labelled(listing.named_like(genes, reader), reader)


def labelled(listing: Listing, reader: Reader) -> Network:
    """A reference's pairs, scoring 1 or 0, with their signs if any are given. −1 is repression."""
    values, signs = listing.values, listing.signs
    if not len(values):
        raise UserError(f"{listing.name} lists no pairs.")
    if are_weights(values):
        sources = len(np.unique(listing.regulators.codes))
        others = len({*listing.regulators.names, *listing.targets.names}) - 1
        if sources > 1 and others > 2 and np.count_nonzero(values) >= sources * others:
            raise UserError(
                f"{listing.name} has a score for every pair, as an inferred network does. A "
                "reference lists the true edges, or labels the other pairs 0. If all are true, "
                "choose `--columns reference.ignore=HEADING`."
            )
        reader.warn("weights", f"{listing.name}: each pair with a weight is read as a true edge")
        values = np.nan_to_num(values, nan=1)
    if signs is None and (values < 0).any():
        signs = (values > 0).astype(np.int8) - (values < 0)
        reader.warn("signs", f"{listing.name}: negative values are repression; a non-edge is 0")
    return replace(listing, values=np.abs(np.sign(values)), signs=signs).to_network(reader)


def without_negatives(network: Network, what: str, reader: Reader) -> Network:
    """Take magnitudes and keep the signs apart, or shift all values up. The edges stay in order."""
    scores, negative = network.scores, reader.options.get("negative")
    lowest = scores.min(initial=0.0)
    if lowest == 0:
        return network
    if negative == "magnitude":
        signs = np.sign(scores).astype(np.int8) if network.signs is None else network.signs
        return replace(network, scores=np.abs(scores), signs=signs)
    if negative == "value":
        spread = scores.max(initial=0.0) - lowest
        return replace(network, scores=scores - lowest + LOWEST_SHARE * spread)
    edge = int(scores.argmin())
    pair = f"{network.genes[network.sources[edge]]} → {network.genes[network.targets[edge]]}"
    raise UserError(
        f"{what} has {counted(int(np.sum(scores < 0)), 'negative score')}, such as {lowest:g} for "
        f"{pair}. Choose `--negative magnitude` (`negative: magnitude`) if these are strong "
        "repression, or `--negative value` if they are the weakest edges."
    )
