find_library(RE2 libre2.a REQUIRED)
descry_library(terminal PUBLIC launch service syntax PRIVATE history navigation suggest Boost::json ${RE2})
