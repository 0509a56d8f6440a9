find_library(RE2 libre2.a REQUIRED)
descry_library(history_pages PUBLIC history html routing PRIVATE syntax web ${RE2})
