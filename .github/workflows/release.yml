# A tag such as v0.2.0 builds the engine and the Python wheel for each system, the npm package and the static board,
# tries each where it was built, and drafts a release of them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST: "1.95"

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: scripts/check-version "$TAG"
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}

  engine:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        # The containers have glibc 2.28, so that the program also runs on older systems than the runners.
        include:
          - { os: ubuntu-24.04, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { os: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64 }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@v1
        with:
          toolchain: ${{ env.RUST }}
      - run: scripts/package
      - uses: actions/upload-artifact@v6
        with:
          name: engine-${{ matrix.os }}
          path: target/archives/*
          if-no-files-found: error

  wheel:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUST }}
          manylinux: "2_28"
          working-directory: python
          args: --release --locked --out wheels
      - name: Try the wheel outside the checkout
        run: |
          python -m pip install python/wheels/*.whl
          cd "$RUNNER_TEMP"
          python -c 'import flenn; print(flenn.Engine().bestmove(flenn.Game("atomic"), depth=6)["san"])'
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}
          path: python/wheels/*.whl
          if-no-files-found: error

  webassembly:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@v1
        with:
          toolchain: ${{ env.RUST }}
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: cargo build --locked
      - name: Build and test the npm package and the static board
        run: FLENN_ALL_TESTS=1 scripts/test-wasm --release
      - name: Pack them
        run: |
          mkdir target/archives
          archive=$(npm pack --silent --pack-destination target/archives ./wasm/package)
          tar -czf "target/archives/${archive%.tgz}-site.tar.gz" -C target site
      - uses: actions/upload-artifact@v6
        with:
          name: webassembly
          path: target/archives/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [engine, wheel, webassembly]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" flenn-*
        env:
          GH_TOKEN: ${{ github.token }}
