# environment.yml with an NVIDIA LibTorch, which holds Abseil and Arrow back. docs/training.md has the commands.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=14
  - cmake=4.4
  - ninja=1.13
  - bzip2=1.0
  - catch2=3.16
  - fmt=12.1
  - hdf5=2.1=nompi*
  - highfive=3.3
  - icu=78
  - inja=3.5
  - isa-l=2.32
  - libabseil=20260107
  - libarrow=24
  - libboost-devel=1.91
  - libdeflate=1.26
  - libcurl=8
  - liblzma-devel=5.8
  - libparquet=24
  - libsentencepiece=0.2.1
  - libtorch=2.10=cuda*
  - mpich=5
  - nlohmann_json=3.12
  - oniguruma=6.9.10
  - openssl=3
  - simdjson=4.6
  - xxhash=0.8
  - zstd=1.5
  - cuda-version=12.9
  # LibTorch's CMake package looks for these, though we compile no CUDA code.
  - cuda-libraries-dev
  - cuda-nvcc
  - cuda-nvtx-dev
  - nccl
