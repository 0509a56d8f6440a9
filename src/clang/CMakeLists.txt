# descry-clang, the only program that links LLVM. It is built if libclang is installed.
file(GLOB llvm_headers CONFIGURE_DEPENDS /usr/lib/llvm-*/include/clang-c/Index.h)
list(SORT llvm_headers COMPARE NATURAL ORDER DESCENDING)
list(TRANSFORM llvm_headers REPLACE "/include/clang-c/Index\\.h$" "" OUTPUT_VARIABLE llvm_prefixes)
find_path(LIBCLANG_HEADERS clang-c/Index.h HINTS ${llvm_prefixes} PATH_SUFFIXES include)
find_library(LIBCLANG clang HINTS ${LIBCLANG_HEADERS}/../lib)
if(NOT LIBCLANG_HEADERS OR NOT LIBCLANG)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/clang SYMBOLIC)
add_executable(descry-clang ${sources})
target_precompile_headers(descry-clang REUSE_FROM standard_headers)
target_include_directories(descry-clang PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(descry-clang SYSTEM PRIVATE ${LIBCLANG_HEADERS})
target_link_libraries(descry-clang PRIVATE scip ${LIBCLANG})

# Its own component keeps it out of the Debian package, which would otherwise depend on libclang.
install(TARGETS descry-clang DESTINATION libexec/descry COMPONENT clang)
