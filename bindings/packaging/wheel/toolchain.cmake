# GCC with glibc 2.28, and only the libraries that build-dependencies installs.
set(work $ENV{GRNWOOD_WHEEL_DIRECTORY})
set(CMAKE_C_COMPILER ${work}/toolchain/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${work}/toolchain/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The libstdc++ of manylinux_2_28 is too old for C++20. No C++ type crosses the C ABI.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -pthread -Wl,--as-needed")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,-rpath-link,${work}/root/usr/lib:${work}/toolchain/lib")

set(CMAKE_FIND_ROOT_PATH ${work}/root ${work}/toolchain/x86_64-conda-linux-gnu/sysroot)
set(CMAKE_LIBRARY_ARCHITECTURE x86_64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
