name: Site

# Only to publish: on a pull request, .ci/run builds and tests the site.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - run: pip install -e ".[site]"
      - run: python tools/build_site.py # the pages, and JupyterLite with Pyodide from its CDN
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  # Needs Settings > Pages > Source set to "GitHub Actions".
  publish:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
