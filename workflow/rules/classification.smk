IN_FOLDS = {"split": "splits", "fold": "fold_blocks"}
CLASSIFIED = (EMBEDDED + ABLATED).times(classifier="classifiers", **IN_FOLDS)
PREDICTED = INSTANCES.times(predictor="predictors", **IN_FOLDS)
OWN_RANKINGS = NETWORKS.given("has_controls").times(**IN_FOLDS)
CONTROLLED_GRIDS = INSTANCES.given("has_controls").given("has_grid")
RANDOM_VECTORS = CONTROLLED_GRIDS.times(classifier="classifiers", **IN_FOLDS)

CLASSIFY = plan.step("classify", CLASSIFIED, estimates.classify)
RANKING_CONTROL = plan.step("ranking_control", OWN_RANKINGS, estimates.classify)
RANDOM_CONTROL = plan.step("random_control", RANDOM_VECTORS, estimates.classify)
PREDICT = plan.step("predict", PREDICTED, estimates.predict)


rule classify:
    """Cross-validate a classifier on pairs of gene vectors, on one fold or on all."""
    input:
        vectors=rules.embed.output.vectors,
        folds=rules.folds.output.folds,
        sources=CLASSIFY.sources,
    output:
        record=CLASSIFY.record,
    log:
        CLASSIFY.log,
    group:
        CLASSIFY.batch
    conda:
        ENVIRONMENT
    threads: CLASSIFY.threads
    resources:
        mem_mb=CLASSIFY.mem_mb,
        runtime=CLASSIFY.runtime,
    params:
        job=CLASSIFY.settings(
            method=method_of("classifier"),
            folds=block_of("fold"),
            threshold_kind=threshold_kind,
            seed=instance_seed,
        ),
    script:
        "../../scripts/classify.py"


rule ranking_control:
    """Score the input network's own ranking on the same folds."""
    input:
        network=rules.infer.output.network,
        folds=rules.folds.output.folds,
        sources=RANKING_CONTROL.sources,
    output:
        record=RANKING_CONTROL.record,
    log:
        RANKING_CONTROL.log,
    group:
        RANKING_CONTROL.batch
    conda:
        ENVIRONMENT
    threads: RANKING_CONTROL.threads
    resources:
        mem_mb=RANKING_CONTROL.mem_mb,
        runtime=RANKING_CONTROL.runtime,
    params:
        job=RANKING_CONTROL.settings(
            folds=block_of("fold"),
        ),
    script:
        "../../scripts/ranking_control.py"


rule random_control:
    """Cross-validate a classifier on random vectors."""
    input:
        folds=rules.folds.output.folds,
        sources=RANDOM_CONTROL.sources,
    output:
        record=RANDOM_CONTROL.record,
    log:
        RANDOM_CONTROL.log,
    priority: on_first_instance(RANDOM_CONTROL, SECOND)
    group:
        RANDOM_CONTROL.batch
    conda:
        ENVIRONMENT
    threads: RANDOM_CONTROL.threads
    resources:
        mem_mb=RANDOM_CONTROL.mem_mb,
        runtime=RANDOM_CONTROL.runtime,
    params:
        job=RANDOM_CONTROL.settings(
            method=method_of("classifier"),
            folds=block_of("fold"),
            seed=instance_seed,
        ),
    script:
        "../../scripts/random_control.py"


rule predict:
    """Cross-validate a predictor that starts from expression and known edges."""
    input:
        expression=rules.dataset.output.expression,
        folds=rules.folds.output.folds,
        sources=PREDICT.sources,
    output:
        record=PREDICT.record,
    log:
        PREDICT.log,
    priority: on_first_instance(PREDICT, EARLY)
    group:
        PREDICT.batch
    conda:
        ENVIRONMENT
    threads: PREDICT.threads
    resources:
        mem_mb=PREDICT.mem_mb,
        runtime=PREDICT.runtime,
    params:
        job=PREDICT.settings(
            method=method_of("predictor"),
            folds=block_of("fold"),
            seed=instance_seed,
        ),
    script:
        "../../scripts/predict.py"
