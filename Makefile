# Every target does its own set-up, and needs only Python 3.11 or later.

PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
FOUNDRY_CLI := tests/export/node_modules/.package-lock.json

.PHONY: site serve docs test lint format bench

site: $(INSTALLED)
	$(BIN)/rulepress build

serve: $(INSTALLED)
	$(BIN)/rulepress serve

docs: $(INSTALLED)
	$(BIN)/mkdocs build --config-file docs/config/mkdocs.yml

test: lint $(FOUNDRY_CLI)
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/python benchmarks/odds.py
	$(BIN)/python benchmarks/growth.py
	$(BIN)/python benchmarks/compendium.py
	$(BIN)/python benchmarks/search.py $(if $(FOLDER),"$(FOLDER)")
	$(BIN)/python benchmarks/patterns.py $(if $(FOLDER),"$(FOLDER)")
	$(BIN)/python benchmarks/translations.py $(if $(FOLDER),"$(FOLDER)")
	$(BIN)/python benchmarks/keystrokes.py $(if $(FOLDER),"$(FOLDER)")
	$(BIN)/python benchmarks/builds.py $(if $(FOLDER),"$(FOLDER)")

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

# Without npm, the tests that need Foundry's packing tool are skipped, and say so.
$(FOUNDRY_CLI): tests/export/package-lock.json
	if command -v npm >/dev/null; then npm ci --prefix tests/export --ignore-scripts --no-audit --no-fund; fi

$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Rulepress needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
