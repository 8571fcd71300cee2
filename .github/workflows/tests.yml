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
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the last release's notebooks are run too
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: TEACHKIT_BROWSER="$(command -v google-chrome)" TEACHKIT_PYODIDE=cdn bash .ci/run

  # .ci/run tries Colab's libraries too, but not with Colab's Python.
  colab:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install uv && python tools/check_versions.py colab

  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install uv && python tools/check_versions.py lowest

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ github.event_name == 'schedule' && '3.x' || '3.13' }}
          check-latest: true
      - run: python -m pip install -e ".[test]" && python -m pytest -n 2 --dist loadfile
        shell: bash
