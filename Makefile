PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := PYTHONWARNINGS=ignore $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
GAMES := trumps lockup rumble

.PHONY: deck test lint pytest wheel docs bench

deck: .venv/installed
	@for game in $(GAMES); do \
	  echo "== $$game" && $(BIN)/deckwright validate bundled:$$game && \
	  $(BIN)/deckwright verify bundled:$$game && $(BIN)/deckwright build bundled:$$game || exit 1; \
	done
	@echo "== Ready to print:" && ls -1 $(foreach game,$(GAMES),output/$(game)/*.pdf)

test: .venv/installed-dev node_modules/.installed
	@$(MAKE) --no-print-directory -j2 lint pytest

lint: .venv/installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm test --silent

# Many tests start a process. With PYTHONDONTWRITEBYTECODE set, each would spend a second compiling the source.
pytest: .venv/installed-dev
	$(BIN)/python -m compileall -q deckwright pipeline rules_engine
	$(BIN)/pytest -q -rs -n auto --dist worksteal

# Installs a wheel, made from a source archive, in a new place. It must hold every file of the source, import with
# none of the extras, and build each game there.
wheel: .venv/installed-dev
	@set -e; place=$$(mktemp -d); trap 'rm -rf "$$place"' EXIT; \
	$(BIN)/python -m build --outdir "$$place" . > "$$place/log" 2>&1 || { cat "$$place/log"; exit 1; }; \
	cd "$$place"; $(PYTHON) -m venv .venv; $(BIN)/python -m pip install --quiet --disable-pip-version-check *.whl; \
	$(BIN)/python -I "$(CURDIR)/tests/installed.py"; \
	for deck in $(GAMES) airships hedgerow lowtide crazy_eights hearts kuhn stowaway honeyflow; do $(BIN)/deckwright build $$deck --strict; done; \
	$(BIN)/deckwright build trumps --language es --as box; \
	$(BIN)/deckwright new starter; $(BIN)/deckwright balance starter --games 100; \
	$(BIN)/deckwright new poker --game kuhn; $(BIN)/deckwright verify poker; $(BIN)/deckwright balance poker --games 100

docs: .venv/installed
	$(BIN)/python docs/generate.py

bench: .venv/installed-dev
	$(INSTALL) ".[bench]"
	for name in printing pictures reading odds engines rules_files bots layout preview; do $(BIN)/python benchmarks/$$name.py || exit 1; done

node_modules/.installed: package.json
	npm install --silent --no-audit --no-fund
	@touch $@

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Deckwright needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) ".[fast,cluster,dev]"
	@touch $@ .venv/installed
