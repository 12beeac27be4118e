# Copy to .github/workflows/. Expects kinghunt's source in tools/kinghunt.
name: Proof
on: [push, pull_request]
permissions:
  contents: read
jobs:
  prove:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - name: Install kinghunt
        run: |
          conda create -qy -p ~/toolchain --override-channels -c conda-forge gxx=16 cmake=4.4
          PATH=~/toolchain/bin:$PATH CXXFLAGS=--sysroot=/ make -C tools/kinghunt
          sudo ~/toolchain/bin/cmake --install tools/kinghunt/build
      - run: kinghunt verify strategy.cpp --audit --baseline baseline.json
      - if: ${{ !cancelled() && hashFiles('kinghunt-report/summary.md') != '' }}
        run: cat kinghunt-report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: kinghunt-report
          path: kinghunt-report
