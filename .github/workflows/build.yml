name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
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
        system: [ubuntu-24.04, windows-2025, macos-26]
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: micromamba, which fetches Windows Python for the run under Wine
        if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - name: Every check and test
        if: runner.os == 'Linux'
        # Root installs the system packages, and Ubuntu allows network namespaces to no one else.
        run: sudo env "PATH=$PATH" "LD_LIBRARY_PATH=$LD_LIBRARY_PATH" PYTHON=python bash .ci/run
      - name: The tests that need neither namespaces nor X11
        if: runner.os != 'Linux'
        run: python scripts/run.py test -m "not lan and not window"

  bundle:
    name: Bundle on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs only where the C library is about as new as the builder's, or newer.
          - system: ubuntu-24.04
            container: debian:12
            program: dist/cosmic-conquest/cosmic-conquest
          - system: windows-2025
            program: dist/cosmic-conquest/cosmic-conquest.exe
          - system: macos-26
            program: dist/Cosmic Conquest.app/Contents/MacOS/cosmic-conquest
          - system: macos-26-intel
            program: dist/Cosmic Conquest.app/Contents/MacOS/cosmic-conquest
    container: ${{ matrix.container }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y ca-certificates python-is-python3
      - run: python scripts/run.py bundle
      - name: Play two games with the standalone copy
        env:
          PROGRAM: ${{ matrix.program }}
        run: |
          "$PROGRAM" --version
          "$PROGRAM" simulate --bot easy --bot hard --games 2
      - uses: actions/upload-artifact@v7
        with:
          name: cosmic-conquest-${{ matrix.system }}
          path: dist/cosmic-conquest-*
          if-no-files-found: error

  release:
    name: Attach the builds to the release
    if: github.ref_type == 'tag'
    needs: [test, bundle]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: cosmic-conquest-*
          merge-multiple: true
      - name: Check that the tag names the version that was built
        run: sha256sum "cosmic-conquest-${GITHUB_REF_NAME#v}-"* > SHA256SUMS
      - name: Make the release, unless it exists, and upload
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber cosmic-conquest-* SHA256SUMS
