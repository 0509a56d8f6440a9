descry_test(navigation navigation indexer)
add_dependencies(navigation_test descry)
