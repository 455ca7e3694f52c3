PYTHON ?= python3
CORPUS ?= corpus
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: install serve test test-all lint benchmark models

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

# Retrains what ships; see docs/training.md.
models: .venv/.installed-all
	$(BIN)/python -m spacy download en_core_web_trf
	$(BIN)/eventwise train --corpus $(CORPUS) --teacher en_core_web_trf --out models.work/first
	$(BIN)/eventwise train --corpus $(CORPUS) --encoder models.work/first --epochs 3 \
		--work models.work/second --out models/neural
	$(BIN)/eventwise train --corpus $(CORPUS) --kind classic --out models/classic

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	@echo "Installing into .venv, which takes a minute or two ..."
	$(PIP) --editable '.[test]'
	$(BIN)/python -m eventwise.syntax.download
	@touch $@

.venv/.installed-all: .venv/.installed
	$(PIP) --editable '.[dev]'
	@touch $@
