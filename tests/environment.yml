# The outside readers, benchmark peers and linters. ./dev creates it in .env/test.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy=2.5
  - pytest=9.1
  - pytest-xdist=3.8
  - pytorch-cpu=2.13
  - safetensors=0.8
  - tokenizers=0.23
  - zstandard=0.25
  - clang-22 # its headers, which clang-tidy needs
  - clang-tools=22
  - mypy=1.20
  - ruff=0.16
  - shellcheck=0.11
  - pip
  - pip:
      - datatrove==0.10.1
      - gigatoken==0.10.0
      - h5py==3.16.0
      - megatron-core==0.21.0
      - orjson==3.13.0
      - pyarrow==27.0.0
      - sentencepiece==0.2.1
      - tensorboard==2.22.0
      - tokie==0.1.4
      - transformers==5.27.1
