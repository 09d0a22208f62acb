# Both papers at full size: `make paper`.
out: results/paper
repeats: 3

# INLOCANDA (Pio et al. 2020). The paper's SynTReN samples are public (figshare article 1604827),
# but we could not reach them. These are regenerated from the same source networks, at the same
# sizes and noise levels.
datasets:
  ecoli-100:
    normalise: none
    figure: 9
    noise: &noise [0.0, 0.1, 0.5]
    simulate:
      genes: 100
      edges: 121
      samples: 10
      replicates: 6
      source: &ecoli  # Shen-Orr et al. 2002, as shipped with SynTReN (free for academic use)
        url: https://raw.githubusercontent.com/Harshs27/GLAD/781d2ef71b5aec11b0ddb14e101aa236b757704e/glad_module/syntren/data/sourceNetworks/EColi_full.sif
        sha256: 1f32ed0be9b4866cb15267a517408ac48843c6d68a605ba678145dfdc4e85dc0
        mirror: syntren/sourceNetworks/EColi_full.sif
  ecoli-200:
    normalise: none
    figure: 10
    noise: *noise
    simulate: {genes: 200, edges: 303, samples: 10, replicates: 6, source: *ecoli}
  yeast-100:
    normalise: none
    figure: 11
    noise: *noise
    simulate:
      genes: 100
      edges: 121
      samples: 10
      replicates: 6
      source: &yeast  # Guelzim et al. 2002, as shipped with SynTReN
        url: https://raw.githubusercontent.com/Harshs27/GLAD/781d2ef71b5aec11b0ddb14e101aa236b757704e/glad_module/syntren/data/sourceNetworks/Yeast_full.sif
        sha256: 90035a3003d99f72800c1cbfb15dfd86e4b2af78eb237c210a23456ef5480930
        mirror: syntren/sourceNetworks/Yeast_full.sif
  yeast-200:
    normalise: none
    figure: 12
    noise: *noise
    simulate: {genes: 200, edges: 303, samples: 10, replicates: 6, source: *yeast}
  dream5-ecoli:  # Marbach et al. 2012. As in the paper, every ordered pair of genes is a candidate.
    figure: 13
    normalise: none
    candidates: all
    repeats: 1
    size: {genes: 4511, samples: 805}
    expression:
      url: https://raw.githubusercontent.com/aertslab/arboreto/79f916b0ea25c00989331b8db243826049c3d66c/resources/dream5/net3/net3_expression_data.tsv
      sha256: b49b67d278b27d988c68652df76d0dc9c5e316abb774e6eac30b35b2712f9e2c
      mirror: dream5/net3/net3_expression_data.tsv
    reference:
      url: https://raw.githubusercontent.com/doaa-altarawy/PEAK/3c0e722b3549c2315b5b7ec32e7e01ce3ce4d9c0/netAnalysis/data/DREAM5/Network3/gold_standard/DREAM5_NetworkInference_GoldStandard_Network3.tsv
      sha256: 657c9d413e24279466df6ed3219c12c42b59068b0d4d92b28ed4f1e078ba78d3
      mirror: dream5/net3/DREAM5_NetworkInference_GoldStandard_Network3.tsv

# The paper does not say how GENERE's scores fill [0, 1]. The first scale is the main one.
inference:
  - genere
  - name: genere-maximum
    method: genere
    options: {scale: maximum}
    repeats: 1
    datasets: &simulated [ecoli-100, ecoli-200, yeast-100, yeast-200]

# The paper's six, and Avg as its formula has it.
reducers:
  - genere
  - aracne
  - inlocanda-min
  - inlocanda-prod
  - inlocanda-avg
  - inlocanda-wavg
  - {name: inlocanda-avg-genes, datasets: [ecoli-100, yeast-100]}

# The paper's walks end at a gene without outgoing edges.
embeddings:
  - {name: node2vec, options: {sinks: stop}}
ablation:
  - {name: dfs, options: {sinks: stop}}

# What GENERE competes with, and the best of what it is built from, each scored on its own ranking.
rankings: [borda, {name: topk, datasets: *simulated}, clr, spearman, partial-pearson]

source_orders: 1  # in each of the repeats
kept_edges: 0

# FPHC (Xing et al. 2018), by default at the paper's ten sample sizes with ten repeats.
structure:
  learners:
    - hc
    - mmhc
    - sparse-candidate
    - cas
    - fphc-d1
    - fphc-d3
    - fphc-d5
    - fphc-m2
    - {name: anneal, options: {score: adaptive}}  # set here, so that no variant changes it
  # The paper does not give its levels, and its search may be plainly greedy. It names BDeu with a
  # prior of 1, while MMHC's own paper uses 10.
  variants:
    - {levels: 2}
    - {levels: 5}
    - {score: bic}
    - {equivalent_sample_size: 10}
    - {levels: 2, equivalent_sample_size: 10}
    - {patience: 0}
  networks:
    alarm: {example: alarm, trace: LVEDVOLUME}
    hailfinder: {example: hailfinder}
    # DREAM3's networks (Marbach et al. 2009), as GeneNetWeaver's kinetic models: 100 samples each.
    ecoli1:
      sbml:
        url: https://raw.githubusercontent.com/tschaffter/genenetweaver/c5310349f5d5723306585c2bb62aedbdeb70db46/src/ch/epfl/lis/networks/dream3/InSilicoSize100-Ecoli1.xml
        sha256: 508cccf366d9a1e1f5f07b8e86f050911dc738eb59e8fa0ec0f3cf4e05b93b99
        mirror: dream3/InSilicoSize100-Ecoli1.xml
    ecoli2:
      sbml:
        url: https://raw.githubusercontent.com/tschaffter/genenetweaver/c5310349f5d5723306585c2bb62aedbdeb70db46/src/ch/epfl/lis/networks/dream3/InSilicoSize100-Ecoli2.xml
        sha256: 05da6f38056a761ba7fe2cecfd6cb91d8639a2f4333381b18a004f4c98dd0863
        mirror: dream3/InSilicoSize100-Ecoli2.xml
    yeast1:
      sbml:
        url: https://raw.githubusercontent.com/tschaffter/genenetweaver/c5310349f5d5723306585c2bb62aedbdeb70db46/src/ch/epfl/lis/networks/dream3/InSilicoSize100-Yeast1.xml
        sha256: b93c397015d1aee737845c2de63ff658b8ca0451637683c2e1940f83226d346b
        mirror: dream3/InSilicoSize100-Yeast1.xml
    yeast2:
      sbml:
        url: https://raw.githubusercontent.com/tschaffter/genenetweaver/c5310349f5d5723306585c2bb62aedbdeb70db46/src/ch/epfl/lis/networks/dream3/InSilicoSize100-Yeast2.xml
        sha256: 4d83a4e49af63ee56476cc4bd2f4f09cdf754e958668c105c2c6cc70322128e8
        mirror: dream3/InSilicoSize100-Yeast2.xml
    yeast3:
      sbml:
        url: https://raw.githubusercontent.com/tschaffter/genenetweaver/c5310349f5d5723306585c2bb62aedbdeb70db46/src/ch/epfl/lis/networks/dream3/InSilicoSize100-Yeast3.xml
        sha256: c290a0a21a4c0165252fa49af854fc207a4c188314e219731f3c8b2f1eb02d6f
        mirror: dream3/InSilicoSize100-Yeast3.xml
