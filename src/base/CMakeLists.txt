find_package(TBB REQUIRED)
find_library(UTF8PROC libutf8proc.a REQUIRED)
descry_library(base PUBLIC fmt::fmt Threads::Threads PRIVATE TBB::tbb ${UTF8PROC} ${CMAKE_DL_LIBS})
# Its plain loops over bytes and bits are left to the vectoriser.
set_source_files_properties(bitset.cpp unicode.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
