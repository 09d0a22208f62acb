"""The axes of a study. Each is a column of the result tables, and most are wildcards too."""

CONDITION = ("dataset", "noise", "dropout", "samples")
"""A data set at one level of noise and of dropout, and one number of samples."""
INSTANCE = (*CONDITION, "repeat")
"""One expression table with its reference, on which all methods are compared."""
CHAIN = ("inference", "reducer", "embedding", "classifier")
"""The methods that lead from expression to one row of `scores.tsv`, in order."""
METHOD_KINDS = (*CHAIN, "predictor", "learner")
METHOD_LISTS = {
    "inference": "inference",
    "rankings": "inference",
    "reducers": "reducer",
    "embeddings": "embedding",
    "ablation": "embedding",
    "classifiers": "classifier",
    "predictors": "predictor",
}
"""The configuration's keys that list methods, and the kind that each holds."""
AXES = (*INSTANCE, *METHOD_KINDS, "threshold", "split", "fold")

ALL = "all"
"""In place of a value of an axis: all the samples, thresholds or folds, or no split."""

HUB_CORRECTED = "+hubs"
"""Ends the name of an inference method's variant with the hub correction."""
INFORMED, PUBLISHED, LEFT_OUT = "informed", "published", "left out"
"""What `notes.tsv` can say of a method on a data set."""
