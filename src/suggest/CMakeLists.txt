descry_library(suggest PUBLIC service syntax PRIVATE history query)
