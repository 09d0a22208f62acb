# The quick start: a small grid on simulated data, with nothing to download.
# A configuration holds only what differs from the defaults, which README.md in this folder lists.
out: results/quickstart

# Three networks at two levels of noise are six blocks, the fewest that a test needs.
datasets:
  hubs-50:
    simulate: {genes: 50, samples: 30}
    noise: [0.1, 0.5]
  hubs-80:
    simulate: {genes: 80, samples: 30}
    noise: [0.1, 0.5]
  random-50:
    simulate: {genes: 50, samples: 30, topology: random}
    noise: [0.1, 0.5]
    thresholds: [0.3]

thresholds: [0.0, 0.3, 0.6]
folds: 5

# Beside the grid, the methods that `grnbench infer` and `grnbench predict` use.
rankings: [blend, clr]
predictors: [stacked]

# A small version of the FPHC study, on a network that comes with pgmpy.
structure:
  networks:
    alarm: {example: alarm, trace: LVEDVOLUME}
  samples: [100, 200, 300, 500, 1000, 2000]
  repeats: 2
