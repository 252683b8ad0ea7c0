# The initial CMake cache of the wheel's build of grnwood.
set(prefix $ENV{GRNWOOD_WHEEL_DIRECTORY}/root/usr)

# FindProtobuf requires the full runtime, which grnwood does not link.
set(Protobuf_LIBRARY ${prefix}/lib/libprotobuf-lite.a CACHE FILEPATH "")

# The static HDF5 needs its filters' libraries, and its plugin loader needs libdl.
set(HDF5_ROOT ${prefix} CACHE PATH "")
set(HDF5_NO_FIND_PACKAGE_CONFIG_FILE ON CACHE BOOL "")
set(CMAKE_CXX_STANDARD_LIBRARIES "-L${prefix}/lib -lsz -laec -lz -ldl" CACHE STRING "")
