descry_library(http PUBLIC base PRIVATE Boost::url)
