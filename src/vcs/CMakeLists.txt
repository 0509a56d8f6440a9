descry_library(vcs PUBLIC base)
