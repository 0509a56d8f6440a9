find_library(RE2 libre2.a REQUIRED)
descry_test(base base ${RE2})
