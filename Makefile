# Each target sets up .venv by itself. PYTHON must be 3.11 or newer.
PYTHON ?= python3
ARGS ?= simulate --games 10
BIN := .venv/bin
INSTALLER ?= $(BIN)/pip

.PHONY: run test lint

run: .venv/has-core
	$(BIN)/gpu-hangman $(ARGS)

test: .venv/has-test .venv/has-nvrtc
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-core: pyproject.toml | $(BIN)/pip
	$(INSTALLER) install --quiet --editable .
	touch $@

# CuPy for CUDA 12 brings its own NVRTC, and must not find CUDA 13's.
.venv/has-nvrtc: pyproject.toml | $(BIN)/pip
	$(INSTALLER) show --quiet cupy-cuda12x 2>/dev/null || \
		$(INSTALLER) install --quiet --editable ".[nvrtc]"
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(INSTALLER) install --quiet --editable ".[$*]"
	touch $@
