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
  - clang-tools=22
  - mypy=1.20
  - ruff=0.16
  - shellcheck=0.11
