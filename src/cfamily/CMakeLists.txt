descry_library(cfamily PUBLIC lang)
