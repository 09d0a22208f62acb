EMBEDDED = REDUCED.given("has_grid").times(embedding="embeddings")
ABLATED = UNREDUCED.times(embedding="ablation")

EMBED = plan.step("embed", EMBEDDED + ABLATED, estimates.embed)


rule embed:
    """Give each gene of the reduced networks a vector."""
    input:
        networks=rules.reduce.output.networks,
        sources=EMBED.sources,
    output:
        vectors=EMBED.file("vectors.npz"),
        record=EMBED.record,
    log:
        EMBED.log,
    priority: on_first_instance(EMBED, EARLY)
    group:
        EMBED.batch
    conda:
        ENVIRONMENT
    threads: EMBED.threads
    resources:
        mem_mb=EMBED.mem_mb,
        runtime=EMBED.runtime,
    params:
        job=EMBED.settings(
            method=method_of("embedding"),
            seed=instance_seed,
        ),
    script:
        "../../scripts/embed.py"
