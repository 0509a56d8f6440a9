#[=[ a ]] long
comment ]=]
option(WITH_TESTS "a # b" ON)
function(add_tool name)
  set(text [[raw "${no}"]] "for ${name}") # done
endfunction()
add_library(core-lib a.c)
