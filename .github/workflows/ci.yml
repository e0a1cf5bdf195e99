# Tests every push and pull request, and attaches the files of `make release` to a version tag. See docs/compatibility.md.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: false
  # The lints of a newer Rust must not fail an old commit.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      # The scripts install the .NET SDK and Mono with it, if they are missing.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  # `make test` needs Linux, so these run the Rust tests, and build the C tests as an engine would, with CMake.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # Some tests read the sources, and expect the line ends that were committed.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os != 'Linux'
        run: cargo test --locked
      - name: Run the C tests
        env:
          # On Arm, the compiler would fuse the tests' own arithmetic, and so change their inputs.
          CFLAGS: ${{ runner.os != 'Windows' && '-ffp-contract=off' || '' }}
        run: |
          cmake -S tests/c/platforms -B target/cmake -DCMAKE_BUILD_TYPE=Release
          cmake --build target/cmake --config Release
          # Visual Studio adds a folder for the configuration.
          PATH=$PWD/target/cmake/bin:$PWD/target/cmake/bin/Release:$PATH
          for program in boundary lines methods client; do "$program"; done
          same_bits | tr -d '\r' >target/hashes.txt
      - uses: actions/upload-artifact@v4
        with:
          name: hashes-${{ matrix.os }}
          path: target/hashes.txt
          if-no-files-found: error

  same-bits:
    needs: desktop
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: hashes-*
      - run: |
          test -s hashes-ubuntu-24.04/hashes.txt
          diff --from-file hashes-*/hashes.txt

  release:
    if: github.ref_type == 'tag'
    needs: [linux, same-bits]
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: |
          source tools/common.sh
          [ "$GITHUB_REF_NAME" = "v$(manifest_value version)" ] || fail "the tag is not the version in Cargo.toml"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make release
      - name: Attach the files to the tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --notes ""
          gh release upload "$GITHUB_REF_NAME" --clobber target/package/*.{tar.gz,zip,nupkg}
