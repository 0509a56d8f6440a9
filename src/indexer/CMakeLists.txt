descry_library(indexer PUBLIC base config store PRIVATE Boost::headers content lang mirrors tags vcs)
