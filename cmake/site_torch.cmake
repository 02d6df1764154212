# The dependencies of a build of the trainer alone, against the PyTorch of CORPUSMILL_PYTHON. find_package(Torch) would
# stop where a CUDA build of PyTorch finds no toolkit, so that Python is asked instead.
execute_process(COMMAND ${CORPUSMILL_PYTHON} ${PROJECT_SOURCE_DIR}/cmake/ask_torch.py ${CMAKE_BINARY_DIR}/torch.json
                RESULT_VARIABLE failed ERROR_VARIABLE said)
if(failed)
  message(FATAL_ERROR "${CORPUSMILL_PYTHON} did not describe a PyTorch that the trainer can use.\n${said}")
endif()
file(READ ${CMAKE_BINARY_DIR}/torch.json answer)
foreach(key VERSION CXX11_ABI GPU INCLUDE_DIRS LIBRARY_DIRS WHEEL_INCLUDE_DIRS TOOLKIT)
  string(JSON TORCH_${key} GET "${answer}" ${key})
endforeach()

# Every file must see the same strings as PyTorch, and our copies of these headers before any that PyTorch carries.
add_compile_definitions(_GLIBCXX_USE_CXX11_ABI=${TORCH_CXX11_ABI} FMT_HEADER_ONLY)
include_directories(SYSTEM third_party/include)
# PyTorch has its own copy of fmt, which ours must not replace at run time.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
foreach(name fmt::fmt nlohmann_json::nlohmann_json lib::xxhash torch)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
endforeach()
target_compile_definitions(lib::xxhash INTERFACE XXH_STATIC_LINKING_ONLY XXH_IMPLEMENTATION)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

set(names torch_cpu c10)
if(TORCH_GPU STREQUAL "CUDA")
  list(APPEND names torch_cuda c10_cuda)
elseif(TORCH_GPU STREQUAL "ROCm")
  list(APPEND names torch_hip c10_hip)
endif()
set(libraries)
foreach(name IN LISTS names)
  find_library(${name}_path ${name} PATHS ${TORCH_LIBRARY_DIRS} NO_DEFAULT_PATH NO_CACHE REQUIRED)
  list(APPEND libraries ${${name}_path})
endforeach()

# PyTorch's headers start OpenMP's threads, and a second runtime beside a wheel's own would ignore --threads.
list(TRANSFORM TORCH_LIBRARY_DIRS APPEND "/libgomp*.so*" OUTPUT_VARIABLE patterns)
list(TRANSFORM TORCH_LIBRARY_DIRS APPEND "/../../torch.libs/libgomp*.so*" OUTPUT_VARIABLE arm_patterns)
file(GLOB own_openmp ${patterns} ${arm_patterns})
list(APPEND own_openmp -fopenmp)
list(GET own_openmp 0 openmp_runtime)
cmake_path(GET openmp_runtime PARENT_PATH openmp_folder)

target_include_directories(torch INTERFACE ${TORCH_INCLUDE_DIRS})
target_compile_options(torch INTERFACE -fopenmp)
# The linker would drop the GPU's library, which only registers itself.
target_link_libraries(torch INTERFACE -Wl,--push-state,--no-as-needed ${libraries} -Wl,--pop-state ${openmp_runtime})
# PyTorch's libraries find their own dependencies when they are loaded. The old kind of run path comes before
# LD_LIBRARY_PATH, where a module may put another PyTorch.
target_link_options(torch INTERFACE -Wl,--allow-shlib-undefined -Wl,--disable-new-dtags)
set(CMAKE_INSTALL_RPATH ${TORCH_LIBRARY_DIRS} ${openmp_folder})
