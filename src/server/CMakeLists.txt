find_package(spdlog REQUIRED)
find_library(PROMETHEUS prometheus-cpp-core REQUIRED)
descry_library(server PUBLIC api auth base config history html http indexer routing service web
               PRIVATE history_pages mcp spdlog::spdlog ${PROMETHEUS})
