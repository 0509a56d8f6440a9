descry_library(support PUBLIC base)
set_target_properties(support PROPERTIES EXCLUDE_FROM_ALL ON)
