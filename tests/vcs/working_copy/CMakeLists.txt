descry_library(working_copy PUBLIC vcs)
