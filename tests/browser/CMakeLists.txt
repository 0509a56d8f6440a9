# Each NAME.test.mjs is the test browser_NAME. They need `npm ci`, which scripts/test runs.
file(GLOB journeys CONFIGURE_DEPENDS *.test.*)
foreach(journey IN LISTS journeys)
  get_filename_component(name ${journey} NAME_WE)
  add_test(NAME browser_${name} COMMAND node --test-reporter=spec ${journey})
  set_tests_properties(browser_${name} PROPERTIES ENVIRONMENT DESCRY=${CMAKE_BINARY_DIR}/descry TIMEOUT 600)
endforeach()
