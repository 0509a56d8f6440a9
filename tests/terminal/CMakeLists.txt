descry_test(terminal terminal config store syntax Boost::json re2)
add_dependencies(terminal_test descry)
