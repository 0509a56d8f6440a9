descry_library(service PUBLIC base config lang query store syntax)
