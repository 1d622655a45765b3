# Lets a player's pull request change their own orders for the open turn, and nothing else.
name: Orders

on:
  pull_request:
    paths: ["turns/**"]

permissions:
  contents: read

jobs:
  orders:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Go back to the base branch, so that nothing in the request is run
        run: git switch --detach "origin/$GITHUB_BASE_REF"
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - name: Install Fasti
        env:
          FASTI: "."
        run: pip install -c journal/constraints.txt uv && uv pip install --system -c journal/constraints.txt "$FASTI"
      - name: Check the request
        env:
          REQUEST: ${{ github.event.pull_request.head.sha }}
          AUTHOR: ${{ github.event.pull_request.user.login }}
        run: fasti pull-request --base HEAD --head "$REQUEST" --author "$AUTHOR"
