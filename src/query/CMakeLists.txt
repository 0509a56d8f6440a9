find_library(RE2 libre2.a REQUIRED)
descry_library(query PUBLIC base lang store syntax PRIVATE ${RE2})
