"""A network from expression alone."""

from collections.abc import Callable
from typing import Any, Unpack

from grnbench.algorithms.inference.signs import with_signs
from grnbench.algorithms.registry import INFERENCE
from grnbench.api.confidence import Confidence, check_fdr, strata_of
from grnbench.api.defaults import DEFAULT_METHODS, DEFAULT_ROUNDS
from grnbench.api.remarks import edited_remarks
from grnbench.api.returned import EdgeList, public
from grnbench.api.runner import MethodName, Options, Runner, check_count
from grnbench.data.errors import UserError, counted, remarks
from grnbench.data.expression import Expression
from grnbench.data.limits import check_size
from grnbench.evaluation.stability import check_halves
from grnbench.io.dataset import read_dataset
from grnbench.io.edge_table import EdgeTable
from grnbench.io.options import Reading
from grnbench.io.sample_groups import sample_groups
from grnbench.io.sources import Source, name_of
from grnbench.numerics.arrays import Indices
from grnbench.numerics.progress import track
from grnbench.numerics.seeds import DEFAULT_SEED


@public
def infer(
    expression: Source,
    *,
    regulators: Source | None = None,
    samples: Source | None = None,
    method: MethodName = DEFAULT_METHODS["inference"],
    options: Options = None,
    group_by: str | None = None,
    min_group_size: int | None = None,
    confidence: bool = False,
    fdr: float | None = None,
    rounds: int | None = None,
    signs: bool = False,
    top: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> EdgeList:
    """Score every regulator against every other gene, without known edges.

    Args:
        expression: The expression table.
        regulators: The genes that may be the source of an edge. By default all may.
        samples: A table about the samples, such as DREAM5's chip features.
        method: An inference method's name, or your own function.
        options: The method's options.
        group_by: A column of the sample table or of AnnData's `obs`, such as the cell type. Each
            of its values gets a network.
        min_group_size: Leave out the groups of fewer samples. By default, one of fewer than 10
            is an error.
        confidence: Give each edge its [stability and false discovery rate](confidence.md).
        fdr: The same, and return only the edges up to this rate.
        rounds: How long confidence is measured: a round runs the method 8 times. By default 5.
        signs: If the method tells no signs, take those of the correlations.
        top: How many of the best edges to return, in each group. By default all.
        seed: The source of every random choice.
        threads: By default all available cores. It changes no number.
        **reading: How the files are read, as for `check`.

    Returns:
        (pandas.DataFrame): The columns `regulator`, `target` and `score`, best first; `sign` if
            it is known; `stability` and `fdr` with confidence; and `group`. With confidence,
            `attrs["agreement"]` tells how far two halves of the samples agree, by group if
            there are groups.
    """
    check_count("top", top)
    check_count("rounds", rounds)
    check_count("min_group_size", min_group_size)
    check_fdr(fdr)
    confidence = confidence or fdr is not None
    if rounds and not confidence:
        raise UserError("`--rounds` needs `--confidence` or `--fdr`.")
    if min_group_size and group_by is None:
        raise UserError("`--min-group-size` needs `--group-by`.")
    runner = Runner(INFERENCE, method, options, seed, threads, reading)
    what = name_of(expression, "expression")
    with runner.reader as reader:
        measured = read_dataset(
            expression, reader, regulators=regulators, samples=samples
        ).expression
    pairs = len(measured.regulators) * len(measured.genes)
    check_size(what, pairs=pairs)

    def prepared_with_strata(part: Expression) -> tuple[Expression, Any]:
        prepared = runner.prepared(part)
        return prepared, strata_of(part, prepared) if confidence else None

    def network_of(prepared: Expression, strata: Any) -> EdgeList:
        network = runner(prepared)
        network = with_signs(network, prepared, runner.threads) if signs else network
        if not confidence:
            return EdgeList(EdgeTable.of(network, top, runner.threads), runner.threads)
        columns, summary = Confidence.of(
            network, runner, prepared, strata, rounds or DEFAULT_ROUNDS, seed
        )
        table = EdgeTable.of(network, top, runner.threads, columns)
        if fdr is not None and not len(table := table.keep(table["fdr"] <= fdr)):
            remarks.warning(
                f"No edge has a false discovery rate of {fdr:g} or less: the lowest is "
                f"{columns['fdr'].min(initial=1):.2g}."
            )
        return EdgeList(table, runner.threads, summary)

    if group_by is None:
        if confidence:
            check_halves(measured.sample_count, what)
        ready = prepared_with_strata(measured)
        del measured  # raw counts take as much memory as the prepared ones
        return network_of(*ready)
    groups = sample_groups(measured.samples, str(group_by), min_group_size, reader)
    for name, rows in groups.items() if confidence else ():
        check_halves(len(rows), f"The group {name!r}")
    if fdr is None:
        check_size(
            f"The list of {counted(len(groups), 'group')}, without `--top` or `--fdr` to cut it,",
            pairs=len(groups) * min(top or pairs, pairs),
        )
    joined = _by_group(lambda part: network_of(*prepared_with_strata(part)), measured, groups)
    return joined._replace(threads=runner.threads)


def _by_group(
    network_of: Callable[[Expression], EdgeList], measured: Expression, groups: dict[str, Indices]
) -> EdgeList:
    """Each group gets what it would get as a data set of its own."""
    tables, summary = {}, dict[str, dict[str, float]]()
    for name, rows in track(groups.items(), "Groups", len(groups)):
        label = f"{name} ({counted(len(rows), 'sample')}): "
        try:
            with edited_remarks(label.__add__):
                result = network_of(measured.subset(rows))
        except UserError as error:
            raise UserError(f"{label}{error}") from error
        tables[name] = result.table.compacted()
        for measure, value in (result.summary or {}).items():
            summary.setdefault(measure, {})[name] = value
        del result  # its whole network, before the next is made
    return EdgeList(EdgeTable.of_groups(tables), summary=summary)
