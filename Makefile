PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint test-editors bench

demo: .venv/product
	@# The draft has faults on purpose, so `check` exits with 1.
	$(BIN)/leadr check examples/draft.md || test $$? -eq 1
	$(BIN)/leadr summarize examples/draft.md

test: .venv/development
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-editors: .venv/product
	editors/test.sh $(EDITORS)

bench: .venv/development
	command -v micromamba > /dev/null && $(MAKE) .tools/peers || echo "Marksman and Vale need micromamba"
	$(BIN)/python benchmarks/speed.py $(PROSE)

.venv/product: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

# The trainer installs a copy of leadr, which the second install replaces with the editable one.
.venv/development: pyproject.toml training/pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable training
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/product

.tools/peers:
	micromamba create --yes --quiet --prefix $(CURDIR)/$@ --channel conda-forge marksman vale

# Two tests are skipped without these.
.tools/actionlint:
	micromamba create --yes --quiet --prefix $(CURDIR)/$@ --channel conda-forge actionlint

.tools/sarif:
	mkdir -p $@.partial
	cd $@.partial && npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0 | xargs tar xzf
	mv $@.partial $@
