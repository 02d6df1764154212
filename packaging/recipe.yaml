# A conda package: rattler-build build --recipe packaging/recipe.yaml --channel conda-forge
package:
  name: corpusmill
  version: 0.1.0

source:
  path: ..

build:
  script: |
    cmake -S . -B conda-build -G Ninja ${CMAKE_ARGS} -DCMAKE_PREFIX_PATH="$PREFIX"
    # A file that includes LibTorch takes over a gigabyte to compile.
    cmake --build conda-build --parallel "$((CPU_COUNT < 8 ? CPU_COUNT : 8))"
    cmake --install conda-build --prefix "$PREFIX"

requirements:
  build:
    - gxx_linux-64 14.*
    - cmake 4.4.*
    - ninja 1.13.*
    - patchelf
  # The versions of environment.yml. Each library adds what it needs at run time itself.
  host:
    - bzip2 1.0.*
    - fmt 12.1.*
    - hdf5 2.1.* nompi*
    - highfive 3.3.*
    - icu 78.*
    - inja 3.5.*
    - isa-l 2.32.*
    - libabseil 20260526.*
    - libarchive 3.8.*
    - libarrow 25.*
    - libboost-devel 1.91.*
    - libdeflate 1.26.*
    - libcurl 8.*
    - liblzma-devel 5.8.*
    - libparquet 25.*
    - libsentencepiece 0.2.1.*
    - libtorch 2.14.* cpu*
    - mecab 0.996.*
    - mpich 5.*
    - nlohmann_json 3.12.*
    - oniguruma 6.9.10.*
    - openssl 3.*
    - simdjson 4.6.*
    - xxhash 0.8.*
    - yaml-cpp 0.8.*
    - zstd 1.5.*
  run:
    - llvm-openmp
    - libboost 1.91.*
    - mpich 5.*
    - libsentencepiece 0.2.1.*
    - libtorch 2.14.* cpu*

tests:
  - script:
      - seq 20000 | sed 's/.*/document & of a short corpus/' >text.txt
      - corpusmill run --backend local --input text.txt --set input.text_unit=line --output run --model tiny --max-steps 2
      - corpusmill verify run
      - corpusmill report run

about:
  summary: From raw text to a trained language model, on Slurm or on one machine
