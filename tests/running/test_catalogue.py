import re

import pytest

import grnbench
from grnbench.data.schema import files_in
from grnbench.io.download import download
from grnbench.running.catalogue import entries
from grnbench.running.config import Config, Dataset
from grnbench.running.config_file import read_settings
from grnbench.running.job import plain
from grnbench.running.jobs.dataset import read_files, reader_for
from grnbench.running.jobs.folds import target_groups
from grnbench.running.notes import notes
from tests.studies import ROOT


def fetched(settings, folder):
    """The settings with local paths. Each file has passed its checksum."""
    files = {}
    local = plain(settings, folder, files)
    for path, file in files.items():
        download(path, **dict(file))
    return local


@pytest.mark.parametrize("name", entries())
def test_an_entry_has_its_checksums_and_sizes(name, mirror, tmp_path):
    dataset, entry = Dataset(catalogue=name), entries()[name]
    settings, _ = fetched([dataset, entry.published], tmp_path)
    with reader_for(settings) as reader:
        expression, reference, _ = read_files(settings, reader)
    assert dict(dataset.size) == {
        "genes": len(expression.genes),
        "samples": expression.sample_count,
        "regulators": len(expression.regulators),
        "candidates": reference.candidate_count,
    }
    assert reference.edge_count == entry.edges


def test_every_origin_is_pinned_to_a_commit():
    files = list(files_in([[Dataset(catalogue=n), e.published] for n, e in entries().items()]))
    assert len(files) > 2 * len(entries())
    assert all(re.search("/[0-9a-f]{40}/", file.url) for file in files)


def test_operons_come_from_the_stems_of_the_names(mirror, tmp_path):
    settings = fetched(Dataset(catalogue="dream5-ecoli"), tmp_path)
    expression, reference, _ = read_files(settings, reader_for(settings))
    groups = dict(
        zip(expression.genes, target_groups(expression, reference, settings), strict=True)
    )
    lines = (mirror / "dream5/net3/net3_gene_ids.tsv").read_text().splitlines()
    group = {name: groups.get(gene) for gene, name in map(str.split, lines)}
    assert group["lacZ"] == group["lacY"] == group["lacA"] != group["araB"] == group["araA"]


def test_own_keys_override_an_entry_and_the_dump_reads_back(tmp_path):
    (operons := tmp_path / "operons.tsv").touch()
    mine = {"catalogue": "dream5-ecoli", "groups": operons, "samples": None}
    lists = {"name": "theirs", "published": "genie3"}
    config = Config(datasets=["dream4-1", {"mine": mine}], rankings=[lists])
    dataset = config.datasets["mine"]
    assert (dataset.groups, dataset.group_prefix, dataset.samples) == (operons, None, None)
    assert list(config.rankings[0].files) == ["mine"]
    assert Config(**config.model_dump(mode="json", exclude_unset=True)) == config


def test_notes_follow_the_method_and_the_content_whatever_their_names(mirror):
    copy = {
        "expression": mirror / "dream4/insilico_size100_1_multifactorial.tsv",
        "reference": mirror / "dream4/DREAM4_GoldStandard_InSilico_Size100_multifactorial_1.tsv",
    }
    config = Config(
        datasets=["dream5-yeast", "bsubtilis", {"copy": copy}],
        inference=[{"name": "renamed", "method": "blend"}, {"name": "blend", "method": "clr"}],
        rankings=[
            {"name": "genie3", "left_out": {"bsubtilis": 12.5}},
            {"name": "theirs", "published": "grnboost2"},
        ],
        structure={"networks": {"a": {"example": "alarm"}, "b": {"example": "water"}}},
    )
    assert [(row["method"], row["dataset"], row["note"]) for row in notes(config, {})] == [
        ("renamed", "dream5-yeast", "informed"),
        ("renamed", "bsubtilis", "informed"),
        ("renamed", "copy", "informed"),
        ("genie3", "bsubtilis", "left out"),
        ("theirs", "dream5-yeast", "published"),
        ("anneal", "a", "informed"),
    ]


def test_a_cost_limit_leaves_out_and_names_what_passes_it(study):
    forests = {"name": "genie3", "cost_limit": 60, "sweep": {"trees": [1, 1000]}}
    plan = study.plan(datasets=["dream4-1", "dream5-yeast"], inference=[], rankings=[forests])
    ran = {(job.labels["dataset"], *job.methods) for job in plan.steps["infer"].jobs.values()}
    (note,) = plan.notes
    assert (note["dataset"], note["method"]) == ("dream5-yeast", "genie3[trees=1000]")
    assert float(note["detail"]) > 60
    assert len(ran) == 3
    assert (note["dataset"], note["method"]) not in ran


def test_the_leaderboard_has_the_whole_catalogue():
    config = Config(**read_settings(ROOT / "config" / "leaderboard.yaml"))
    assert {dataset.catalogue for dataset in config.datasets.values()} >= entries().keys()


def test_python_lists_every_entry():
    table = grnbench.datasets().set_index("name")
    assert list(table.index) == list(entries())
    assert table.loc["dream5-ecoli", ["kind", "genes", "edges"]].tolist() == [
        "real bulk",
        4511,
        2066,
    ]
