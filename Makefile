# `make play` and `make test` need only Python 3.11 or newer: they install the rest into this folder.
PYTHON ?= python3
UV := .tools/uv/bin/uv
BIN := .venv/bin
LOCALES := handlers/i18n/locale

.PHONY: play test test-slow test-all lint train messages dynalite pins

play: .venv/.local
	$(BIN)/not-alone play

test: .venv/.dev
	$(BIN)/pytest -n auto -m "not slow"

# Simulations, sweeps, browsers and builds.
test-slow: .venv/.dev
	$(BIN)/pytest -n auto --dist worksteal -m slow

test-all: .venv/.dev
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Train the computer's model again. It can be stopped, and goes on from what .training/ holds.
train: .venv/.dev
	$(BIN)/python -m scripts.training.train
	$(BIN)/python -m scripts.training.openings

# Extract the messages from the code, update each language's catalogue, and compile it.
messages: .venv/.dev
	$(BIN)/python scripts/generate/messages.py
	$(BIN)/pybabel --quiet compile --directory $(LOCALES)

# A second DynamoDB for the race tests, which skip it if it is not there. Needs npm.
dynalite:
	npm install --silent --no-save --no-audit --no-fund --prefix .tools/dynalite dynalite@4.0.0

COMPILE := $(UV) pip compile --quiet --universal --no-header --no-annotate
pins: $(UV)
	$(COMPILE) --python-version 3.11 pyproject.toml --extra local --group dev -o requirements/dev.txt
	$(COMPILE) --python-version 3.11 pyproject.toml --extra local -c requirements/dev.txt -o requirements/local.txt
	$(COMPILE) --python-version 3.11 pyproject.toml -c requirements/dev.txt -o requirements/lambda.txt
	$(COMPILE) --python-version 3.11 --group sam -o requirements/sam.txt
	$(COMPILE) --python-version 3.13 --group ministack -o requirements/ministack.txt

$(UV):
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet --disable-pip-version-check uv==0.13.15

$(BIN)/python: | $(UV)
	$(UV) venv --quiet --python $(PYTHON) .venv

# Installing the project compiles its catalogues, so a changed translation installs it again.
.venv/.%: requirements/%.txt pyproject.toml $(wildcard $(LOCALES)/*/*/*.po) | $(BIN)/python $(UV)
	$(UV) pip install --quiet --python $(BIN)/python -r $< -e . --reinstall-package not-alone
	touch $@

-include infra/build.mk
