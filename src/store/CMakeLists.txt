find_library(LZ4 liblz4.a REQUIRED)
find_library(ZSTD libzstd.a REQUIRED)
descry_library(store PUBLIC base lang PRIVATE Boost::headers ${LZ4} ${ZSTD})
