# Builds and tries the packages on each system, and for a tag puts them in a draft release.
# What a package holds is decided in packaging/build.py, which `.ci/platforms packages` runs too.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux on offer, since a wheel needs the C library that it was built with, or a later one.
          - { system: ubuntu-22.04, packages: archive image wheel npm site }
          - { system: ubuntu-22.04-arm, packages: archive image wheel }
          - { system: macos-15, packages: archive wheel }
          - { system: macos-15-intel, packages: archive wheel }
          - { system: windows-2025, packages: archive wheel }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: contains(matrix.packages, 'npm')
        uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: contains(matrix.packages, 'npm')
        run: rustup target add wasm32-unknown-unknown
      - run: python packaging/build.py ${{ matrix.packages }}
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes umoci
          sudo env "PATH=$PATH" python packaging/verify.py
      - if: runner.os != 'Linux'
        run: python packaging/verify.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
