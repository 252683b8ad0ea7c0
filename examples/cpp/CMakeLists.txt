cmake_minimum_required(VERSION 3.22)
project(grnwood_example CXX)

find_package(grnwood REQUIRED)
add_executable(reanalyse reanalyse.cpp)
target_compile_features(reanalyse PRIVATE cxx_std_17)
target_link_libraries(reanalyse PRIVATE grnwood::grnwood)
