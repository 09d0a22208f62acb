FILES = each(sha256=plan.downloads).times(name=plan.downloads.get)
INSTANCES = each(dataset=plan.datasets).times(
    noise="noise", dropout="dropout", samples="sample_sizes", repeat="repeats"
)

DOWNLOAD = plan.step("download", FILES)
DATASET = plan.step("dataset", INSTANCES, estimates.dataset)
FOLDS = plan.step("folds", INSTANCES.times(split="splits"), estimates.folds)


rule download:
    """Fetch a public file and verify it. Local, since compute nodes often have no network."""
    input:
        sources=DOWNLOAD.sources,
    output:
        file=DOWNLOAD.file("{name}"),
        record=DOWNLOAD.record,
    log:
        DOWNLOAD.log,
    localrule: True
    conda:
        ENVIRONMENT
    threads: DOWNLOAD.threads
    resources:
        mem_mb=DOWNLOAD.mem_mb,
        runtime=DOWNLOAD.runtime,
    params:
        job=DOWNLOAD.settings(
            file=lambda job: plan.downloads[job.sha256][job.name].model_dump(),
        ),
    script:
        "../../scripts/download.py"


rule dataset:
    """Read or simulate expression, and choose the candidate pairs."""
    input:
        sources=DATASET.sources,
    output:
        expression=DATASET.file("expression.npz"),
        reference=DATASET.file("reference.npz"),
        record=DATASET.record,
    log:
        DATASET.log,
    priority: on_first_instance(DATASET, EARLY)
    group:
        DATASET.batch
    conda:
        ENVIRONMENT
    threads: DATASET.threads
    resources:
        mem_mb=DATASET.mem_mb,
        runtime=DATASET.runtime,
    params:
        job=DATASET.settings(
            data=lambda job: job.dataset.settings.data_settings,
            reads_all_files=lambda job: not job.dataset.may_name_columns_of_networks,
            seed=instance_seed,
        ),
    script:
        "../../scripts/dataset.py"


rule folds:
    """Split the candidates into the folds that all methods share."""
    input:
        expression=rules.dataset.output.expression,
        reference=rules.dataset.output.reference,
        sources=FOLDS.sources,
    output:
        folds=FOLDS.file("folds.npz"),
        record=FOLDS.record,
    log:
        FOLDS.log,
    priority: on_first_instance(FOLDS, SECOND)
    group:
        FOLDS.batch
    conda:
        ENVIRONMENT
    threads: FOLDS.threads
    resources:
        mem_mb=FOLDS.mem_mb,
        runtime=FOLDS.runtime,
    params:
        job=FOLDS.settings(
            count=plan.config.folds,
            grouping=grouping,
            seed=instance_seed,
        ),
    script:
        "../../scripts/folds.py"
