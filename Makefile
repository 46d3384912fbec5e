# Python 3.13 is preferred, because only its bytecode runs in the browser.
PYENV_313 := $(wildcard $(or $(PYENV_ROOT),$(HOME)/.pyenv)/versions/3.13*/bin/python)
PYTHON ?= $(shell for python in python3.13 $(PYENV_313) python3 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder
# The tests start Python many times, and each start would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve build quick test lint bench tools

serve: .venv/installed
	$(BIN)/roundshot serve --port $(PORT)

build: .venv/installed
	$(BIN)/roundshot build --out site

# Needs only Python and git. It leaves to `make test` the linters, tests/browser, and the tests marked slow: those that
# build the whole reference or a whole game, run a server or Node, or try thousands of random rolls and inputs.
quick: .venv/installed-dev
	$(PYTEST) --ignore tests/browser -m "not slow"

test: lint
	$(PYTEST)

lint: tools node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent check

bench: tools
	PYTHONPATH=tests $(BIN)/python tests/benchmarks/bench.py $(ONLY)

tools: .venv/installed-dev
	sh tests/install-tools.sh $(BIN)/python

$(BIN)/python:
	@test -n "$(PYTHON)" || { echo "Roundshot needs Python 3.11 or later. Install it, or run: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Roundshot into .venv"
	$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Roundshot and its test tools into .venv"
	$(INSTALL) '.[dev]'
	@touch $@ .venv/installed

node_modules/.package-lock.json: package-lock.json | tools
	npm ci --silent
