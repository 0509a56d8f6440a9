descry_library(exact PUBLIC base lang scip store PRIVATE Boost::headers)
