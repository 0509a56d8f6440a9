descry_library(mcp PUBLIC base history routing service PRIVATE navigation suggest syntax)
target_compile_definitions(mcp PRIVATE DESCRY_VERSION="${PROJECT_VERSION}")
