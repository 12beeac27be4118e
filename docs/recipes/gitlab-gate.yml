# Add to .gitlab-ci.yml. Expects kinghunt's source in tools/kinghunt.
prove:
  image: debian:12
  variables:
    GIT_SUBMODULE_STRATEGY: normal
  script:
    - apt-get update && apt-get install -y make
    - make -C tools/kinghunt && cmake --install tools/kinghunt/build
    - kinghunt verify strategy.cpp --audit --baseline baseline.json
  artifacts:
    when: always
    paths: [kinghunt-report]
    reports:
      junit: kinghunt-report/junit.xml
      coverage_report:
        coverage_format: cobertura
        path: kinghunt-report/coverage.xml
