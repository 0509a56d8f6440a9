add_executable(query_timer EXCLUDE_FROM_ALL query_timer.cpp ../src/cli/allocator.cpp)
target_link_libraries(query_timer PRIVATE allocator service syntax)
add_dependencies(tests query_timer)
