#!/usr/bin/env bash
set -euo pipefail

# As with Highway 1.0, the best instruction set is AVX-512: 255 masks its later variants.
export CXXFLAGS="$CXXFLAGS -DHWY_BROKEN_TARGETS=255"

# Only Protocol Buffers' own CMake package links its dependency, Abseil.
# shellcheck disable=SC2086
cmake -S . -B objects -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_FIND_PACKAGE_PREFER_CONFIG=ON -Dprotobuf_MODULE_COMPATIBLE=ON
cmake --build objects --parallel "$CPU_COUNT" --target install
