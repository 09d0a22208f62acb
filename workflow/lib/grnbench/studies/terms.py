"""The words that a report explains where they first appear."""

from grnbench.evaluation.statistics import ALPHA, FEWEST_BLOCKS
from grnbench.report.document import Term

# fmt: off
TERMS = [Term(*each) for each in [
    ("Edge", r"[Ee]dges?\b",
     "A link from a regulator, such as a transcription factor, to a gene that it regulates."),
    ("Pipeline", r"[Rr]educer|[Cc]lassifier|[Pp]ipeline",
     "A network is inferred from expression, and a threshold drops its weak edges. A reducer "
     "removes those that look indirect, an embedding turns each gene into a vector, and a "
     "classifier learns from known edges which pairs of vectors are edges."),
    ("Learner", r"[Ll]earner",
     "A method that fits a Bayesian network, a graph without cycles, to a table of samples."),
    ("Precision and recall", r"(?<!verage )(?<!early )[Pp]recision|recall",
     "The share of predicted edges that are true, and the share of true edges that are found."),
    ("F", r"F\b",
     "One score from 0 to 1, which is high only if most predicted edges are true and most true "
     "edges are found."),
    ("Average precision", r"[Aa]verage precision",
     "How well a ranking puts the true edges first. 1 is perfect, and a random ranking gets about "
     "the share of true edges among the pairs."),
    ("Lift", r"[Ll]ift\b",
     "Average precision divided by that of a random ranking. 1 is no better than chance."),
    ("SHD and USHD", r"U?SHD",
     "Structural Hamming distance: the pairs of variables whose link differs between the learned "
     "and the true network. Lower is better. USHD ignores direction, and SHD counts it where "
     "data could tell it."),
    ("Control", r"[Cc]ontrol",
     "A shortcut that a useful method must beat."),
    ("degree", r"degree",
     "The control that uses only how many known edges each gene has."),
    ("random-vectors", r"random-vectors",
     "The control that gives the classifier random vectors, by which it can still know a hub."),
    ("ranking", r"ranking(\+| \(control)|control(,|:) ranking",
     "The control that uses the inferred network's own scores, and learns nothing."),
    ("+hubs", r"\w+\+hubs",
     "The same method, with its scores corrected in favour of regulators that have many targets."),
    ("Block", r"[Bb]locks?\b",
     "What a test counts as one observation: a data set at one level of noise or dropout, or for "
     f"learners a network at one sample size. A test needs {FEWEST_BLOCKS}. Repeats add none."),
    ("p", r"p [=<]|p is\b|corrected p",
     "How often chance alone would give so consistent a gap over the blocks (Wilcoxon's test, "
     f"corrected for the number of rivals). Below {ALPHA} a gap counts as real, or significant. "
     "Blocks that share a network make p somewhat too small."),
    ("Held out", r"held out|[Ff]olds?\b",
     "The known edges are cut into folds, and each fold is predicted from the others. A fold "
     "holds single pairs, or all pairs of some targets, regulators or groups of similar targets."),
    ("Cell", r"cells? (is|predicted|without)|Their cells",
     "Here, one pipeline at one threshold on one repeat of a data set."),
    ("Mean rank", r"[Mm]ean ranks?",
     "A method's place among the others, averaged over the blocks. 1 is best."),
    ("Friedman's and Nemenyi's tests", r"Friedman|Nemenyi",
     "The first asks whether the methods' ranks differ at all, and the second which pairs differ."),
    ("AUROC", r"AUROC",
     "The probability that a true edge scores more than another pair. 0.5 is chance."),
    ("Early precision", r"early precision",
     "The share of true edges among the best pairs, taking as many as there are true edges. Its "
     "ratio is to chance."),
    ("Macro F", r"macro F",
     "The mean of the F of edges and the F of pairs that are no edge."),
    ("Threshold AUC", r"[Tt]hreshold AUC",
     "The area under a curve of true against false positive rate, with a point per threshold."),
    ("DREAM AUPR and AUROC", r"DREAM AU",
     "The two areas by which the DREAM5 challenge scored a list of edges."),
    ("Sign accuracy", r"sign accuracy",
     "How often activation is told from repression. Sign chance is that of always guessing the "
     "commoner sign."),
    ("Sensitivity and specificity", r"[Ss]ensitivity|specificity",
     "The share of true neighbours that are selected, and of other variables that are not."),
    ("Candidate pairs", r"candidate(s| pairs| rule)",
     "The pairs of genes on which a method is judged."),
    ("Interquartile range", r"[Ii]nterquartile",
     "The width of the middle half of the values."),
    ("Reading", r"readings?\b",
     "One way to settle all that a paper leaves unstated. A claim is tested under each."),
    ("INLOCANDA", r"INLOCANDA|Pio et al",
     "The reducer of Pio et al. 2020. Min, Prod, Avg and WAvg are its four ways to rate a path; "
     "GENERE infers its input network, and as a reducer stands for the threshold alone."),
    ("FPHC", r"FPHC|FPNS",
     "The learner of Xing et al. 2018: hill climbing (HC) among the neighbours that FPNS selects. "
     "D1, D3, D5 and M2 say how far it prunes them. MMHC, with its selector MMPC, and CAS are its "
     "rivals."),
    ("Re-implementation", r"[Rr]e-implement",
     "A method written anew from its paper. It may differ from its authors' program."),
    ("Ablation", r"[Aa]blation",
     "A method with one part removed or replaced, to show what that part is worth."),
]]
# fmt: on
