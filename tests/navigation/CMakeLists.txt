descry_test(navigation navigation fixture)
add_dependencies(navigation_test descry)
