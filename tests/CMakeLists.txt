find_package(Catch2 3 REQUIRED)

# Users who only build or run the demo need not wait for these.
add_custom_target(test-programs)
function(add_test_program target)
  add_program(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
  add_dependencies(test-programs ${target})
endfunction()

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.cpp)
add_test_program(unit-tests unit/support.cpp backends bert_data shard tokenizer_training Catch2::Catch2WithMain)
target_sources(unit-tests PRIVATE ${unit_tests})
target_compile_options(unit-tests PRIVATE -O1 -Wno-conversion)

if(CORPUSMILL_BERT)
  add_test_program(bert-probe probes/bert_probe_main.cpp bert)
endif()
