find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)
descry_library(http PUBLIC base Boost::json PRIVATE Boost::url OpenSSL::SSL ZLIB::ZLIB)
descry_load_on_demand(http LIBCURL curl)
