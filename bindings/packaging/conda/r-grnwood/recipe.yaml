context:
  version: ${{ env.get("GRNWOOD_VERSION") }}

package:
  name: r-grnwood
  version: ${{ version }}

source:
  path: ../../../..

build:
  script: R CMD INSTALL --preclean bindings/r
  dynamic_linking:
    rpaths: [lib/R/lib/, lib/]

requirements:
  build:
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - make
    - pkg-config
  host:
    - libgrnwood ${{ version }}.*
    - r-base 4.4.*
    - r-cpp11
  run:
    - r-base 4.4.*

tests:
  - script:
      - Rscript -e "library(grnwood)"

about:
  summary: Gene regulatory network inference with tree ensembles, for R
  license: MIT
  license_file: LICENSE
