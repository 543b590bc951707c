# What jobs run in under `--sdm conda`. They import the gardenpath that started the run.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - filelock>=3.16
  - jinja2>=3.1
  - joblib>=1.4
  - matplotlib-base>=3.9
  - networkx>=3.3
  - nltk>=3.9
  - numba>=0.61
  - numpy>=2
  - pandas>=2.2
  - psutil>=6
  - pydantic>=2.9
  - pytorch-cpu>=2.6
  - pyyaml>=6
  - safetensors>=0.4
  - scipy>=1.13
  - seaborn>=0.13
  - tenacity>=9
  - tqdm>=4.66
  - pip
  - pip:
      - chardet>=7.8
      - conllu>=6
      - ortools>=9.12
      - sentencepiece>=0.2
      - z3-solver>=4.13
