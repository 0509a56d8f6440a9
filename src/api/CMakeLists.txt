find_library(RE2 libre2.a REQUIRED)
descry_library(api PUBLIC base history http routing service PRIVATE auth suggest syntax ${RE2})
target_compile_definitions(api PRIVATE DESCRY_VERSION="${PROJECT_VERSION}")

# The description is compiled in, as one string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS openapi.json)
file(READ openapi.json description)
file(CONFIGURE OUTPUT generated/openapi.inc CONTENT "R\"json(@description@)json\"" @ONLY)
target_include_directories(api PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
