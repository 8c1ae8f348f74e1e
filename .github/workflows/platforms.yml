# The README's test command on three systems, and for a tag the archives of a release.
name: Platforms

on:
  push:
    branches: [main]
    tags: ["*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  # The oldest Rust that the README promises.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test

  archives:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          - { system: ubuntu-24.04, parts: linux windows wheel page }
          - { system: macos-15, parts: macos wheel }
          - { system: windows-2025, parts: wheel }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends gcc-mingw-w64-x86-64 wine wine64
      - run: scripts/build-archives ${{ matrix.parts }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/archives/*
          if-no-files-found: error

  release:
    needs: [test, archives]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: archives
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" archives/* --clobber
