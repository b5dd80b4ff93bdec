# Needs only Python 3.11+ and make, and npm for `lint`. As root on Debian, `test` installs Chromium and PostgreSQL;
# everything else goes inside the checkout.

PYTHON ?= python3
# Paths are relative, because make would split the checkout's own at a space.
OWN_UV := $(if $(shell command -v uv),,.tools/bin/uv)
UV := $(or $(OWN_UV),uv)
BIN := .venv/bin
LOGS ?= examples
PORT ?= 8765

export PLAYWRIGHT_BROWSERS_PATH ?= $(CURDIR)/.tools/browsers

.PHONY: run install web test lint schema bench bench-growth

run: export TURNLENS_DATA_DIR = $(CURDIR)/.turnlens
run: install ## Import examples/, or LOGS=path, into a store in the checkout, and serve it.
	-$(BIN)/turnlens import --path "$(patsubst ~/%,$(HOME)/%,$(LOGS))"
	$(BIN)/turnlens serve --port $(PORT)

install: $(OWN_UV)
	$(UV) sync --frozen --quiet

web: $(OWN_UV) ## Build the web client again.
	$(UV) sync --frozen --quiet --reinstall-package turnlens

test: install ## Run every test, and name those that this computer cannot run.
	scripts/install-test-tools $(BIN)/python
	$(BIN)/pytest -n auto

lint: install ## Check style, types and imports, and run the web client's unit tests.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd web && npm run lint && npm run typecheck && npm test

schema: install ## Write graphql/schema.graphql.
	$(BIN)/python -m turnlens.api.export

bench: install .tools/peer/bin/agentsview ## Compare with agentsview on LOGS=path.
	$(BIN)/python -m benchmarks.compare "$(patsubst ~/%,$(HOME)/%,$(LOGS))" --peer "$(CURDIR)/.tools/peer/bin/agentsview"

bench-growth: install ## Measure growth on made-up logs.
	$(BIN)/python -m benchmarks.growth

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv

.tools/peer/bin/agentsview: | $(OWN_UV)
	$(UV) venv --quiet .tools/peer
	$(UV) pip install --quiet --python .tools/peer agentsview==0.46.1
