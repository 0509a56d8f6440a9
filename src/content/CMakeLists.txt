find_package(LibArchive REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(simdjson REQUIRED)
pkg_check_modules(ELF REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(UCHARDET REQUIRED IMPORTED_TARGET uchardet)
descry_library(content PUBLIC base lang
               PRIVATE LibArchive::LibArchive ICU::uc simdjson::simdjson PkgConfig::ELF PkgConfig::UCHARDET)
