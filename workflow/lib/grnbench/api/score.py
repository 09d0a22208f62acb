"""An edge list's measures against a reference."""

from typing import Any, NamedTuple, Unpack

import numpy as np

from grnbench.api.returned import public
from grnbench.data.errors import UserError, counted, remarks
from grnbench.data.genes import in_name_order
from grnbench.data.network import Network
from grnbench.data.reference import Candidates, Reference, default_candidates
from grnbench.evaluation.dream import LIST_LENGTH, dream_measures, evaluable_pairs, p_value
from grnbench.evaluation.edge_lists import both_ways, likely_regulators, rank_listed, unordered
from grnbench.evaluation.graphs import STRUCTURE_METRICS, arcs_of
from grnbench.evaluation.networks import NETWORK_METRICS
from grnbench.io.adjacency import oriented
from grnbench.io.bif import is_bif
from grnbench.io.dataset import choose_candidates
from grnbench.io.densities import DensityFiles, NullDensity, read_null_densities
from grnbench.io.names import distinct_cases, match_genes, unmatched_names
from grnbench.io.networks import (
    labelled,
    read_listing,
    without_negatives,
)
from grnbench.io.options import NetworkReading
from grnbench.io.reader import Reader
from grnbench.io.regulators import read_regulators
from grnbench.io.sources import Source, as_path, name_of
from grnbench.numerics.parallel import available_threads

_RULES = {
    "labelled": "the pairs that the reference labels",
    "outgoing": "the pairs from the reference's regulators to its genes",
    "reference": "the pairs of the reference's genes",
    "all": "the pairs of the genes in the reference or the edge list",
}


class Measures(NamedTuple):
    values: dict[str, float]
    basis: str
    """The direction and the candidates."""

    def to_python(self) -> Any:
        import pandas as pd

        return pd.Series(self.values, name=self.basis, dtype=float)


@public
def score(
    edges: Source,
    truth: Source,
    *,
    regulators: Source | None = None,
    candidates: Candidates | None = None,
    undirected: bool = False,
    dream: bool = False,
    dream_null: DensityFiles | None = None,
    **reading: Unpack[NetworkReading],
) -> Measures:
    """Measure how well an edge list ranks a reference's edges. Unlisted candidates tie last.

    Args:
        edges: An edge list, an adjacency matrix or a graph.
        truth: The reference network. A Bayesian network (`.bif`) adds `shd` and `ushd`.
        regulators: The genes at which a candidate may start. By default any may, unless the
            list evidently starts at regulators only.
        candidates: As for `check`; `all` takes the genes of both networks.
        undirected: Judge unordered pairs, each by the better of its two scores.
        dream: Add the areas of the DREAM5 scorer.
        dream_null: The challenge's two files of null densities, or the start of their paths, such
            as `Network1`. Adds the areas with their p-values.
        **reading: How the files are read, as for `check`.

    Returns:
        (pandas.Series): The measures by name, NaN where undefined. The series' name states the
            candidate set.
    """
    if undirected and (dream or dream_null):
        raise UserError("The DREAM5 scorer judges directed edges. Leave out `undirected`.")
    nulls = read_null_densities(dream_null) if dream_null else {}
    with Reader(available_threads(), **reading) as reader:
        named = None if regulators is None else read_regulators(regulators, reader)
        listed, network = _read_both(edges, truth, named.names if named else set(), reader)
    rule, what = candidates or default_candidates(listed), name_of(edges, "edges")
    if rule == "all":
        unmatched_names(network.genes, listed.genes, what, reader, distinct_cases(network))
        listed = listed.on_genes(in_name_order(listed.genes + network.genes))
    matched = match_genes(network, listed.genes, what, reader, computed=True)
    starts = (
        named.among(listed.genes, reader) if named else np.arange(len(listed.genes), dtype=np.int32)
    )
    reference = choose_candidates(listed, starts, rule, name_of(truth, "reference"), reader)
    restriction = ", starting at a regulator" if named else ""
    if not named and (sources := likely_regulators(matched, reference)) is not None:
        reference = Reference.from_listed(listed, sources, rule)
        restriction = ", starting at a gene that has a target in either network"
        remarks.warning(
            f"{what} starts at few genes, as if it had been told the regulators. So that this "
            f"earns it nothing, candidates start at the {len(sources):,} genes that have a target "
            "in either network. To compare lists on the same candidates, name the `--regulators`."
        )
    is_bayesian = (path := as_path(truth)) and is_bif(path)
    distances = STRUCTURE_METRICS.measure(arcs_of(matched), arcs_of(listed)) if is_bayesian else {}
    if undirected:
        matched, reference = both_ways(matched), unordered(reference, listed)

    basis = f"{'undirected' if undirected else 'directed'}, on {_RULES[rule]}{restriction}"
    remarks.info(f"Scored as {basis} (candidates: {rule}).")
    measures = _measures(matched, reference, undirected, what) | distances
    if dream or nulls:
        measures |= _dream_measures(network, reference, nulls)
    return Measures(measures, basis)


def _read_both(
    edges: Source, truth: Source, regulators: set[str], reader: Reader
) -> tuple[Network, Network]:
    """The reference and the network. Each tells the other's orientation and kind of identifier."""
    pairs = read_listing(truth, "reference", reader, regulators)
    scored = read_listing(edges, "edges", reader, regulators)
    pairs = oriented(pairs, scored.sources, reader).named_like(scored.names, reader)
    scored = oriented(scored, pairs.sources, reader).named_like(pairs.names, reader)
    network = without_negatives(scored.to_network(reader), scored.name, reader)
    return labelled(pairs, reader), network


def _measures(
    network: Network, reference: Reference, undirected: bool, what: str
) -> dict[str, float]:
    candidates, edges = reference.candidate_count, reference.edge_count
    ranking = rank_listed(network, reference)
    counts = (network.scores > 0) & (network.sources <= network.targets if undirected else True)
    if outside := int(np.count_nonzero(counts)) - ranking.candidates:
        remarks.info(f"{what}: left out {counted(outside, 'pair')} outside the candidates.")
    if unlisted := candidates - ranking.candidates:
        remarks.info(f"Unlisted or scoring 0, and so tied last: {counted(unlisted, 'candidate')}.")
    if not edges:
        remarks.warning("The measures are undefined: no candidate is a true edge.")
    elif edges == candidates:
        remarks.warning("AUROC is undefined: every candidate is a true edge.")
    further = NETWORK_METRICS.measure(network, reference)
    return {
        **ranking.completed(candidates, edges).measures(),
        "chance": edges / candidates if edges else np.nan,
        "candidates": candidates,
        "true_edges": edges,
        "ranked_candidates": ranking.candidates,
        **{name: value for name, value in further.items() if value is not None},
    }


def _dream_measures(
    network: Network, reference: Reference, nulls: dict[str, NullDensity]
) -> dict[str, float]:
    areas = dream_measures(network, reference)
    if np.isnan(areas["dream_aupr"]):
        remarks.warning("The DREAM5 areas are undefined: they need two true edges and a non-edge.")
    else:
        remarks.info(
            f"The DREAM5 scorer takes the best {LIST_LENGTH:,} rows, ties by name, and judges "
            f"{evaluable_pairs(reference).candidate_count:,} pairs."
        )
    return areas | {f"{name}_p": p_value(areas[name], null) for name, null in nulls.items()}
