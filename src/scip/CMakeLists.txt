find_path(PROTOZERO protozero/pbf_reader.hpp REQUIRED)
descry_library(scip PUBLIC base PRIVATE Boost::url)
target_include_directories(scip SYSTEM PRIVATE ${PROTOZERO})
