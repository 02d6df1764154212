set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

find_package(Boost 1.88 CONFIG REQUIRED COMPONENTS process program_options)
find_package(CURL REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(inja REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)

# A target for a library that ships no CMake package.
function(import_library name header)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  add_library(lib::${name} UNKNOWN IMPORTED)
  set_target_properties(lib::${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY}
                                                INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

import_library(absl_raw_hash_set absl/container/flat_hash_map.h)
import_library(bz2 bzlib.h)
import_library(crypto openssl/evp.h)
import_library(deflate libdeflate.h)
import_library(isal isa-l/igzip_lib.h)
import_library(lzma lzma.h)
import_library(onig oniguruma.h)
target_compile_definitions(lib::onig INTERFACE ONIG_ESCAPE_UCHAR_COLLISION) # ICU has a UChar too
import_library(protobuf-lite google/protobuf/message_lite.h)
# Its headers' debug checks would need Abseil at link time.
target_compile_definitions(lib::protobuf-lite INTERFACE NDEBUG)
import_library(sentencepiece sentencepiece_processor.h)
import_library(sentencepiece_train sentencepiece_trainer.h)
import_library(xxhash xxhash.h)
import_library(zstd zstd.h)

if(CORPUSMILL_ARROW)
  import_library(arrow arrow/api.h)
  import_library(parquet parquet/arrow/reader.h)
endif()
if(CORPUSMILL_HDF5)
  import_library(hdf5 highfive/H5File.hpp)
endif()
