find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)
descry_library(http PUBLIC base PRIVATE Boost::url OpenSSL::SSL ZLIB::ZLIB)
