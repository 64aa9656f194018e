PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-server snapshots screenshots

demo: .venv/.app
	@$(BIN)/curate demo

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/pytest -q -n auto

test-server: .venv/.dev
	$(BIN)/python -m tests.real_server $(or $(MODEL),$(error name a model: MODEL=model.gguf))

snapshots: .venv/.dev
	$(BIN)/pytest -q tests/ui/test_snapshots.py --snapshot-update

screenshots: .venv/.dev
	$(BIN)/python -m tests.screenshots screenshots

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q curator_tui
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@$(BIN)/python -m compileall -q curator_tui
	@touch $@ .venv/.app
