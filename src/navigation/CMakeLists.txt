descry_library(navigation PUBLIC service PRIVATE cfamily exact)
