# Programs go to bin/, and find everything else relative to themselves.
get_property(programs GLOBAL PROPERTY CORPUSMILL_PROGRAMS)
set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/corpusmill"
                                             INSTALL_RPATH_USE_LINK_PATH ON)
if(TARGET tables)
  set_target_properties(tables PROPERTIES INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH ON)
  list(APPEND programs tables)
endif()
install(TARGETS ${programs} RUNTIME DESTINATION bin LIBRARY DESTINATION lib/corpusmill)
install(DIRECTORY configs slurm_templates DESTINATION share/corpusmill PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/corpusmill)
install(FILES README.md DESTINATION share/doc/corpusmill)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME corpusmill)

if(CORPUSMILL_BUNDLE_FROM)
  configure_file(cmake/bundle.cmake.in bundle.cmake @ONLY)
  install(SCRIPT ${CMAKE_BINARY_DIR}/bundle.cmake)
endif()
