"""The public files that the catalogue and the shipped configurations name."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.peers import HOME
from grnbench.io.dataset import Dataset, read_dataset
from grnbench.io.download import download
from grnbench.io.options import Reading
from grnbench.io.reader import Reader
from grnbench.running.bundle import BUNDLE
from grnbench.running.catalogue import CATALOGUE, entry_named
from grnbench.running.config_file import read_settings


def public(name: str) -> Path:
    """Fetch a file once, by its path in the data mirror."""
    path = HOME / "data" / name
    if not path.exists():
        configurations = [
            read_settings(file) for file in [CATALOGUE, *BUNDLE.glob("config/*.yaml")]
        ]
        download(path, **{entry["mirror"]: entry for entry in _downloads(configurations)}[name])
    return path


def _downloads(settings: Any) -> Iterator[dict[str, str]]:
    if isinstance(settings, dict) and "sha256" in settings:
        yield settings
    elif isinstance(settings, dict | list):
        for item in settings.values() if isinstance(settings, dict) else settings:
            yield from _downloads(item)


def catalogued(name: str) -> Dataset:
    settings = entry_named(name).dataset
    files = {
        key: public(settings[key]["mirror"])
        for key in ("expression", "reference", "regulators", "samples")
        if key in settings
    }
    reader = Reader(**{key: settings[key] for key in Reading.__annotations__ if key in settings})
    return read_dataset(
        files.pop("expression"), reader, **files, candidates=settings.get("candidates")
    )


def dream4(number: int) -> Dataset:
    return read_dataset(
        public(f"dream4/insilico_size100_{number}_multifactorial.tsv"),
        reference=public(
            f"dream4/DREAM4_GoldStandard_InSilico_Size100_multifactorial_{number}.tsv"
        ),
    )


def dream5(number: int) -> Dataset:
    folder = f"dream5/net{number}"
    return read_dataset(
        public(f"{folder}/net{number}_expression_data.tsv"),
        reference=public(f"{folder}/DREAM5_NetworkInference_GoldStandard_Network{number}.tsv"),
        regulators=public(f"{folder}/net{number}_transcription_factors.tsv"),
        samples=public(f"{folder}/net{number}_chip_features.tsv"),
    )
