descry_test(exact exact navigation fixture)
target_compile_definitions(exact_test PRIVATE NODE_PROGRAMS="${PROJECT_SOURCE_DIR}/node_modules/.bin")
add_dependencies(exact_test descry)
# Without it, the tests that need it fail and say so.
if(TARGET descry-clang)
  add_dependencies(exact_test descry-clang)
endif()
descry_fuzzer(scip exact)
