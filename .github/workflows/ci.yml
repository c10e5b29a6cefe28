name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests drive Debian's browsers: Ubuntu's are snaps.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: git config --system --add safe.directory '*'
      - run: .ci/run

  bundle:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest } # for Apple's chips alone
          # A bundle runs on no Linux older than the one that built it.
          - { system: linux, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v3
      - run: python -m pip install --upgrade pip
      - run: python -m pip install -c constraints.txt --group bundle
      - run: python -m bundle
      - uses: actions/upload-artifact@v6
        with:
          name: Paravent-${{ matrix.system }}
          path: dist/Paravent-${{ matrix.system }}.zip
          if-no-files-found: error
