"""The check of a data set before any job starts, which also tells the plan its size."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from grnbench.algorithms.plugins.spec import digest_of
from grnbench.data.schema import Download, files_in
from grnbench.evaluation.folds import Split, check_folds
from grnbench.io.files import files_of
from grnbench.numerics.sources import source_digest
from grnbench.running.config import Dataset, Size
from grnbench.running.digests import current_digest, name_of
from grnbench.running.job import plain
from grnbench.running.jobs.dataset import read_files, reader_for, recorded_remarks
from grnbench.running.jobs.folds import target_groups
from grnbench.running.store import Store
from grnbench.running.structure_config import KnownNetwork
from grnbench.simulation.bayesian import example_file

UNKNOWN_SIZE = Size(genes=1_000, samples=1_000)
UNKNOWN_SHAPE = (100, 100)


def inspect_dataset(
    dataset: Dataset,
    networks: list[Path | Download],
    folds: int,
    splits: Sequence[Split],
    store: Store,
) -> tuple[Size, Sequence[str]]:
    """The size of a data set, and the remarks from reading it as its jobs will."""
    if simulation := dataset.simulate:
        genes, samples, regulators = simulation.genes, simulation.samples, simulation.regulators
        return Size(genes=genes, samples=samples, regulators=regulators), ()
    grouping = dataset.grouping if "groups" in splits else None
    if is_downloaded([dataset.data_settings, grouping]):
        return dataset.size or UNKNOWN_SIZE, ()
    local = [file for file in networks if isinstance(file, Path)]

    def read() -> tuple[dict[str, Any], list[str]]:
        from grnbench.io.names import match_genes
        from grnbench.io.networks import read_edges

        # The reader refuses a column that no file has, which needs all the files.
        reader = reader_for(dataset.data_settings)
        with recorded_remarks() as remarks, reader if local == networks else nullcontext():
            expression, reference, _ = read_files(dataset.data_settings, reader)
            genes = expression.genes
            regulators = [genes[gene] for gene in expression.regulators]
            for path in local:
                network = read_edges(path, reader, genes=genes, regulators=regulators)
                match_genes(network, genes, str(path), reader)
            groups = target_groups(expression, reference, grouping) if grouping else None
        for split in splits:
            check_folds(reference, folds, split, groups)
        size = {
            "genes": len(expression.genes),
            "samples": expression.sample_count,
            "regulators": len(expression.regulators),
            "candidates": reference.candidate_count or None,
        }
        return size, remarks

    size, remarks = _once(read, [dataset.data_settings, grouping, local, folds, splits], store)
    return dataset.size or Size(**size), remarks


def inspect_known_network(network: KnownNetwork, store: Store) -> tuple[int, int]:
    """Its variables and its usual number of samples."""
    if network.example:
        example_file(network.example)
    if network.example or is_downloaded(network):
        return UNKNOWN_SHAPE

    def read() -> tuple[int, int]:
        from grnbench.running.jobs.structure.sources import open_source

        source = open_source(dict(network))
        return len(source.variables), source.usual_size

    variables, samples = _once(read, network, store)
    return variables, samples


def is_downloaded(settings: Any) -> bool:
    return any(isinstance(file, Download) for file in files_in(settings))


def _once(read: Callable[[], Any], settings: Any, store: Store) -> Any:
    """Unchanged files are not read again."""
    files: dict[str, Any] = {}
    told = plain(settings, store.folder, files)
    contents = [current_digest(name_of(part)) for file in files.values() for part in files_of(file)]
    return store.get(digest_of(told, contents, source_digest(Path(__file__))), read)
