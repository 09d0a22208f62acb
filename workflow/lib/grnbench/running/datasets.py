"""The configuration as it applies to one data set: the values of each axis, for the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grnbench.algorithms.plugins.spec import KINDS, SCOPE, MethodSpec
from grnbench.algorithms.registry import Shape, Work
from grnbench.data.axes import ALL, METHOD_LISTS
from grnbench.data.errors import UserError
from grnbench.data.limits import check_size
from grnbench.evaluation.stability import check_halves
from grnbench.io.options import NetworkReading
from grnbench.numerics.seeds import derive_seed
from grnbench.running.config import SUPPLIED_NETWORK, BlockChoice, Config, Size
from grnbench.running.estimates import default_work
from grnbench.running.fan_out import Block
from grnbench.running.inspection import inspect_dataset, inspect_known_network, is_downloaded
from grnbench.running.jobs.dataset import check_sample_size
from grnbench.running.store import Store

THRESHOLD_ALONE = MethodSpec(name="genere")
DEGREE_CONTROL = MethodSpec(name="degree")

# Below these sizes, starting a job costs about as much as the work for one value.
GENES_FOR_THRESHOLD_JOBS = 1_000
CANDIDATES_FOR_FOLD_JOBS = 50_000_000


@dataclass(frozen=True)
class PlannedMethod:
    """A method on one data set."""

    spec: MethodSpec
    kind: str
    dataset: str
    reading: NetworkReading

    @property
    def name(self) -> str:
        return self.spec.name

    @cached_property
    def traits(self) -> frozenset[str]:
        return frozenset() if self.spec.files else self.spec.build(KINDS[self.kind]).traits

    @property
    def takes_threads(self) -> bool:
        return "threads" in self.spec.build(KINDS[self.kind]).parameters

    def work(self, size: Size) -> Work | None:
        shape = Shape(size.genes, size.regulators or size.genes, size.samples)
        return None if self.spec.files else self.spec.build(KINDS[self.kind]).work(shape)

    @property
    def limits(self) -> dict[str, Sequence[Any]]:
        limits = {"split": self.spec.splits, "repeat": range(1, (self.spec.repeats or 0) + 1)}
        return {axis: values for axis, values in limits.items() if values}

    @cached_property
    def settings(self) -> dict[str, Any]:
        """What `Task.method` builds it from. The other data sets are no part of that."""
        files = self.spec.files and {self.dataset: self.spec.files[self.dataset]}
        spec = self.spec.model_copy(update={"files": files, **dict.fromkeys(SCOPE)})
        found_in = self.spec.found_in(KINDS[self.kind])
        return {"spec": spec, "kind": self.kind, "reading": self.reading, "found_in": found_in}


class DatasetPlan:
    """A data set of the grid, checked against its files."""

    def __init__(self, name: str, config: Config, store: Store) -> None:
        self.name, self.config = name, config
        self.settings = settings = config.datasets[name]
        self.noise, self.dropout = settings.noise, settings.dropout
        self.sample_sizes = sorted(settings.sample_sizes) if settings.sample_sizes else [ALL]
        self.repeats = range(1, (settings.repeats or config.repeats) + 1)
        self.thresholds = settings.thresholds or config.thresholds

        self.inference = self._listed("inference")
        if settings.network:  # it takes GENERE's place
            supplied = MethodSpec(name=SUPPLIED_NETWORK, files={name: settings.network})
            others = [spec for spec in config.inference if spec.name != "genere"]
            self.inference = self._planned("inference", [supplied, *others])
        self.rankings = _other_than(self.inference, self._listed("rankings"))
        self.keeps_edges = config.kept_edges > 0
        self.reducers = self._listed("reducers")
        self.embeddings = self._listed("embeddings")
        self.classifiers = self._listed("classifiers")
        self.has_grid = bool(self.reducers and self.embeddings and self.classifiers)

        self.ablation = self._listed("ablation") if self.has_grid else []
        unreduced = [reducer for reducer in self.reducers if reducer.name == THRESHOLD_ALONE.name]
        if unreduced:
            self.ablation = _other_than(self.embeddings, self.ablation)
        self.threshold_alone = unreduced or self._planned("reducer", [THRESHOLD_ALONE])

        self.predictors = self._listed("predictors")
        has_folds = self.has_grid or bool(self.predictors)
        self.splits = (settings.splits or config.splits) if has_folds else []
        self.has_controls = config.controls and has_folds
        if self.has_controls:
            degree = self._planned("predictor", [DEGREE_CONTROL])
            self.predictors += _other_than(self.predictors, degree)

        networks = [
            each.spec.files[name] for each in self.inference + self.rankings if each.spec.files
        ]
        self.may_name_columns_of_networks = bool(settings.columns and networks)
        try:
            self.size, self.remarks = inspect_dataset(
                settings, networks, config.folds, self.splits, store
            )
            if settings.sample_sizes and not is_downloaded(settings.data_settings):
                check_sample_size(max(settings.sample_sizes), self.size.samples)
            if not settings.has_reference:
                check_halves(self.size.samples, "It")
        except UserError as error:
            raise UserError(f"Data set {name!r}: {error}") from error
        check_size(f"Data set {name!r}", genes=self.size.genes, pairs=self.size.pairs)

        self.too_costly: dict[str, float] = {}
        """The estimated seconds of each inference method that its `cost_limit` leaves out."""
        self.inference = self._affordable(self.inference)
        self.rankings = self._affordable(self.rankings)

    def seed(self, repeat: int) -> int:
        """Free of noise, dropout and sample size, so their levels share network and folds."""
        return derive_seed(self.config.seed, self.name, repeat)

    def threshold_kind(self, inference: PlannedMethod) -> str:
        is_weight = "weights" in inference.traits
        return self.settings.threshold_kind or ("weight" if is_weight else "share")

    @property
    def threshold_blocks(self) -> list[Block]:
        is_large = self.size.genes > GENES_FOR_THRESHOLD_JOBS
        return _blocks(self.thresholds, self.config.blocks.thresholds, is_large)

    @property
    def middle_threshold(self) -> float:
        return sorted(self.thresholds)[(len(self.thresholds) - 1) // 2]

    @property
    def middle_threshold_block(self) -> list[Block]:
        return [block for block in self.threshold_blocks if self.middle_threshold in block.values]

    @property
    def fold_blocks(self) -> list[Block]:
        is_large = self.size.scored_pairs > CANDIDATES_FOR_FOLD_JOBS
        return _blocks(range(1, self.config.folds + 1), self.config.blocks.folds, is_large)

    @property
    def order_dependent_reducers(self) -> list[PlannedMethod]:
        tried = self.reducers if self.config.source_orders else []
        return [reducer for reducer in tried if "source-order" in reducer.traits]

    def _affordable(self, methods: list[PlannedMethod]) -> list[PlannedMethod]:
        for method in methods:
            if limit := method.spec.cost_limit:
                seconds = (method.work(self.size) or default_work(self.size)).seconds
                if seconds > limit:
                    self.too_costly[method.name] = seconds
        return [method for method in methods if method.name not in self.too_costly]

    def measures_stability(self, inference: PlannedMethod) -> bool:
        return self.config.stability and inference.spec.files is None

    def _listed(self, key: str) -> list[PlannedMethod]:
        if not self.settings.has_reference and METHOD_LISTS[key] != "inference":
            return []
        return self._planned(METHOD_LISTS[key], getattr(self.config, key))

    def _planned(self, kind: str, specs: Iterable[MethodSpec]) -> list[PlannedMethod]:
        return _applying(specs, kind, self.name, self.settings.network_reading)


class KnownNetworkPlan:
    """A data set of the structure study, checked against its files."""

    def __init__(self, name: str, config: Config, store: Store) -> None:
        study = config.structure
        assert study is not None
        network = study.networks[name]
        is_bayesian, is_whole = (
            network.example or network.bif,
            network.table and not network.samples,
        )
        self.name, self.seed = name, derive_seed(config.seed, "structure", name)
        self.settings = network
        self.sample_sizes = network.samples or (study.samples if is_bayesian else None)
        self.repeats = 1 if is_whole else network.repeats or study.repeats
        self.learners = _applying(study.learners, "learner", name, {})
        self.has_neighbour_study = study.neighbours
        # A Bayesian network's samples are states already.
        self.variants = [each for each in study.variants if not (is_bayesian and each.levels)]
        self.other_levels = sorted({each.levels for each in self.variants if each.levels})
        try:
            variables, rows = inspect_known_network(network, store)
            values = variables * sum(self.sample_sizes or [rows]) * self.repeats
            check_size("The study", pairs=variables**2, values=values)
        except UserError as error:
            raise UserError(f"structure.networks.{name}: {error}") from error
        self.size = variables, values


def _applying(
    specs: Iterable[MethodSpec], kind: str, dataset: str, reading: NetworkReading
) -> list[PlannedMethod]:
    variants = [each for spec in specs if spec.applies_to(dataset) for each in spec.variants()]
    return [PlannedMethod(spec, kind, dataset, reading) for spec in variants]


def _other_than(
    taken: Sequence[PlannedMethod], methods: Sequence[PlannedMethod]
) -> list[PlannedMethod]:
    return [method for method in methods if all(method.name != other.name for other in taken)]


def _blocks(values: Sequence[Any], choice: BlockChoice, is_large: bool) -> list[Block]:
    if choice == "each" or (choice == "auto" and is_large):
        return [Block(value, [value]) for value in values]
    return [Block(ALL, list(values))]
