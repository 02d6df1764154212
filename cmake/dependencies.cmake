find_package(Boost 1.88 CONFIG REQUIRED COMPONENTS process program_options)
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

import_library(deflate libdeflate.h)
import_library(isal isa-l/igzip_lib.h)
import_library(onig oniguruma.h)
import_library(xxhash xxhash.h)
import_library(zstd zstd.h)

if(CORPUSMILL_BERT)
  find_package(Torch REQUIRED)
endif()
