find_package(ZLIB REQUIRED)
descry_test(http http ZLIB::ZLIB)
