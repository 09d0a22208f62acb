"""Infer a network, and score its own ranking."""

from grnbench.algorithms.inference.hub_correction import hub_corrected
from grnbench.algorithms.registry import INFERENCE
from grnbench.data.axes import HUB_CORRECTED
from grnbench.data.expression import Expression
from grnbench.data.network import Network
from grnbench.data.reference import Reference
from grnbench.evaluation.networks import evaluate_network
from grnbench.evaluation.permutations import sample_strata
from grnbench.evaluation.stability import FEWEST_SAMPLES, STUDY_SPLITS, Stability, study_best_edges
from grnbench.running.task import Task
from grnbench.running.usage import timed


def infer(expression: Expression, reference: Reference, task: Task) -> Network:
    method = task.method(INFERENCE)

    def run(samples: Expression) -> tuple[Network, float]:
        return timed(
            method, task.visible(samples), seed=task.seed("inference"), threads=task.threads
        )

    network, seconds = run(expression)
    if task.settings["method"]["spec"]["files"] is None:
        task.add_cost("inference", method.name, seconds)
    if reference.candidate_count:
        task.add("rankings", **evaluate_network(network, reference))
    if reference.candidate_count and task.settings["hub_correction"]:
        corrected = evaluate_network(hub_corrected(network), reference)
        task.add("rankings", inference=method.name + HUB_CORRECTED, **corrected)
    if task.settings["stability"] and expression.sample_count >= FEWEST_SAMPLES:
        count, strata = study_best_edges(expression), sample_strata(expression)
        halves = Stability.of(
            lambda half: run(half)[0], expression, strata, count, STUDY_SPLITS, task.seed("halves")
        )
        task.add("stability", stability=halves.agreement, chance=halves.chance, best_edges=count)
    return network
