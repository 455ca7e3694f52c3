PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: install serve test test-all lint benchmark

install: .venv/.installed

serve: install
	$(BIN)/eventwise serve

test: install
	$(BIN)/pytest --ignore tests/extras

# These need torch, Dask, Chromium, Node.js and Prometheus; see docs/development.md.
test-all: .venv/.installed-all
	$(BIN)/pytest tests/extras

lint: .venv/.installed-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/.installed-all
	$(BIN)/python -m benchmarks $(ARGS)

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	@echo "Installing into .venv, which takes a minute or two ..."
	$(PIP) --editable '.[test]'
	$(BIN)/python -m eventwise.syntax.download
	@touch $@

.venv/.installed-all: .venv/.installed
	$(PIP) --editable '.[dev]'
	@touch $@
