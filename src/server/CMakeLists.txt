find_package(spdlog REQUIRED)
find_library(PROMETHEUS prometheus-cpp-core REQUIRED)
descry_library(server PUBLIC auth base config html http indexer routing service web
               PRIVATE spdlog::spdlog ${PROMETHEUS})
