find_library(PUGIXML libpugixml.a REQUIRED)
descry_library(vcs PUBLIC base PRIVATE ${PUGIXML})
