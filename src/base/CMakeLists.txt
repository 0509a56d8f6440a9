find_package(TBB REQUIRED)
find_library(UTF8PROC libutf8proc.a REQUIRED)
descry_library(base PUBLIC fmt::fmt Threads::Threads PRIVATE TBB::tbb ${UTF8PROC})
