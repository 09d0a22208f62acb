"""New edges from expression and known edges."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import numpy as np

from grnbench.algorithms.prediction.saved import save_predictor
from grnbench.algorithms.preprocessing.prepare import prepare
from grnbench.algorithms.registry import PREDICTORS
from grnbench.api.defaults import DEFAULT_METHODS
from grnbench.api.model import Model
from grnbench.api.outputs import check_output, method_file
from grnbench.api.precision import SPLITS, calibrate, labels_of, running_precision, splits_for
from grnbench.api.returned import Edges, public
from grnbench.api.runner import MethodName, Options, Runner, check_count
from grnbench.api.shortlist import best, reasons, signed
from grnbench.data.errors import UserError, counted, examples, remarks
from grnbench.data.expression import Expression
from grnbench.data.genes import positions
from grnbench.data.limits import check_size
from grnbench.data.network import Network
from grnbench.data.reference import EDGE, Candidates, Reference
from grnbench.evaluation.groups import named_groups
from grnbench.io.dataset import read_dataset
from grnbench.io.groups import read_groups
from grnbench.io.names import match_genes
from grnbench.io.networks import read_pairs
from grnbench.io.options import Reading
from grnbench.io.reader import Reader
from grnbench.io.sources import Source, name_of
from grnbench.io.writing import Column
from grnbench.numerics.arrays import Indices, Pairs
from grnbench.numerics.seeds import DEFAULT_SEED


@public
def predict(
    expression: Source,
    known: Source | None = None,
    *,
    regulators: Source | None = None,
    pairs: Source | None = None,
    samples: Source | None = None,
    method: MethodName | None = None,
    options: Options = None,
    candidates: Candidates | None = None,
    save_model: str | Path | None = None,
    model: str | Path | None = None,
    new_only: bool = False,
    targets_of: str | Collection[str] | None = None,
    signs: bool = False,
    precision: bool | None = None,
    groups: Source | None = None,
    explain: bool = False,
    top: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> Edges:
    """Learn from known edges, and score every regulator against every other measured gene.

    Args:
        expression: The expression table.
        known: The reference network to learn from. Its candidates that are not edges serve as
            negative examples.
        regulators: The genes that may be the source of an edge. By default all may, or those
            that `model` was fitted with.
        pairs: Score only the pairs in this table's first two columns.
        samples: A table about the samples, such as DREAM5's chip features.
        method: A predictor's name, or your own function. By default `stacked`.
        options: The method's options.
        candidates: As for `check`.
        save_model: A file in which to save the fitted predictor.
        model: A saved predictor, in place of `known`. `expression` must have the samples that it
            was fitted on, and may have new genes.
        new_only: Leave out the known edges, and add `signs` and `precision`.
        targets_of: List only the edges from these regulators. It changes no score.
        signs: Tell activation from repression.
        precision: State the [share of true edges](predict.md#precision) down to each row, which
            fits the predictor up to ten more times. By default with `new_only`.
        groups: A table of genes and their groups, such as operons, which are held out together
            for `precision`. By default clusters of co-expression.
        explain: Give each edge [its reasons](predict.md#reasons).
        top: How many of the best edges to return. By default all.
        seed: The source of every random choice.
        threads: By default all available cores. It changes no number.
        **reading: How the files are read, as for `check`.

    Returns:
        (pandas.DataFrame): The columns `regulator`, `target` and `score`, best first; then
            `sign`, `precision` and the reasons, if asked for.
    """
    check_count("top", top)
    if (known is None) == (model is None):
        raise UserError("Give either `--known` edges to learn from, or a saved `--model`.")
    if model and (method or options or save_model or candidates or groups is not None):
        raise UserError(
            "A saved `--model` is fitted already. Leave out `--method`, `--option`, "
            "`--candidates`, `--groups` and `--save-model`."
        )
    wants_precision = new_only if precision is None else precision
    if groups is not None and not wants_precision:
        raise UserError("`--groups` needs `--precision` or `--new-only`.")
    method = method or DEFAULT_METHODS["predictor"]
    runner = Runner(PREDICTORS, method, options, seed, threads, reading)
    if save_model:
        save_model = Path(save_model).expanduser()
        inputs = [expression, known, pairs, regulators, samples, groups, method_file(method)]
        check_output(save_model, inputs)
    fitted = Model.load(Path(model).expanduser()) if model else None
    if explain and not (hasattr(fitted.predictor, "explain") if fitted else method == "stacked"):
        raise UserError("`--explain` needs the predictor `stacked`, fitted by this version.")
    if fitted and precision and not fitted.calibrations:
        raise UserError(
            "This model was saved without `--precision`. Fit and save it again with it."
        )
    if fitted and regulators is None:
        regulators = fitted.regulators

    with runner.reader as reader:
        files = {"reference": known, "regulators": regulators, "samples": samples}
        dataset = read_dataset(expression, reader, **files, candidates=candidates)
        measured, genes = dataset.expression, dataset.expression.genes
        wanted = _wanted(measured, name_of(expression, "expression"), pairs, targets_of, reader)
        grouping = (
            None if groups is None else named_groups(genes, read_groups(groups, genes, reader))
        )
    if fitted:
        fitted.check_samples(measured, name_of(expression, "expression"))
        prepared = prepare(measured, fitted.preparation(reading.get("normalise"), measured), reader)
    else:
        assert dataset.reference is not None
        training, prepared = dataset.reference, runner.prepared(measured)
        _check_classes(training, name_of(known, "reference"))
        fitted = Model.of(runner(prepared, training), measured, reading.get("normalise"), training)
        if wants_precision:
            splits = SPLITS if save_model else splits_for(training, wanted.targets)
            fitted = replace(
                fitted, calibrations=calibrate(runner, prepared, training, splits, grouping)
            )
    if save_model:
        save_predictor(fitted, save_model)
    if new_only:
        wanted = wanted.keep(labels_of(wanted, fitted.known_among(prepared)) != EDGE)
    scores = fitted.predict(prepared, Pairs(wanted.sources, wanted.targets), threads=runner.threads)
    listed = best(replace(wanted, scores=scores), top)

    columns: dict[str, Column] = {}
    if signs or new_only:
        listed = signed(listed, fitted, prepared, runner.threads)
    if wants_precision and fitted.calibrations is not None:
        columns["precision"] = running_precision(
            listed, fitted.known_among(prepared), fitted.calibrations
        )
    elif wants_precision and model:
        remarks.warning("No precision is stated, since the model was saved without `--precision`.")
    if explain:
        columns |= reasons(fitted.predictor, prepared, listed, runner.threads)
    return Edges(listed, top, runner.threads, columns=columns)


def _wanted(
    expression: Expression,
    what: str,
    pairs: Source | None,
    targets_of: str | Collection[str] | None,
    reader: Reader,
) -> Network:
    sources, genes = _sources(targets_of, expression), expression.genes
    if pairs is not None:
        listed = _listed(pairs, expression, reader)
        return listed if targets_of is None else listed.keep(np.isin(listed.sources, sources))
    check_size(what, pairs=len(sources) * len(genes))
    return Network.from_matrix(genes, np.zeros((len(sources), len(genes)), np.int8), sources)


def _sources(names: str | Collection[str] | None, expression: Expression) -> Indices:
    if names is None:
        return expression.regulators
    names = [names] if isinstance(names, str) else [str(name) for name in names]
    regulators = tuple(expression.genes[gene] for gene in expression.regulators)
    if (strangers := [name for name in names if name not in regulators]) or not names:
        raise UserError(
            f"`--targets-of` takes regulators, such as {examples(regulators)}, and not "
            f"{examples(strangers) or 'an empty list'}. Give it once for each."
        )
    return np.unique(positions(names, expression.genes))


def _listed(pairs: Source, expression: Expression, reader: Reader) -> Network:
    what = name_of(pairs, "edges")
    listed = match_genes(
        read_pairs(pairs, reader, expression.genes), expression.genes, what, reader
    )
    distinct = listed.thresholded()
    if not distinct.edge_count:
        raise UserError(f"{what} has no pair of two different genes.")
    if loops := listed.edge_count - distinct.edge_count:
        remarks.warning(f"{what}: left out {counted(loops, 'pair')} from a gene to itself.")
    return distinct


def _check_classes(training: Reference, what: str) -> None:
    if not 0 < training.edge_count < training.candidate_count:
        raise UserError(
            f"{what}: {training.edge_count:,} of its {training.candidate_count:,} candidates are "
            "edges, and learning needs both edges and non-edges. Add known edges, or widen the "
            "candidates with `--candidates all`."
        )
