descry_library(lang PUBLIC base)
