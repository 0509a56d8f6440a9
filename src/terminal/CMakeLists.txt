find_package(CLI11 REQUIRED)
find_library(RE2 libre2.a REQUIRED)
descry_library(terminal PUBLIC service syntax PRIVATE navigation suggest CLI11::CLI11 Boost::json ${RE2})
get_target_property(sources terminal SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
set_target_properties(terminal PROPERTIES SOURCES "${sources}")
set_source_files_properties(program.cpp PROPERTIES COMPILE_DEFINITIONS DESCRY_VERSION="${PROJECT_VERSION}")
# CLI11 takes twice as long to compile at -O2, and parses a few arguments no faster.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_executable(descry main.cpp)
target_link_libraries(descry PRIVATE terminal)
# mold also takes archive members that merely repeat an inline function, and with them libraries such as OpenSSL.
target_link_options(descry PRIVATE -fuse-ld=bfd)
add_dependencies(descry descry-full)
