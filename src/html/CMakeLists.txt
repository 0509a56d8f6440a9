descry_library(html PUBLIC base http lang service)
