descry_library(tags PUBLIC lang PRIVATE cfamily Boost::json)
