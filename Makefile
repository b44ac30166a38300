PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PLAY_READY := $(VENV)/.play-ready
PYTHON_READY := $(VENV)/.dev-ready
JS_READY := node_modules/.ready

.PHONY: play test test-slow lint bundle programs benchmark

play: $(PLAY_READY)
	$(BIN)/python -m jupyterlab --ip=127.0.0.1 examples/01_play.ipynb

test: lint programs
	$(BIN)/pytest -q -n 2 --dist loadfile

test-slow: $(PYTHON_READY) programs
	$(BIN)/pytest -q -m slow

lint: $(PYTHON_READY) $(JS_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run check

bundle: $(JS_READY)
	npm run build

benchmark: $(PYTHON_READY) programs
	$(BIN)/python -m benchmarks.solver

programs: $(PYTHON_READY)
	sh .ci/install-programs $(BIN)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(PLAY_READY): pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[notebooks]'
	touch $@

$(PYTHON_READY): pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

$(JS_READY): package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@
