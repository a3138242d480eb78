name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: Test on ${{ matrix.system }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.12", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Every check and test
        if: runner.os == 'Linux'
        # Root installs the system packages, and Ubuntu allows network namespaces to no one else.
        run: sudo env "PATH=$PATH" "LD_LIBRARY_PATH=$LD_LIBRARY_PATH" bash .ci/run
      - name: The tests that need neither namespaces nor X11
        if: runner.os != 'Linux'
        run: python scripts/run.py test -m "not lan and not window"

  bundle:
    name: Bundle on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs only where the C library is at least as new as the builder's.
          - system: ubuntu-22.04
            program: dist/cosmic-conquest/cosmic-conquest
          - system: windows-latest
            program: dist/cosmic-conquest/cosmic-conquest.exe
          - system: macos-latest
            program: dist/Cosmic Conquest.app/Contents/MacOS/cosmic-conquest
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libfontconfig1 libxrender1
      - run: python scripts/run.py bundle
      - name: Play two games with the standalone copy
        env:
          PROGRAM: ${{ matrix.program }}
        run: |
          "$PROGRAM" --version
          "$PROGRAM" simulate --bot easy --bot hard --games 2
      - uses: actions/upload-artifact@v5
        with:
          name: cosmic-conquest-${{ runner.os }}
          path: dist/cosmic-conquest-*
          if-no-files-found: error
