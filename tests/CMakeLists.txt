find_package(Catch2 3 REQUIRED)

# Users who only build or run the demo need not wait for these.
add_custom_target(test-programs)
function(add_test_program target)
  cmake_parse_arguments(TEST "" "" SOURCES ${ARGN})
  add_program(${target} "${TEST_SOURCES}" ${TEST_UNPARSED_ARGUMENTS})
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
  add_dependencies(test-programs ${target})
endfunction()

add_folder(unit_test_support unit/support USES formats Catch2::Catch2WithMain)
set_target_properties(unit_test_support PROPERTIES EXCLUDE_FROM_ALL ON)
function(add_unit_tests target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_test_program(${target} unit_test_support ${ARGN} SOURCES ${sources})
  target_include_directories(${target} PRIVATE unit/support)
  target_compile_options(${target} PRIVATE -O1 -Wno-conversion)
endfunction()

add_unit_tests(scheduler-tests unit/orchestrator backends)
add_unit_tests(worker-tests unit/workers bert_data shard tokenizer_training)

add_test_program(tokenizer-probe tokenizer corpus SOURCES probes/tokenizer_probe_main.cpp)
if(CORPUSMILL_BERT)
  add_test_program(bert-probe bert SOURCES probes/bert_probe_main.cpp)
endif()
