descry_test(terminal syntax Boost::json)
add_dependencies(terminal_test descry)
