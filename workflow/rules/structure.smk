# The tables are small, so one job takes all the sample sizes and repeats of a network.
KNOWN = each(dataset=plan.known_networks)

TRIALS = plan.step("structure_samples", KNOWN, estimates.structure)
NEIGHBOURS = plan.step(
    "structure_neighbours", KNOWN.given("has_neighbour_study"), estimates.structure
)
LEARN = plan.step("structure_learn", KNOWN.times(learner="learners"), estimates.structure)


rule structure_samples:
    """Draw a known network's tables, at every sample size and repeat."""
    input:
        sources=TRIALS.sources,
    output:
        trials=TRIALS.file("trials.npz"),
        record=TRIALS.record,
    log:
        TRIALS.log,
    priority: FIRST
    group:
        TRIALS.batch
    conda:
        ENVIRONMENT
    threads: TRIALS.threads
    resources:
        mem_mb=TRIALS.mem_mb,
        runtime=TRIALS.runtime,
    params:
        job=TRIALS.settings(
            data=lambda job: job.dataset.settings,
            sizes=lambda job: job.dataset.sample_sizes,
            repeats=lambda job: job.dataset.repeats,
            other_levels=lambda job: job.dataset.other_levels,
            seed=lambda job: job.dataset.seed,
        ),
    script:
        "../../scripts/structure_samples.py"


rule structure_neighbours:
    """Measure the neighbours that FPNS and MMPC select."""
    input:
        trials=rules.structure_samples.output.trials,
        sources=NEIGHBOURS.sources,
    output:
        record=NEIGHBOURS.record,
    log:
        NEIGHBOURS.log,
    group:
        NEIGHBOURS.batch
    conda:
        ENVIRONMENT
    threads: NEIGHBOURS.threads
    resources:
        mem_mb=NEIGHBOURS.mem_mb,
        runtime=NEIGHBOURS.runtime,
    params:
        job=NEIGHBOURS.settings(),
    script:
        "../../scripts/structure_neighbours.py"


rule structure_learn:
    """Learn a structure from each table under each variant, and compare it with the truth."""
    input:
        trials=rules.structure_samples.output.trials,
        environments=environments_of(LEARN, "learner"),
        sources=LEARN.sources,
    output:
        record=LEARN.record,
    log:
        LEARN.log,
    priority: default_learner_first
    group:
        LEARN.batch
    conda:
        ENVIRONMENT
    threads: LEARN.threads
    resources:
        mem_mb=LEARN.mem_mb,
        runtime=LEARN.runtime,
    params:
        job=LEARN.settings(
            method=method_of("learner"),
            variants=lambda job: [(v.name, v.settings) for v in job.dataset.variants],
            seed=lambda job: job.dataset.seed,
        ),
    script:
        "../../scripts/structure_learn.py"
