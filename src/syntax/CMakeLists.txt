descry_library(syntax PUBLIC base)
