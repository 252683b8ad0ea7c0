# conda-forge has no libcsv. LIBCSV_SOURCE is a directory with Debian's source of it.
package:
  name: libcsv
  version: 3.0.3

source:
  path: ${{ env.get("LIBCSV_SOURCE") }}
  use_gitignore: false

build:
  script:
    - mkdir -p $PREFIX/lib
    - $CC $CFLAGS $LDFLAGS -shared -Wl,-soname,libcsv.so.3 libcsv.c -o $PREFIX/lib/libcsv.so.3
    - ln -s libcsv.so.3 $PREFIX/lib/libcsv.so
    - install -D -m 644 -t $PREFIX/include csv.h

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ stdlib('c') }}
  run_exports:
    - ${{ pin_subpackage('libcsv', upper_bound='x') }}

tests:
  - package_contents:
      include: [csv.h]
      lib: [csv]

about:
  summary: A CSV parser and writer in C
  license: LGPL-2.1-or-later
  # The LGPL requires the source to accompany the binary.
  license_file: [COPYING.LESSER, libcsv.c]
