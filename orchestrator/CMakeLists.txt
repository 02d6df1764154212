add_folder(system system USES task Boost::process)
add_folder(plan plan USES system)
add_folder(state state USES plan)
add_folder(backends backends USES state pantor::inja)
add_folder(reporting reporting USES state pantor::inja)
add_folder(commands commands USES backends reporting Boost::program_options)
# None of these is hot, and their JSON takes half as long to compile.
foreach(folder backends reporting commands)
  target_compile_options(${folder} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

add_program(corpusmill main.cpp commands)
target_compile_definitions(corpusmill PRIVATE CORPUSMILL_VERSION="${PROJECT_VERSION}")
