# Builds the command and the wheels for a tag, and leaves them as the run's artifacts.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc, extension: .exe }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Build and try the command
        env:
          PROGRAM: target/release/queens${{ matrix.extension }}
          ARCHIVE: dist/queens-${{ matrix.target }}.tar.gz
        run: |
          rustup update stable
          cargo build --locked --release
          test "$("$PROGRAM" count 12)" = 14200
          mkdir dist queens
          cp -r "$PROGRAM" README.md LICENSE-* docs queens
          tar czf "$ARCHIVE" queens

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --locked --release --out dist --target-dir target-wheel
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -c "import pyqueens; assert pyqueens.count(12) == 14200"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist
