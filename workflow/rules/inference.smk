NETWORKS = INSTANCES.times(inference="inference")  # these go on through the grid
RANKINGS = INSTANCES.times(inference="rankings")
HUB_CORRECTED = plan.config.hub_corrected

INFER = plan.step("infer", NETWORKS + RANKINGS, estimates.infer)
EDGE_LIST = plan.step("edge_list", INFER.fan_out.given("keeps_edges"), estimates.edge_list)


rule infer:
    """Reconstruct a weighted network from expression alone, and score its ranking."""
    input:
        expression=rules.dataset.output.expression,
        reference=rules.dataset.output.reference,
        environments=environments_of(INFER, "inference"),
        sources=INFER.sources,
    output:
        network=INFER.file("network.npz"),
        record=INFER.record,
    log:
        INFER.log,
    priority: on_first_instance(INFER, EARLY)
    group:
        INFER.batch
    conda:
        ENVIRONMENT
    threads: INFER.threads
    resources:
        mem_mb=INFER.mem_mb,
        runtime=INFER.runtime,
    params:
        job=INFER.settings(
            method=method_of("inference"),
            hub_correction=lambda job: job.inference.name in HUB_CORRECTED,
            stability=lambda job: job.dataset.measures_stability(job.inference),
            seed=instance_seed,
        ),
    script:
        "../../scripts/infer.py"


rule edge_list:
    """Keep a network's best edges in a file that other tools read."""
    input:
        network=rules.infer.output.network,
        sources=EDGE_LIST.sources,
    output:
        edges=str(plan.out / EDGE_LIST_FILE),
        record=EDGE_LIST.record,
    log:
        EDGE_LIST.log,
    group:
        EDGE_LIST.batch
    conda:
        ENVIRONMENT
    threads: EDGE_LIST.threads
    resources:
        mem_mb=EDGE_LIST.mem_mb,
        runtime=EDGE_LIST.runtime,
    params:
        job=EDGE_LIST.settings(most=plan.config.kept_edges),
    script:
        "../../scripts/edge_list.py"
