# It links nothing, so that `descry` can be static: the dynamic loader takes longer than a search does.
descry_library(launch)
get_target_property(sources launch SOURCES)
set(all_sources ${sources})
list(FILTER sources EXCLUDE REGEX "/(main|musl_runtime)\\.cpp$")
set_target_properties(launch PROPERTIES SOURCES "${sources}" DISABLE_PRECOMPILE_HEADERS ON)
set(version_definition DESCRY_VERSION="${PROJECT_VERSION}")
set_source_files_properties(invocation.cpp PROPERTIES COMPILE_DEFINITIONS ${version_definition})

# At start-up glibc asks the processor about itself many times, and in a virtual machine each question traps.
# That takes as long as all the rest of a command, so `descry` is built on musl wherever that works.
set(musl_libraries /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-musl)
set(musl_includes ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(FILTER musl_includes INCLUDE REGEX "/c\\+\\+/")
list(APPEND musl_includes /usr/include/${CMAKE_SYSTEM_PROCESSOR}-linux-musl)
list(TRANSFORM musl_includes PREPEND -isystem)
set(musl_options ${musl_includes} -I${CMAKE_BINARY_DIR}/include/launch -fno-exceptions -ffunction-sections
                 -include${CMAKE_CURRENT_SOURCE_DIR}/musl_prelude.h)
set(musl_link -static -nostdlib -Wl,--gc-sections ${musl_libraries}/crt1.o ${musl_libraries}/crti.o
              ${musl_libraries}/libc.a -lgcc ${musl_libraries}/crtn.o)
if(EXISTS ${musl_libraries}/libc.a AND NOT DESCRY_SANITIZED AND NOT DEFINED DESCRY_USES_MUSL)
  try_compile(DESCRY_USES_MUSL ${CMAKE_CURRENT_BINARY_DIR}/musl SOURCES ${all_sources}
              COMPILE_DEFINITIONS ${musl_options} -O2 -D${version_definition} LINK_LIBRARIES ${musl_link}
              OUTPUT_VARIABLE musl_log)
  message(VERBOSE "${musl_log}")
endif()

if(DESCRY_USES_MUSL)
  add_executable(descry ${all_sources})
  target_compile_options(descry PRIVATE ${musl_options})
  target_link_libraries(descry PRIVATE ${musl_link})
  # Clang's tools get ordinary commands for these files instead.
  set_target_properties(descry PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_library(launch_for_tools OBJECT EXCLUDE_FROM_ALL main.cpp musl_runtime.cpp)
  target_link_libraries(launch_for_tools PRIVATE launch)
else()
  message(STATUS "descry is built without musl, and will start more slowly; --log-level=VERBOSE says why")
  add_executable(descry main.cpp)
  target_link_libraries(descry PRIVATE launch $<$<NOT:$<BOOL:${DESCRY_SANITIZED}>>:-static>)
endif()
add_dependencies(descry descry-full)
