find_library(PUGIXML libpugixml.a REQUIRED)
descry_library(migrate PRIVATE auth base config http service ${PUGIXML})
