find_library(RE2 libre2.a REQUIRED)
descry_library(config PUBLIC base lang PRIVATE ${RE2})
