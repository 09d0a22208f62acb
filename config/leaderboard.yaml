# The recommended methods against the field's standards, on the whole catalogue.
out: results/leaderboard

datasets: [
  dream4-1, dream4-2, dream4-3, dream5-net1,
  dream3-ecoli1, dream3-ecoli2, dream3-yeast1, dream3-yeast2, dream3-yeast3,
  dream5-ecoli: {catalogue: dream5-ecoli, splits: [groups, regulators, pairs]},
  dream5-yeast, bsubtilis,
  beeline-gsd, beeline-hsc, beeline-vsc, beeline-mcad, beeline-bf,
  beeline-bfc, beeline-cy, beeline-li, beeline-ll, beeline-tf, sergio-ds4,
  hhep-string, hhep-chip, hhep-own-chip, mdc-string, mdc-chip, mdc-own-chip,
  mhsc-gm-string, mhsc-gm-chip, mhsc-gm-own-chip,
  scode-hesc, scode-mef, scode-mes-pe, scode-mes-retinoic, hesc-chen, hesc-liu,
  renge-crispr,
  # Every public set informed `blend`'s design. These are drawn afresh.
  fresh-gnw: {simulate: {simulator: gnw, genes: 120, samples: 120}, noise: 1},
  fresh-gnw-random: {simulate: {simulator: gnw, genes: 120, samples: 120, topology: random}, noise: 1},
  fresh-syntren: {simulate: {genes: 300, regulators: 40, samples: 100}, noise: 0.3},
  fresh-syntren-random: {simulate: {genes: 120, samples: 60, topology: random}, noise: 0.3},
  fresh-branches: {simulate: {simulator: cells, genes: 60, samples: 1000, batches: 2}},
  fresh-cell-types: {simulate: {simulator: cells, genes: 120, regulators: 20, samples: 800,
                                branches: 0, cell_types: 4, knockouts: 5}},
]
reducers: []
kept_edges: 0

# All see the expression and the regulators alone, unless their name says otherwise.
inference:
  - {name: blend, sample_table: false}
rankings:
  - name: blend-with-samples
    method: blend
    datasets: [dream5-net1, dream5-ecoli, dream5-yeast, bsubtilis,
               beeline-gsd, beeline-hsc, beeline-vsc, beeline-mcad, beeline-bf,
               beeline-bfc, beeline-cy, beeline-li, beeline-ll, beeline-tf,
               scode-hesc, scode-mef, scode-mes-pe, scode-mes-retinoic, renge-crispr,
               fresh-branches, fresh-cell-types]
  - pearson
  - clr
  - grnboost2
  - {name: genere, sample_table: false}
  # These run where one run is estimated to take at most so many CPU seconds. Raise a limit, and
  # the next run adds what then fits.
  - {name: genie3, cost_limit: 1000}
  - {name: ennet, sample_table: false, cost_limit: 400}
  - {name: pidc, cost_limit: 150}
  - {name: portia, sample_table: false, cost_limit: 150}
  - name: regdiffusion
    cost_limit: 400
    # It runs on the same cells with their two other references.
    left_out: {hhep-own-chip: 386, mdc-own-chip: 307, mhsc-gm-own-chip: 205}
  - {name: genie3-published, published: genie3}
  - {name: grnboost2-published, published: grnboost2}
  - {name: community-published, published: community}
hub_correction: [blend, pearson, clr, grnboost2, genere, genie3, ennet, pidc, portia, regdiffusion,
                 genie3-published, grnboost2-published, community-published]

splits: [groups, regulators]
predictors:
  - {name: stacked, sample_table: false, datasets: &known [dream4-1, dream5-ecoli, mhsc-gm-string, fresh-syntren]}
  - {name: stacked-with-samples, method: stacked, datasets: dream5-ecoli, splits: [groups, regulators]}
  - {name: sirene, datasets: *known}
  - {name: inlocanda, datasets: dream4-1}

# None of these networks played a part in the design of `anneal`.
structure:
  networks:
    asia: {example: asia}
    water: {example: water}
    mildew: {example: mildew}
    barley: {example: barley}
  samples: [1000]
  repeats: 1
  neighbours: false
  learners:
    - anneal
    - mmhc
    - hc
    - ges
    # Seconds, extrapolated from 28 on the 20 variables of pgmpy's child.
    - {name: boss, left_out: {barley: 380}}
