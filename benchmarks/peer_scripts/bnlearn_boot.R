# Usage: Rscript bnlearn_boot.R TABLE.csv LEARNER RESAMPLES
# Prints the CPU seconds of boot.strength, and the mean number of arcs in a resample, as JSON.
suppressMessages(library(bnlearn))
arguments <- commandArgs(trailingOnly = TRUE)
samples <- read.csv(arguments[1], colClasses = "factor", check.names = FALSE)
bdeu <- list(score = "bde", iss = 1)
options <- if (arguments[2] == "hc") bdeu else list(maximize.args = bdeu)

resample <- function(samples, count) {
  suppressWarnings(boot.strength(samples, R = count, algorithm = arguments[2], algorithm.args = options))
}

set.seed(1)
invisible(resample(samples[1:100, 1:3], 2))  # loads the learner's code
seconds <- sum(system.time(pairs <- resample(samples, as.integer(arguments[3])))[1:2])
cat(sprintf('{"seconds": %f, "arcs": %f}\n', seconds, sum(pairs$strength) / 2))
