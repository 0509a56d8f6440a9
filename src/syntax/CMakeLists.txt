find_library(RE2 libre2.a REQUIRED)
descry_library(syntax PUBLIC base PRIVATE ${RE2})
