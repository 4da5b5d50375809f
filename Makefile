PYTHON ?= python3
BIN := .venv/bin

.PHONY: build test lint clean

build: .venv/.runs
	$(BIN)/pnp build

test: .venv/.tests
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf .venv

.venv/.runs: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("pnp needs Python 3.11 or later: try make PYTHON=python3.12")'
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing pnp into .venv; this takes a minute the first time."
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.tests: .venv/.runs
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@
