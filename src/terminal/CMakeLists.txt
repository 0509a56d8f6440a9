find_package(CLI11 REQUIRED)
find_library(RE2 libre2.a REQUIRED)
descry_library(terminal PUBLIC launch service syntax PRIVATE history navigation suggest CLI11::CLI11 Boost::json ${RE2})
