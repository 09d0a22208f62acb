"""The configuration: every key with its type and default. `docs/configuration.md` explains them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias, cast, get_type_hints

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    create_model,
    field_validator,
    model_validator,
)

from grnbench.algorithms.plugins.spec import MethodSpec
from grnbench.algorithms.preprocessing.prepare import check_normalise
from grnbench.algorithms.reduction.apply import ThresholdKind
from grnbench.data.axes import HUB_CORRECTED, METHOD_LISTS
from grnbench.data.errors import examples
from grnbench.data.genes import repeated_names
from grnbench.data.reference import Candidates
from grnbench.data.schema import Distinct, File, Name, Section
from grnbench.evaluation.folds import MAX_FOLDS, Split
from grnbench.io.options import NetworkReading, Reading
from grnbench.numerics.seeds import DEFAULT_SEED
from grnbench.running.catalogue import entry_named
from grnbench.running.migrations import without_removed_options
from grnbench.running.structure_config import Sizes, StructureStudy
from grnbench.simulation.population import population_of
from grnbench.simulation.simulate import TOPOLOGIES, USUAL_NOISE, Simulator

Fraction: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Methods: TypeAlias = Distinct[MethodSpec]
Topology: TypeAlias = Literal[TOPOLOGIES]  # type: ignore[valid-type]
Thresholds: TypeAlias = Annotated[Distinct[Fraction], Field(min_length=1)]
Splits: TypeAlias = Annotated[Distinct[Split], Field(min_length=1)]
Levels: TypeAlias = Annotated[Distinct[Annotated[float, Field(ge=0)]], Field(min_length=1)]
BlockChoice: TypeAlias = Literal["auto", "all", "each"]

SUPPLIED_NETWORK = "supplied"


def _default(value: Any) -> Any:
    """A default as a user would write it, which validation then converts."""
    return Field(default=value)


class Simulation(Section):
    genes: Annotated[int, Field(ge=3)]
    samples: Annotated[int, Field(ge=3)]
    simulator: Simulator = "syntren"
    topology: Topology | None = None
    source: File | None = None
    edges: PositiveInt | None = None
    regulators: PositiveInt | None = None
    replicates: PositiveInt = 1
    cell_types: int | None = None
    branches: int | None = None
    batches: int | None = None
    knockouts: int | None = None
    depth: float | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_axes(cls, settings: Any) -> Any:
        if isinstance(settings, Mapping) and (axes := sorted({"noise", "dropout"} & {*settings})):
            raise ValueError(f"put {examples(axes)} beside `simulate`, not under it")
        return settings

    @model_validator(mode="after")
    def _one_topology(self) -> Self:
        if self.topology and self.source:
            raise ValueError("give either `topology` or `source`")
        return self


class Size(Section):
    """What a job's time and memory depend on."""

    genes: PositiveInt
    samples: PositiveInt
    regulators: PositiveInt | None = None
    candidates: PositiveInt | None = None

    @property
    def pairs(self) -> int:
        return (self.regulators or self.genes) * self.genes

    @property
    def scored_pairs(self) -> int:
        return self.candidates or self.pairs


_READING: dict[str, Any] = {key: (hint, None) for key, hint in get_type_hints(Reading).items()}
_ReadingKeys: Any = create_model("_ReadingKeys", __base__=Section, **_READING)


class Dataset(_ReadingKeys):
    catalogue: str | None = None
    expression: File | None = None
    reference: File | None = None
    regulators: File | None = None
    samples: File | None = None
    size: Size | None = None

    simulate: Simulation | None = None
    noise: Levels = _default([0.0])
    dropout: Levels = _default([0.0])

    sample_sizes: Sizes | None = None
    network: File | None = None
    candidates: Candidates | None = None
    thresholds: Thresholds | None = None
    threshold_kind: ThresholdKind | None = None
    repeats: PositiveInt | None = None
    splits: Splits | None = None
    groups: File | None = None
    group_prefix: PositiveInt | None = None
    kind: Name | None = None
    figure: PositiveInt | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_catalogue(cls, settings: Any) -> Any:
        if not (isinstance(settings, Mapping) and isinstance(settings.get("catalogue"), str)):
            return settings
        listed = dict(entry_named(settings["catalogue"]).dataset)
        if "groups" in settings:  # the prefix belongs to the catalogue's own labels
            listed.pop("group_prefix", None)
        return {**listed, **settings}

    @model_validator(mode="before")
    @classmethod
    def _noisy_cells(cls, settings: Any) -> Any:
        """Without noise, all the cells of one type and age would be the same."""
        match settings:
            case {"simulate": {"simulator": "cells"}}:
                return {"noise": USUAL_NOISE["cells"], **settings}
        return settings

    @field_validator("normalise", check_fields=False)
    @classmethod
    def _known_preparation(cls, normalise: Any) -> Any:
        if callable(normalise):
            raise ValueError("a study takes your function by its name, as file.py:function")
        check_normalise(normalise)
        return normalise

    @model_validator(mode="after")
    def _files_or_simulation(self) -> Self:
        for_files = ["expression", "reference", "regulators", "samples", "size", "network"]
        for_files += ["groups"]
        for_files += [key for key in _READING if key not in NetworkReading.__annotations__]
        given = [key for key in for_files if getattr(self, key) and key != "normalise"]
        if self.simulate and given:
            raise ValueError(f"a simulated data set takes no {examples(given)}")
        if not self.simulate and not self.expression:
            raise ValueError("give `expression` and `reference`, or `simulate`, or `catalogue`")
        for_scoring = ["network", "candidates", "thresholds", "splits", "groups"]
        if not self.has_reference and (given := [k for k in for_scoring if getattr(self, k)]):
            raise ValueError(f"without a `reference`, a data set takes no {examples(given)}")
        for axis in ("noise", "dropout"):
            if not self.simulate and getattr(self, axis) != [0]:
                raise ValueError(f"`{axis}` applies to simulated data only")
        if self.simulate:
            options = self.simulate.model_dump(exclude={"topology", "source", "edges"})
            population_of(**options, dropout=max(self.dropout))
        return self

    @property
    def has_reference(self) -> bool:
        return bool(self.simulate or self.reference)

    @property
    def data_settings(self) -> dict[str, Any]:
        """The keys that decide the expression table and the candidate pairs."""
        others = {"size", "noise", "dropout", "sample_sizes", "repeats", "splits", "figure"}
        others |= {"network", "thresholds", "threshold_kind"}
        others |= {"catalogue", "kind", "groups", "group_prefix"}
        return {key: value for key, value in self if key not in others}

    @property
    def grouping(self) -> dict[str, Any]:
        """The keys that decide which targets are held out together."""
        return {key: getattr(self, key) for key in ("groups", "group_prefix", "unmatched")}

    @property
    def description(self) -> dict[str, str]:
        """The columns of `datasets.tsv` that no job measures."""
        kind = self.kind or ("simulated afresh" if self.simulate else "other")
        credit = entry_named(self.catalogue).credit if self.catalogue else ""
        return {"figure": str(self.figure or ""), "kind": kind, "credit": credit}

    @property
    def network_reading(self) -> NetworkReading:
        """How the networks that other tools made for it are read."""
        keys = NetworkReading.__annotations__
        return cast(NetworkReading, {key: value for key, value in self if key in keys and value})


class Blocks(Section):
    """Whether one job takes all the values, or each has a job of its own."""

    thresholds: BlockChoice = "auto"
    folds: BlockChoice = "auto"


class Config(Section):
    out: Path = Path("results/run")
    seed: NonNegativeInt = DEFAULT_SEED
    repeats: PositiveInt = 1
    datasets: dict[Name, Dataset] = _default(
        {
            "hubs-50": {"simulate": {"genes": 50, "samples": 30}, "noise": [0.1, 0.5]},
            "hubs-80": {"simulate": {"genes": 80, "samples": 30}, "noise": [0.1, 0.5]},
        }
    )

    inference: Methods = _default(["genere"])
    thresholds: Thresholds = _default([step / 10 for step in range(11)])
    reducers: Methods = _default(
        ["genere", "aracne", "inlocanda-min", "inlocanda-prod", "inlocanda-avg", "inlocanda-wavg"]
    )
    embeddings: Methods = _default(["node2vec"])
    ablation: Methods = _default(["dfs"])
    classifiers: Methods = _default(["clus", "jchaid", "jrip", "knn"])
    folds: Annotated[int, Field(ge=2, le=MAX_FOLDS)] = 10
    splits: Splits = _default(["pairs"])

    rankings: Methods = _default([])
    predictors: Methods = _default([])
    hub_correction: Distinct[Name] = _default([])
    kept_edges: NonNegativeInt = 1_000_000
    stability: bool = False
    focus: Name | None = None
    controls: bool = True
    source_orders: NonNegativeInt = 3

    structure: StructureStudy | None = None

    blocks: Blocks = _default({})
    time_limit: PositiveFloat | None = None

    @field_validator("datasets", mode="before")
    @classmethod
    def _from_list(cls, datasets: Any) -> Any:
        """In a list, a plain name is one of the catalogue's."""
        if not isinstance(datasets, list | tuple | str):
            return datasets
        items = [
            item
            for each in ([datasets] if isinstance(datasets, str) else datasets)
            for item in (each if isinstance(each, Mapping) else {str(each): None}).items()
        ]
        if repeated := repeated_names(name for name, _ in items):
            raise ValueError(f"{examples(repeated)} is listed more than once")
        return {name: {"catalogue": name} if keys is None else keys for name, keys in items}

    @field_validator(*METHOD_LISTS)
    @classmethod
    def _with_published_lists(cls, specs: list[MethodSpec], info: ValidationInfo) -> Any:
        if "datasets" not in info.data:  # they have an error of their own
            return specs
        return [_with_files(spec, info.data["datasets"], str(info.field_name)) for spec in specs]

    @field_validator("predictors")
    @classmethod
    def _migrated(cls, specs: list[MethodSpec]) -> list[MethodSpec]:
        return [without_removed_options(spec) for spec in specs]

    def methods(self, only_given: bool = False) -> Iterator[tuple[str, MethodSpec]]:
        """Every entry in a list of methods, with its kind."""
        for key, kind in METHOD_LISTS.items():
            if key in self.model_fields_set or not only_given:
                yield from ((kind, spec) for spec in getattr(self, key))
        if self.structure:
            yield from (("learner", spec) for spec in self.structure.learners)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for key in METHOD_LISTS:
            for spec in getattr(self, key):
                named = [*(spec.datasets or ()), *(spec.files or ()), *(spec.left_out or ())]
                if unknown := [name for name in named if name not in self.datasets]:
                    raise ValueError(f"{key}: {spec.name!r} names no data set {examples(unknown)}")
                if spec.splits and key != "predictors":
                    raise ValueError(f"{key}: only predictors take `splits`, not {spec.name!r}")
                if spec.cost_limit and METHOD_LISTS[key] != "inference":
                    raise ValueError(f"{key}: {spec.name!r} takes `left_out`, not `cost_limit`")
                if not spec.sample_table and METHOD_LISTS[key] not in ("inference", "predictor"):
                    raise ValueError(f"{key}: {spec.name!r} takes no `sample_table`")
        for first, second in [("inference", "rankings"), ("embeddings", "ablation")]:
            known = {spec.name: spec for spec in getattr(self, first)}
            for spec in getattr(self, second):
                if second in self.model_fields_set and known.get(spec.name, spec) != spec:
                    raise ValueError(f"{spec.name!r} differs between `{first}` and `{second}`")
        families: dict[tuple[str, str], str] = {}
        for kind, spec in self.methods():
            for variant in spec.variants():
                if families.setdefault((kind, variant.name), spec.name) != spec.name:
                    raise ValueError(f"{variant.name!r} names an entry and a variant of a sweep")
        names = dict.fromkeys([*families.values(), *(name for _, name in families)])
        if any(dataset.network for dataset in self.datasets.values()):
            names[SUPPLIED_NETWORK] = None
        if self.focus and self.focus not in names:
            raise ValueError(
                f"focus: there is no method {self.focus!r}. Choose from: {examples(names, 50)}"
            )
        return self

    @model_validator(mode="after")
    def _measures_every_dataset(self) -> Self:
        for name in (name for name, each in self.datasets.items() if not each.has_reference):
            if not self.stability:
                raise ValueError(
                    f"datasets.{name}: give `expression` and `reference`, or set `stability: true` "
                    "to compare inference methods without a reference"
                )
            if precomputed := [
                each.name for _, each in self.methods() if name in (each.files or ())
            ]:
                raise ValueError(
                    f"datasets.{name}: scoring {examples(precomputed)} needs a `reference`"
                )
        return self

    @model_validator(mode="after")
    def _corrects_inference(self) -> Self:
        names = [spec.name for spec in (*self.inference, *self.rankings)]
        names += [SUPPLIED_NETWORK for dataset in self.datasets.values() if dataset.network][:1]
        for name in self.hub_correction:
            if name not in names:
                raise ValueError(
                    f"hub_correction: there is no inference method {name!r}. Choose from: "
                    f"{examples(names, 50)}"
                )
            if name + HUB_CORRECTED in names:
                raise ValueError(f"hub_correction: {name + HUB_CORRECTED!r} names another method")
        return self

    @property
    def hub_corrected(self) -> set[str]:
        """The inference methods that are also scored with the hub correction, variants included."""
        named = [s for s in (*self.inference, *self.rankings) if s.name in self.hub_correction]
        return {*self.hub_correction, *(each.name for spec in named for each in spec.variants())}


def _with_files(spec: MethodSpec, datasets: Mapping[str, Dataset], key: str) -> MethodSpec:
    """Give `published` without `files` the catalogue's edge lists of that name."""
    if spec.published is None or spec.files is not None:
        return spec
    offered = {
        name: entry_named(dataset.catalogue).published
        for name, dataset in datasets.items()
        if dataset.catalogue and METHOD_LISTS[key] == "inference"
    }
    files = {name: each[spec.published] for name, each in offered.items() if spec.published in each}
    if not files:
        raise ValueError(
            f"the catalogue has no published result {spec.published!r} for these data sets. "
            "`grnbench datasets NAME` lists those of one; or give `files`"
        )
    return spec.model_copy(update={"files": files})
