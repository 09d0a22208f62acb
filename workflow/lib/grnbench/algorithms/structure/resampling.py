"""What to believe of a learned arc, from learning again on halves and on shuffled tables.

Halves are drawn without replacement. A bootstrap's repeated rows look like dependence to a score,
and so add arcs that the table does not support.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from grnbench.algorithms.registry import Method
from grnbench.algorithms.structure.dag import KNOWLEDGE, are_required
from grnbench.algorithms.structure.directions import are_reversible
from grnbench.data.network import Network
from grnbench.data.table import DiscreteTable
from grnbench.evaluation.false_discoveries import count_reaching, q_values
from grnbench.evaluation.permutations import halves, permutation_within
from grnbench.numerics.arrays import Floats, Indices, Pairs
from grnbench.numerics.parallel import parallel_map
from grnbench.numerics.seeds import derive_seed


def arc_confidence(
    network: Network,
    learner: Method[Network],
    table: DiscreteTable,
    strata: Indices,
    resamples: int,
    seed: int,
    threads: int = 1,
) -> dict[str, Floats]:
    """`stability`, `direction_stability` and `fdr` for each arc of `learner(table)`.

    It runs on `resamples` halves, and on half as many tables that are shuffled within `strata`.
    """
    arcs, count = Pairs(network.sources, network.targets), network.edge_count
    if not count:
        return dict.fromkeys(("stability", "direction_stability", "fdr"), np.zeros(0))
    # The rows are sorted, so that their order in a file decides no draw.
    intervened = [] if table.intervened is None else list(table.intervened)
    order = np.lexsort([*table.codes, *intervened, strata])
    table, strata = table.take_samples(order), strata[order]

    def one_round(number: int) -> tuple[Floats, Floats]:
        rng = np.random.default_rng(derive_seed(seed, "halves", number))
        parts = (table.take_samples(half.astype(np.int64)) for half in halves(strata, rng))
        votes = [_votes(arcs, learner, part, rng) for part in parts]
        rng = np.random.default_rng(derive_seed(seed, "shuffle", number))
        by_chance = _learned(learner, _shuffled(table, strata, rng), rng)
        return np.mean(votes, axis=0), by_chance.scores[~are_required(table, by_chance)]

    threads = threads if KNOWLEDGE in learner.traits else 1  # others' code may not be safe on two
    rounds = parallel_map(one_round, range(-(-resamples // 2)), threads, "Resampling")
    votes, chance_scores = zip(*rounds, strict=True)
    forward, backward = np.mean(votes, axis=0)
    stability, is_free = forward + backward, ~are_required(table, network)
    direction = np.divide(forward, stability, out=np.full(count, 0.5), where=stability > 0)
    fdr = np.zeros(count)
    fdr[is_free] = _rates(network.scores[is_free], chance_scores).round(6).clip(min=1e-6)
    return {
        "stability": np.where(is_free, stability.round(4), 1.0),
        "direction_stability": np.where(is_free, direction.round(4), 1.0),
        "fdr": fdr,
    }


def _rates(scores: Floats, chance_scores: Sequence[Floats]) -> Floats:
    """False discovery rates, given the scores in each shuffled table.

    The mean count has one more than was seen, as in a permutation test. Its standard deviation is
    added, since a short list may well hold more false arcs than the mean.
    """
    reaching = np.array([count_reaching(run, np.unique(scores)) for run in chance_scores])
    mean = (reaching.sum(axis=0) + 1) / (len(reaching) + 1)
    return q_values(scores, mean + reaching.std(axis=0))


def _learned(learner: Method[Network], table: DiscreteTable, rng: np.random.Generator) -> Network:
    """Others' learners know no regulators, and here it is no fault if they find no arc from one."""
    regulators = table.regulators
    if KNOWLEDGE not in learner.traits:
        table = replace(table, regulators=np.arange(len(table.variables), dtype=np.int32))
    network = learner(table, seed=int(rng.integers(2**31)))
    return network.keep(np.isin(network.sources, regulators))


def _votes(
    arcs: Pairs, learner: Method[Network], table: DiscreteTable, rng: np.random.Generator
) -> Floats:
    """A row for the arcs and one for their reverses. A reversible arc counts half for each.

    Ties go by name, so with the same names a search would make the same mistakes each time.
    """
    count = len(table.variables)
    places = rng.permutation(count) if KNOWLEDGE in learner.traits else np.arange(count)
    renamed = replace(table.take_variables(np.argsort(places)), variables=table.variables)
    learned = _learned(learner, renamed, rng)
    weighted = replace(learned, scores=np.where(are_reversible(renamed, learned), 0.5, 1))
    ends = places[arcs.sources].astype(np.int32), places[arcs.targets].astype(np.int32)
    found = np.array([weighted.scores_of(Pairs(*ends)), weighted.scores_of(Pairs(*ends[::-1]))])
    return np.where((found == 0.5).any(axis=0), 0.5, found)


def _shuffled(table: DiscreteTable, strata: Indices, rng: np.random.Generator) -> DiscreteTable:
    """Each variable in an order of its own. `strata` ascend, and set states stay in set samples."""
    parts = np.split(table.codes, np.flatnonzero(np.diff(strata)) + 1, axis=1)
    codes = np.hstack([rng.permuted(part, axis=1) for part in parts])
    for variable, was_set in enumerate([] if table.intervened is None else table.intervened):
        if was_set.any():
            codes[variable] = table.codes[variable, permutation_within(2 * strata + was_set, rng)]
    return replace(table, codes=codes)
