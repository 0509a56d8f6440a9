descry_test(indexer fixture http)
# The fault tests stand between the indexer and these system calls.
target_link_options(indexer_test PRIVATE LINKER:--wrap=write,--wrap=fsync,--wrap=rename)
add_dependencies(indexer_test descry)
