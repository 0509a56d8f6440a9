# It links nothing, so that `descry` can be static: the dynamic loader takes longer than a search does.
descry_library(launch)
get_target_property(sources launch SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
set_target_properties(launch PROPERTIES SOURCES "${sources}" DISABLE_PRECOMPILE_HEADERS ON)
set_source_files_properties(invocation.cpp PROPERTIES COMPILE_DEFINITIONS DESCRY_VERSION="${PROJECT_VERSION}")

add_executable(descry main.cpp)
target_link_libraries(descry PRIVATE launch)
if(NOT DESCRY_SANITIZED)
  target_link_options(descry PRIVATE -static LINKER:--gc-sections)
endif()
add_dependencies(descry descry-full)
