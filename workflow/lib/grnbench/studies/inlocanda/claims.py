"""The INLOCANDA paper's claims: its words, our criteria, and the choices that it leaves open."""

from functools import partial

from grnbench.report.document import CONTROL
from grnbench.studies.inlocanda import evidence
from grnbench.studies.inlocanda.evidence import ARACNE, AVG, PROD
from grnbench.studies.inlocanda.grid import UNREDUCED, Grid
from grnbench.studies.run import RANDOM_VECTORS, RANKING
from grnbench.studies.verdicts import Choice, Claim, Option, Verdict, choice

BLOCKS = choice(
    "the tests' blocks", "by_threshold", {"a block per data set": False, "per threshold": True}
)
DIVISOR = choice("Avg's divisor", "avg", {"Avg by edges": AVG, "by genes": "inlocanda-avg-genes"})
THRESHOLDS = choice("the threshold", "whole", {"all thresholds": False, "threshold 0": True})
ARACNE_EDGES = choice(
    "how ARACNE's edges count", "once", {"ARACNE's pairs as two edges": False, "as one": True}
)
FEW = choice("the meaning of few", "relative", {"under half": False, "fewer than WAvg": True})

OUR_CHECK = "Not in the paper"
SIGNIFICANT = (
    "Friedman's and Nemenyi's tests put it ahead on each of precision, recall, F and threshold "
    "AUC, with {}. It does not hold if its F is lower."
)
STABLE = (
    "§5.4: ARACNE, GENERE and Prod “are more sensitive to the value of the input threshold”, the "
    "others “very stable”"
)
NARROWER = "On simulations, each has a smaller interquartile range of F over thresholds than {}."
CONTROLS = {
    "degree": "training degrees alone",
    RANDOM_VECTORS: "random vectors",
    RANKING: "the input network's own ranking",
}

CLAIMS = [
    Claim(
        "WAvg generally ranks best.",
        "§5.4, Figures 14 to 17: WAvg “generally leads to the best results”",
        "It alone has the best mean rank in most comparisons. It does not hold if, in most, "
        "another reducer scores higher.",
        evidence.ranks_best,
        [BLOCKS, DIVISOR],
    ),
    Claim(
        "Avg and WAvg predict better than ARACNE and GENERE.",
        "§6: the variants “based on the averages” have “better, more stable predictive accuracy”",
        "Each has a higher F than both.",
        evidence.averages_lead,
        [DIVISOR],
    ),
    Claim(
        "WAvg beats ARACNE significantly.",
        "§5.4: the difference is significant “according to all the considered measures”",
        SIGNIFICANT.format("every classifier"),
        partial(evidence.beats, ARACNE, ()),
        [BLOCKS],
    ),
    Claim(
        "WAvg beats GENERE significantly with CLUS and JCHAID.",
        "§5.4: the difference is “significant only when we use CLUS and JCHAID”",
        SIGNIFICANT.format("both"),
        partial(evidence.beats, UNREDUCED, ("clus", "jchaid")),
        [BLOCKS],
    ),
    Claim(
        "WAvg ranks ahead of GENERE with JRip and KNN.",
        "§5.4: with these it “still outperforms GENERE”, though not significantly",
        "It has the better mean rank in all eight comparisons. It does not hold if its F is lower.",
        evidence.ranks_ahead,
    ),
    Claim(
        "Min, Avg and WAvg depend less on the threshold than GENERE and Prod.",
        STABLE,
        NARROWER.format("both"),
        partial(evidence.stabler_than, (UNREDUCED, PROD)),
        [DIVISOR],
    ),
    Claim(
        "Min, Avg and WAvg depend less on the threshold than ARACNE.",
        STABLE,
        NARROWER.format("ARACNE"),
        partial(evidence.stabler_than, (ARACNE,)),
        [DIVISOR],
    ),
    Claim(
        "Precision and recall agree.",
        "§5.4: the approaches with higher precision “are the same as those” with higher recall",
        "The reducers' ranks by precision and by recall correlate by more than 0.5.",
        evidence.precision_follows_recall,
    ),
    Claim(
        "WAvg is the most precise on DREAM5.",
        "§5.4, Figure 13: “the most precise result”, though “the difference is not so evident”",
        "With CLUS its precision is above every other reducer's, with thresholds as the units.",
        evidence.most_precise_on_dream5,
        [DIVISOR],
    ),
    Claim(
        "Avg and WAvg stay ahead of GENERE at the highest noise.",
        "§5.4: “good, stable results, even in the case of the datasets with the highest amount of "
        "noise”",
        "There each has a higher F, with simulated networks as the units.",
        partial(evidence.under_noise, False),
        [DIVISOR],
    ),
    Claim(
        "Noise costs Avg and WAvg less than it costs GENERE.",
        "§5.4: with more noise GENERE has “lower, more unstable F-score values”, while they are "
        "“very robust”",
        "Their lead in F over GENERE grows from the lowest noise to the highest.",
        partial(evidence.under_noise, True),
        [DIVISOR],
    ),
    Claim(
        "Avg, WAvg and ARACNE remove up to 98% of the edges.",
        "§5.4, Table 3: they “remove up to 98% of edges”",
        "Each removes at least 95% on some data set and threshold.",
        evidence.remove_most,
        [DIVISOR],
        fixed_in_advance=True,
    ),
    Claim(
        "Avg and WAvg keep at most 5% of the edges.",
        "§5.4, Table 3: “keeping only 2–5% of the original edges”",
        "At the median threshold each keeps under 5%. The main scale was chosen to meet this.",
        evidence.keep_few,
        [THRESHOLDS, DIVISOR],
    ),
    Claim(
        "Min and Prod remove few edges.",
        "§5.4, Table 3: they “do not remove many edges, i.e., they are more conservative”",
        "At the median threshold each removes under half.",
        evidence.remove_few,
        [THRESHOLDS, FEW],
    ),
    Claim(
        "WAvg and ARACNE are the most selective, and do not differ significantly.",
        "§5.4, Figure 18: “the most selective algorithms”, with “no statistical difference”",
        "They have the two best mean ranks by edges removed, and Nemenyi's test does not separate "
        "them. It does not hold if it does, or if a third reducer removes more than one of them.",
        evidence.most_selective,
        [DIVISOR, ARACNE_EDGES],
    ),
    Claim(
        "node2vec beats DFS significantly.",
        "§5.3, Table 1: the improvement “is always statistically significant”",
        "Wilcoxon's corrected test on F favours it with each classifier. It does not hold if its "
        "F is lower with one.",
        evidence.beats_dfs,
        [THRESHOLDS],
    ),
    Claim(
        "node2vec always beats DFS.",
        "§5.3, Figure 8: “always able to outperform”, whatever the data set and classifier",
        "Its F is higher on every block with every classifier. It does not hold if, in one case, "
        "the interval over repeats lies below 0.",
        evidence.always_beats_dfs,
        [THRESHOLDS],
    ),
    Claim(
        "The order of the source genes does not matter.",
        "§3.1: “the order of analysis of source nodes does not affect the resulting reduced "
        "network”",
        "No random order changes any edge of a reduced network.",
        evidence.source_order,
        fixed_in_advance=True,
    ),
    *(
        Claim(
            f"Our check: WAvg with CLUS beats {description}.",
            OUR_CHECK,
            "Wilcoxon's corrected test favours it on both F and average precision. It does not "
            "hold if it is lower on one.",
            partial(evidence.beats_control, name + CONTROL),
        )
        for name, description in CONTROLS.items()
    ),
]


def inlocanda_verdicts(grid: Grid) -> list[Verdict]:
    inputs = _input_networks(grid)
    return [Verdict.on(claim, inputs) for claim in CLAIMS]


def _input_networks(grid: Grid) -> Choice:
    """The grid on each input network. One that sets the option `scale` differs by its scale."""
    entries = grid.run.configuration.get("inference", [])
    rescaled = {entry["name"] for entry in entries if "scale" in entry.get("options", ())}
    options = [Option(", ".join(grid.inference.unique()), {"grid": grid})]
    for name, other in grid.other_inputs.items():
        changes = frozenset(["the scale" if name in rescaled else "the input network"])
        options.append(Option(name, {"grid": other}, changes))
    return options
