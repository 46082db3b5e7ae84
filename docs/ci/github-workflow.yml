# Copy to .github/workflows/leadr.yml, and set the repository variable LEADR_SOURCE to where pip
# can install leadr from: a wheel's path or address, or git+ and the address of a clone.
name: leadr
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # A pull request is checked out as a merge, whose first parent is its base.
          fetch-depth: 2
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install "${LEADR_SOURCE:?Set the repository variable LEADR_SOURCE}"
        env:
          LEADR_SOURCE: ${{ vars.LEADR_SOURCE }}
      - run: leadr check . --diff HEAD^1 --format github
