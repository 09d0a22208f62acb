"""Time and memory of each kind of job, from the size of its data set.

The rates are those of the default methods on one core of a current server, rounded up. They
decide what a cluster job asks for and what passes a `cost_limit`, and never a score.
"""

from grnbench.algorithms.registry import Work
from grnbench.evaluation.stability import STUDY_SPLITS
from grnbench.running.config import Size
from grnbench.running.fan_out import Point
from grnbench.running.job import Cost

START_SECONDS, START_MB = 0.8, 600
MAX_THREADS = 8
SECONDS_PER_THREAD = 15


def dataset(job: Point) -> Cost:
    size = job.dataset.size
    values = size.genes * size.samples
    return _cost(1 + 3e-7 * values, 60 * values + 10 * size.pairs)


def folds(job: Point) -> Cost:
    size = job.dataset.size
    return _cost(6e-8 * size.scored_pairs, 35 * size.scored_pairs + 4 * size.pairs)


def infer(job: Point) -> Cost:
    size = job.dataset.size
    # Two halves of the samples take about as long as all.
    runs = 1 + STUDY_SPLITS * job.dataset.measures_stability(job.inference)
    if (own := job.inference.work(size)) is None:
        seconds, memory = default_work(size)
        return _cost(runs * seconds, memory, parallel=True)
    # The job also scores and stores the network.
    seconds, memory = 2 + 1e-6 * size.pairs, 60 * size.pairs
    return _cost(
        seconds + runs * own.seconds, memory + own.memory_bytes, job.inference.takes_threads
    )


def default_work(size: Size) -> Work:
    """Of an inference method that has no estimate of its own."""
    seconds = 2 + size.pairs * (4e-6 + 4e-9 * size.samples)
    return Work(seconds, 220 * size.pairs + 60 * size.genes * size.samples)


def _default_inference(job: Point) -> Cost:
    return _cost(*default_work(job.dataset.size), parallel=True)


def edge_list(job: Point) -> Cost:
    pairs = job.dataset.size.pairs
    return _cost(5e-8 * pairs + 1e-6 * min(pairs, job.dataset.config.kept_edges), 60 * pairs)


def reduce(job: Point, networks: int | None = None) -> Cost:
    size, networks = job.dataset.size, networks or _networks(job)
    edges = min(2 * size.pairs, size.genes**2)  # undirected results list both directions
    return _cost(1e-7 * edges * networks, (60 + 12 * networks) * edges, parallel=True)


def source_order(job: Point) -> Cost:
    return reduce(job, job.dataset.config.source_orders + 1)


def embed(job: Point) -> Cost:
    size, networks = job.dataset.size, _networks(job)
    seconds = 1 + networks * size.genes * (2e-3 + 4e-7 * min(size.genes, 8000))
    return _cost(seconds, (70 + 24 * networks) * size.pairs + 4e4 * size.genes)


def classify(job: Point) -> Cost:
    size, runs = job.dataset.size, _networks(job) * len(job.fold.values)
    seconds = runs * (5e-5 * size.genes + 1e-8 * size.scored_pairs)
    return _cost(seconds, 30 * size.pairs + 16 * size.genes**2)


def predict(job: Point) -> Cost:
    if job.predictor.spec.files is not None or "control" in job.predictor.traits:
        return classify(job)
    first, per_fold = _default_inference(job), 0.3 + 2e-5 * min(job.dataset.size.scored_pairs, 2e6)
    return first._replace(seconds=first.seconds + len(job.fold.values) * per_fold)


def structure(job: Point) -> Cost:
    variables, values = job.dataset.size
    return Cost(2 + 2e-9 * values * variables, 600 + 4e-6 * values + 4e-5 * variables**2)


def collect(cells: int) -> Cost:
    return Cost(2 + 1e-4 * cells, 600 + 5e-3 * cells)


def report(cells: int) -> Cost:
    return Cost(15 + 1e-3 * cells, 1200 + 1e-2 * cells, threads=4)


def _networks(job: Point) -> int:
    return len(job.threshold.values) if hasattr(job, "threshold") else 1


def _cost(seconds: float, memory_bytes: float, parallel: bool = False) -> Cost:
    threads = min(MAX_THREADS, 1 + int(seconds / SECONDS_PER_THREAD)) if parallel else 1
    return Cost(START_SECONDS + seconds, START_MB + memory_bytes / 1e6, threads)
