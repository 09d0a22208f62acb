"""Rows and columns of numbers that stand among the levels in a table, and are no measurements."""

import re
from collections.abc import Collection

import numpy as np

from grnbench.data.errors import UserError, examples
from grnbench.io.headings import SAMPLE_IDENTIFIER, role_of
from grnbench.io.outliers import GLANCE, set_apart
from grnbench.io.reader import Reader
from grnbench.numerics.arrays import Floats, Mask

OF_GENES = ("locus", "statistic", "summary")
OF_SAMPLES = ("counter", "covariate", "summary", "experiment", "treatment", "replicate")


def measured_samples(name: str, samples: list[str], values: Floats, reader: Reader) -> Mask:
    """Which of the names along the samples are samples. `values` has a row for each."""
    # An identifier is a sample's at a glance, which saves time on many thousands of cells.
    headings = ["" if SAMPLE_IDENTIFIER.fullmatch(sample) else sample for sample in samples]
    units = [_unit(heading) if heading else "" for heading in headings]
    dropped = _statistics(name, headings, reader) | np.isin(units, ["length"])
    dropped |= _other_units(name, np.where(dropped, "", units), reader)
    return _kept(name, samples, values, dropped, "sample", (), reader)


def measured_genes(
    name: str, genes: list[str], values: Floats, known: Collection[str], reader: Reader
) -> Mask:
    """Which of the names along the genes are genes. `values` has a row for each."""
    wanted = (*OF_SAMPLES, "time", "pseudotime")
    roles = [None if gene in known else role_of(gene, wanted) for gene in genes]
    given = reader.given_roles("expression", genes)
    for at, role in enumerate(roles):
        if role in ("time", "pseudotime") and at not in given:
            raise time_series_error(name, genes[at])
    return _kept(name, genes, values, np.array(roles, dtype=bool), "gene", known, reader)


def time_series_error(name: str, heading: str) -> UserError:
    return UserError(
        f"{name}: {heading!r} makes it a time series, and the methods take samples as independent "
        f"steady states. To use the time points as such, choose `--columns ignore={heading}`, and "
        "give the times in a sample table."
    )


def _ambiguous(name: str, heading: str, problem: str) -> UserError:
    return UserError(
        f"{name}: {problem}. Choose `--columns ignore={heading}` if that is annotation, or "
        f"`--columns keep={heading}`."
    )


def _statistics(name: str, headings: list[str], reader: Reader) -> Mask:
    wanted = (*OF_GENES, "short statistic", "test statistic")
    roles = [role_of(heading, wanted) if heading else None for heading in headings]
    found = np.array([role in OF_GENES for role in roles], dtype=bool)
    compounds = np.array([bool(h) and _is_statistic_of_samples(h) for h in headings], dtype=bool)
    if np.count_nonzero(~compounds) > max(2, found.sum()):  # or the samples are all such means
        found |= compounds
    given = reader.given_roles("expression", headings)
    # DESeq2's stat and limma's B follow other statistics. Elsewhere they may name a sample.
    for at, role in enumerate(roles):
        if role and at and found[at - 1] and "statistic" in str(roles[at - 1]):
            found[at] = True
        elif role == "short statistic" and at not in given:
            raise _ambiguous(name, headings[at], f"{headings[at]!r} may be a statistic or a sample")
    return found


def _other_units(name: str, units: np.ndarray, reader: Reader) -> Mask:
    """A table may hold each sample in several units, of which `layer` picks one."""
    kinds, counts = np.unique(units[units != ""], return_counts=True)
    if len(kinds) < 2:
        return np.zeros(len(units), dtype=bool)
    if counts.max() == 1:
        raise UserError(
            f"{name} holds one sample, in the units {examples(kinds)}. Join one such column from "
            "each sample's file into a table, as `salmon quantmerge` or tximport does."
        )
    if (layer := reader.options.get("layer") or "").lower() not in kinds:
        raise UserError(
            f"{name} has its samples in the units {examples(kinds)}. Choose one with `--layer`."
        )
    reader.unused.discard(f"--layer {layer}")
    return units != layer.lower()


def _is_statistic_of_samples(heading: str) -> bool:
    """As `logFC.KO`, `KO_vs_WT_padj` and `mean_WT` are. Total RNA is a sample."""
    parts = [part for part in re.split(r"[\W_]+", heading.lower()) if part not in ("total", "rank")]
    return any(role_of(part, ("statistic", "summary")) for part in parts)


def _unit(sample: str) -> str:
    """The unit in a heading such as `TPM`, `s1_FPKM` or tximport's `counts.s1`."""
    parts = [sample, *re.split(r"[\W_]+", sample.lower())]
    return next((part.lower() for part in parts if part == "length" or role_of(part, ["unit"])), "")


def _kept(
    name: str,
    names: list[str],
    values: Floats,
    dropped: Mask,
    noun: str,
    known: Collection[str],
    reader: Reader,
) -> Mask:
    kept, given = ~dropped, reader.given_roles("expression", names)
    if unread := [names[at] for at in np.flatnonzero(~kept) if at not in given]:
        reader.warn("left out", f"{name}: left out annotation, which is no {noun}", unread)
    for at, role in given.items():
        kept[at] = role != "ignore"
    rows = np.flatnonzero(kept)
    glance = values[:, :: values.shape[1] // GLANCE + 1][slice(None) if kept.all() else rows]
    apart = set_apart([names[at] for at in rows], glance, noun == "sample")
    if odd := [names[at] for at in rows[apart] if at not in given and names[at] not in known]:
        problem = f"the values of {examples(odd)} are unlike those of every other {noun}"
        raise _ambiguous(name, odd[0], f"{problem}, as a length, a position or a total would be")
    return kept
