# Publishes the journal. Once, on GitHub, set Settings > Pages > Source to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the journal takes its dates and amendments from the history
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - name: Install Fasti
        env:
          FASTI: "."
        run: pip install -c journal/constraints.txt uv && uv pip install --system -c journal/constraints.txt "$FASTI"
      # It holds only what the journal publishes. Fasti uses an entry only if nothing that it depends on has changed.
      - name: Restore the build cache, and save it afterwards
        uses: actions/cache@v6
        with:
          path: ~/.cache/fasti
          key: build-cache-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: build-cache-
      - name: Check the campaign again, and build its journal
        run: |
          # A message may quote a player, and their words must not be taken for commands to GitHub.
          token=$(python -m uuid)
          echo "::stop-commands::$token"
          trap 'echo "::$token::"' EXIT
          fasti build --out site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
