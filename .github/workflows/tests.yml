name: Tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    # Nothing is pinned, so each Monday tries the newest release of every library.
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # earlier releases' notebooks are run too
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: TEACHKIT_BROWSER="$(command -v google-chrome)" TEACHKIT_PYODIDE=cdn bash .ci/run

  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv && python tools/check_versions.py lowest

  # .ci/run has the same tests on Linux.
  other_systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ github.event_name == 'schedule' && '3.x' || '3.13' }}
          check-latest: true
      - run: python -m pip install -e ".[test]" && python -m pytest -n 2 --dist loadfile
        shell: bash
