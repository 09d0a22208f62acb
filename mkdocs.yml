site_name: grnbench
site_description: Benchmarks of methods that reconstruct gene regulatory networks
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [workflow/lib]
          options: {show_source: false, show_root_heading: true, show_root_full_path: false, heading_level: 3}
markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true}
validation:
  anchors: warn
  omitted_files: warn
nav:
  - index.md
  - Reproduce a paper:
      - reproduce.md
      - findings.md
  - Benchmark a method:
      - tutorial.md
      - paper.md
      - extending.md
      - catalogue.md
      - results.md
      - leaderboard.md
  - Get a network from your data:
      - commands.md
      - single-cells.md
      - confidence.md
      - export.md
      - predict.md
      - bayesian.md
  - Run on a cluster:
      - clusters.md
      - performance.md
  - Reference:
      - configuration.md
      - formats.md
      - python.md
      - architecture.md
  - Methods:
      - methods/preparation.md
      - methods/simulation.md
      - methods/genere.md
      - methods/reduction.md
      - methods/embedding.md
      - methods/classifiers.md
      - methods/structure.md
      - methods/recommended.md
      - methods/stacked.md
      - methods/rivals.md
      - methods/external.md
      - methods/scoring.md
      - methods/statistics.md
