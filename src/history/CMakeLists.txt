find_library(SQLITE libsqlite3.a REQUIRED)
descry_library(history PUBLIC service vcs PRIVATE content indexer mirrors tags ${SQLITE})
