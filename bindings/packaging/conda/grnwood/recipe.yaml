context:
  version: ${{ env.get("GRNWOOD_VERSION") }}

recipe:
  name: grnwood
  version: ${{ version }}

source:
  path: ../../../..

outputs:
  - package:
      name: libgrnwood
    build:
      script: build-library.sh
    requirements:
      build:
        - ${{ compiler('c') }}
        - ${{ compiler('cxx') }}
        - ${{ stdlib('c') }}
        - cmake
        - ninja
      host:
        - cli11
        - eigen 3.4.*
        - fast_float
        - flatbuffers
        - hdf5 1.14.* nompi_*
        - libcsv
        - libgomp
        - libhwy
        - liblzf
        - libprotobuf 6.*
        - lz4-c
        - nlohmann_json
        - yaml-cpp
        - zlib
        - zstd
      ignore_run_exports:
        from_package: [flatbuffers] # only its headers are used
      run_exports:
        - ${{ pin_subpackage('libgrnwood', upper_bound='x') }}
    tests:
      - package_contents:
          bin: [grnwood]
          include: [grnwood/grnwood.h]
          lib: [grnwood, grnwood_feather, grnwood_hdf5]
          files: [lib/cmake/grnwood/grnwoodConfig.cmake, lib/pkgconfig/grnwood.pc]
      - script:
          - grnwood --version
    about:
      summary: Gene regulatory network inference with tree ensembles, as a C library and a command
      license: MIT
      license_file: [LICENSE, THIRD_PARTY_NOTICES.md, bindings/packaging/licenses/]

  - package:
      name: grnwood
    build:
      noarch: python
      script:
        - python -m pip install . --no-deps --no-build-isolation -C wheel.cmake=false
        # The command of this name belongs to libgrnwood.
        - rm $PREFIX/bin/grnwood
    requirements:
      host:
        - python >=3.10
        - pip
        - scikit-build-core >=0.11
      run:
        - ${{ pin_subpackage('libgrnwood', exact=True) }}
        - python >=3.10
        - numpy >=1.23
        - pandas >=1.5
        - scipy >=1.9
        - tqdm >=4.60
    tests:
      - script:
          - python -c "import grnwood"
          - python -m grnwood --version
    about:
      summary: Gene regulatory network inference with tree ensembles, for Python
      license: MIT
      license_file: LICENSE
