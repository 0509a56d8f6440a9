# Compiler and linker settings shared by every target.

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let clones share one cache; the rest is what ccache needs for precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
                                  CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  add_compile_options("$<IF:$<CXX_COMPILER_ID:GNU>,-fpch-preprocess,SHELL:-Xclang -fno-pch-timestamp>")
endif()

# GCC 12 reports impossible overlaps inside std::string at -O2 (its bug 105329), hence no -Wrestrict.
# Clang finds a deprecated call inside libstdc++ 12's own std::stable_sort; GCC still checks ours.
# Designated initializers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
                    -fstack-protector-strong)

add_link_options(LINKER:--as-needed LINKER:-z,relro,-z,now)
find_program(MOLD mold)
if(MOLD AND NOT (CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.1))
  add_link_options(-fuse-ld=mold)
endif()

# Each shared library costs start-up time.
set(Boost_USE_STATIC_LIBS ON)

string(REGEX MATCH fsanitize DESCRY_SANITIZED "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}")

# For programs that run long. It reuses the block freed last, which is still in the processor's cache.
# The sanitizers bring their own.
add_library(allocator INTERFACE)
if(NOT DESCRY_SANITIZED)
  find_library(JEMALLOC jemalloc REQUIRED)
  target_link_libraries(allocator INTERFACE ${JEMALLOC})
endif()
