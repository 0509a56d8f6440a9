# The few kinds of target that the project has.

function(descry_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()

include_directories(cmake)

# descry_precompile(NAME lib [HEADERS header...] [OPTIONS flag...]): a target whose precompiled headers others can reuse.
function(descry_precompile name library)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "HEADERS;OPTIONS")
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_BINARY_DIR}/empty.cpp)
  target_link_libraries(${name} PRIVATE fmt::fmt ${library})
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  # Named without its path, which would keep clones from sharing compiled files.
  target_precompile_headers(${name} PRIVATE <standard_headers.h> ${arg_HEADERS})
endfunction()

# descry_library(NAME [PUBLIC lib...] [PRIVATE lib...]): the current folder as a static library.
# Its headers are included as "NAME/file.h", and only by targets that link it.
function(descry_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_precompile_headers(${name} REUSE_FROM standard_headers)
  set(headers ${CMAKE_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${headers})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# descry_test(NAME lib...): the current folder's *_test.cpp files as the GoogleTest program NAME_test.
function(descry_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "_fuzz\\.cpp$")
  add_executable(${name}_test EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
  # Tests spend their time in the libraries; optimising them only slows the build.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE ${ARGN} support GTest::gmock GTest::gtest_main)
  target_precompile_headers(${name}_test REUSE_FROM test_headers)
  add_dependencies(tests ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT DESCRY=${CMAKE_BINARY_DIR}/descry TIMEOUT 600)
endfunction()

# descry_fuzzer(NAME lib...): NAME_fuzz.cpp as a libFuzzer program. Other builds only compile it.
function(descry_fuzzer name)
  if(DESCRY_FUZZ)
    add_executable(${name}_fuzz EXCLUDE_FROM_ALL ${name}_fuzz.cpp)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzz OBJECT EXCLUDE_FROM_ALL ${name}_fuzz.cpp)
    add_dependencies(tests ${name}_fuzz)
  endif()
  target_link_libraries(${name}_fuzz PRIVATE ${ARGN})
endfunction()

# descry_load_on_demand(TARGET MACRO library): defines MACRO as the library's name for `base/on_demand.h`.
function(descry_load_on_demand target macro library)
  find_library(${macro} ${library} REQUIRED)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${${macro}} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" line "${headers}")
  target_compile_definitions(${target} PRIVATE ${macro}="${CMAKE_MATCH_1}")
  file(REAL_PATH ${${macro}} file)
  set_property(GLOBAL APPEND PROPERTY DESCRY_LOADED_ON_DEMAND ${file})
endfunction()
