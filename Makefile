PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test quick lint bench screenshots french bundle bundle-windows bundle-trial

run: french
	$(BIN)/paravent

test: lint
	@.ci/install-programs
	$(BIN)/pytest -n 2

# Without the tests marked slow: those of a browser, PostgreSQL or a second process, and sweeps.
quick: lint
	$(BIN)/pytest -n 2 -m "not slow"

lint: .venv/installed-dev french
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# One benchmark only: make bench NAME=rules
bench: .venv/installed-dev french
	$(BIN)/python -m benchmarks $(NAME)

screenshots: .venv/installed-dev french
	$(BIN)/python -m docs.screenshots.take

# The program to double-click, built and then tried: see docs/building.md.
bundle: .venv/installed-bundle
	$(BIN)/python -m bundle

bundle-windows: .venv/installed-bundle
	$(BIN)/python -m bundle windows

# An evening in Chromium through each zip of dist/, in bad conditions.
bundle-trial: .venv/installed-dev
	@.ci/install-programs
	$(BIN)/python -m bundle.trial

# Installing compiles the French too; this keeps up with edits to the catalogues.
french: .venv/installed
	@$(BIN)/python hatch_build.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	    "Paravent needs Python 3.11 or later: make PYTHON=/path/to/it")'
	$(PYTHON) -m venv .venv

# hatch_build.py imports babel and hatchling; --group needs pip 25.1.
.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --upgrade pip
	$(PIP) -c constraints.txt -e . babel hatchling
	@touch $@

.venv/installed-dev: .venv/installed
	$(PIP) -c constraints.txt -e '.[postgres]' --group dev
	@touch $@

.venv/installed-bundle: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --upgrade pip
	$(PIP) -c constraints.txt --group bundle
	@touch $@
