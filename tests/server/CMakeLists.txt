find_library(RE2 libre2.a REQUIRED)
descry_test(server server ${RE2})
add_dependencies(server_test descry)
