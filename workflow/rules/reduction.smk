REDUCED = NETWORKS.times(reducer="reducers", threshold="threshold_blocks")
UNREDUCED = NETWORKS.given("ablation").times(
    reducer="threshold_alone", threshold="threshold_blocks"
)
REORDERED = NETWORKS.times(reducer="order_dependent_reducers")
PICTURED = NETWORKS.given("reducers").times(threshold="middle_threshold_block").first()

REDUCE = plan.step("reduce", REDUCED + UNREDUCED, estimates.reduce)
SOURCE_ORDER = plan.step("source_order", REORDERED, estimates.source_order)
PICTURE = plan.step("picture", PICTURED, estimates.reduce)


rule reduce:
    """Threshold and reduce a network, at one threshold or at all."""
    input:
        network=rules.infer.output.network,
        reference=rules.dataset.output.reference,
        sources=REDUCE.sources,
    output:
        networks=REDUCE.file("networks.npz"),
        record=REDUCE.record,
    log:
        REDUCE.log,
    priority: on_first_instance(REDUCE, EARLY)
    group:
        REDUCE.batch
    conda:
        ENVIRONMENT
    threads: REDUCE.threads
    resources:
        mem_mb=REDUCE.mem_mb,
        runtime=REDUCE.runtime,
    params:
        job=REDUCE.settings(
            method=method_of("reducer"),
            thresholds=block_of("threshold"),
            threshold_kind=threshold_kind,
            seed=instance_seed,
        ),
    script:
        "../../scripts/reduce.py"


rule source_order:
    """Test whether the order of the sources changes a reduction."""
    input:
        network=rules.infer.output.network,
        sources=SOURCE_ORDER.sources,
    output:
        record=SOURCE_ORDER.record,
    log:
        SOURCE_ORDER.log,
    group:
        SOURCE_ORDER.batch
    conda:
        ENVIRONMENT
    threads: SOURCE_ORDER.threads
    resources:
        mem_mb=SOURCE_ORDER.mem_mb,
        runtime=SOURCE_ORDER.runtime,
    params:
        job=SOURCE_ORDER.settings(
            method=method_of("reducer"),
            trials=plan.config.source_orders,
            threshold=lambda job: min(job.dataset.thresholds),
            threshold_kind=threshold_kind,
            seed=instance_seed,
        ),
    script:
        "../../scripts/source_order.py"


rule picture:
    """List a corner of the first network, before and after each reducer."""
    input:
        reference=rules.dataset.output.reference,
        network=rules.infer.output.network,
        reduced=pictured_reductions,
        sources=PICTURE.sources,
    output:
        record=PICTURE.record,
    log:
        PICTURE.log,
    group:
        PICTURE.batch
    conda:
        ENVIRONMENT
    threads: PICTURE.threads
    resources:
        mem_mb=PICTURE.mem_mb,
        runtime=PICTURE.runtime,
    params:
        job=PICTURE.settings(
            reducers=pictured_reducers,
            threshold=lambda job: job.dataset.middle_threshold,
            threshold_kind=threshold_kind,
        ),
    script:
        "../../scripts/picture.py"
