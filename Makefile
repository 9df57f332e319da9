PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench setup data

run: .venv/.app
	$(BIN)/python app.py $(ARGS)

test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile $(ARGS)

bench: setup
	$(BIN)/python -m tests.benchmarks $(ARGS)

data: .venv/.app
	$(BIN)/python -m data.build

setup: .venv/.dev

.venv/.app: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit("Sadna needs Python 3.11 or newer: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --requirement requirements.txt
	touch $@

.venv/.dev: .venv/.app pyproject.toml
	$(BIN)/python -m pip install --editable ".[dev]"
	touch $@
