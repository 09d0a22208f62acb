# The library's dependencies, at the versions of requirements.txt, so that the numbers are the same.
# Jobs import grnbench itself from the copy that launched them.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - anndata==0.12.19
      - annotated-types==0.9.0
      - cloudpickle==3.1.3
      - filelock==4.7.0
      - fonttools==4.69.1
      - gensim==4.4.0
      - h5py==3.16.0
      - jinja2==3.1.6
      - lightgbm==4.7.0
      - matplotlib==3.11.2
      - networkx==3.6.1
      - numba==0.68.1
      - numpy==2.4.6
      - openpyxl==3.1.5
      - pandas==2.3.3
      - pgmpy==1.1.2
      - platformdirs==4.16.0
      - pooch==1.9.0
      - psutil==7.2.2
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - pyyaml==6.0.5
      - requests==2.34.2
      - rich==15.0.0
      - scikit-learn==1.9.1
      - scikit-posthocs==0.20.0
      - scipy==1.17.1
      - snakemake==9.27.2
      - tabulate==0.10.0
      - threadpoolctl==3.8.0
      - typer==0.34.0
