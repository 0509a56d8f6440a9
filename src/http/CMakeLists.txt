find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)
descry_library(http PUBLIC base Boost::json PRIVATE Boost::url CURL::libcurl OpenSSL::SSL ZLIB::ZLIB)
