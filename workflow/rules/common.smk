# Settings that several rules use. `job` has the value of each axis that its rule fans out over.

# Priorities. Jobs that start side by side would each compile the kernels that they share.
FIRST, SECOND, EARLY, LAST = 3, 2, 1, -1


def instance_seed(job):
    return job.dataset.seed(job.repeat)


def threshold_kind(job):
    return job.dataset.threshold_kind(job.inference)


def grouping(job):
    return job.dataset.settings.grouping if job.split == "groups" else None


def method_of(axis):
    return lambda job: getattr(job, axis).settings


def block_of(axis):
    """The thresholds or folds of a job: all of them, or one on a large data set."""
    return lambda job: getattr(job, axis).values


def environments_of(step, axis):
    """The records of the jobs that install what a job's method needs."""

    def records(wildcards):
        names = plan.environments_of(axis, step.job(wildcards).labels[axis])
        return [INSTALL.record.format(name=name) for name in names]

    return records


def pictured_reductions(wildcards):
    jobs = REDUCE.sharing(PICTURE.job(wildcards).labels)
    return [str(job.record.with_name("networks.npz")) for job in jobs]


def pictured_reducers(job):
    return [each.labels["reducer"] for each in REDUCE.sharing(labels_of(job))]


def gathered_records(_):
    """The record of each job before `collect`, with the key that it must have."""
    steps = [step for step in plan.steps.values() if step not in (COLLECT, REPORT)]
    return {str(job.record): job.key for step in steps for job in step.jobs.values()}


def on_first_instance(step, priority):
    """Each method then compiles in one job, and its other jobs only load the result."""
    return lambda wildcards: priority if step.is_on_first_instance(wildcards) else 0


def default_learner_first(wildcards):
    """It takes longest, and compiles the kernels that the other learners then only load."""
    return FIRST if wildcards.learner == DEFAULT_LEARNER else LAST
