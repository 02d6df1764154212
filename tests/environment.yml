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
      - gigatoken==0.10.0
      - sentencepiece==0.2.1
      - tokie==0.1.4
