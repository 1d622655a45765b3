# Replays every turn, and fails if any step is illegal.
name: Check

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - name: Install Fasti
        env:
          FASTI: "."
        run: pip install -c journal/constraints.txt uv && uv pip install --system -c journal/constraints.txt "$FASTI"
      - name: Check the campaign
        run: |
          # A message may quote a player, and their words must not be taken for commands to GitHub.
          token=$(python -m uuid)
          echo "::stop-commands::$token"
          trap 'echo "::$token::"' EXIT
          fasti check
