# Copy to .github/workflows/. Expects kinghunt's source in tools/kinghunt.
name: Sharded proof
on: workflow_dispatch
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - name: Install kinghunt
        run: |
          conda create -qy -p ~/toolchain --override-channels -c conda-forge gxx=16 cmake=4.4
          PATH=~/toolchain/bin:$PATH CXXFLAGS=--sysroot=/ make -C tools/kinghunt
          sudo ~/toolchain/bin/cmake --install tools/kinghunt/build
      # The time limit leaves a report before the runner's own limit of six hours.
      - run: >
          kinghunt verify solution.cpp --time-limit 20000
          --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: kinghunt-report/result.json
          overwrite: true
  merge:
    needs: shard
    if: ${{ !cancelled() }}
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
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      # A lone artifact is unpacked without a folder of its own.
      - run: shopt -s globstar && kinghunt merge shards/**/result.json
      - if: ${{ !cancelled() && hashFiles('kinghunt-report/summary.md') != '' }}
        run: cat kinghunt-report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: kinghunt-report
          path: kinghunt-report
          overwrite: true
