# Add to .gitlab-ci.yml. Expects kinghunt's source in tools/kinghunt.
prove:
  image: condaforge/miniforge3
  variables:
    GIT_SUBMODULE_STRATEGY: normal
  script:
    - apt-get update && apt-get install -y make g++
    - conda create -qy -p ~/toolchain gxx=16 cmake=4.4
    - PATH=~/toolchain/bin:$PATH CXXFLAGS=--sysroot=/ make -C tools/kinghunt CMAKE_PREFIX_PATH=/usr
    - ~/toolchain/bin/cmake --install tools/kinghunt/build
    - kinghunt verify strategy.cpp --audit --baseline baseline.json
  artifacts:
    when: always
    paths: [kinghunt-report]
    reports:
      junit: kinghunt-report/junit.xml
      coverage_report:
        coverage_format: cobertura
        path: kinghunt-report/coverage.xml
