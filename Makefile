# `make` replicates the paper, and `make test` runs the tests. Both install what they need.
PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: paper extended smoke setup test lint format pins

paper extended smoke: $(INSTALLED)
	$(BIN)/gardenpath replicate --preset $@ $(if $(filter all,$(CORES)),,--cores $(CORES))

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("gardenpath needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint --config preset=smoke

format: $(INSTALLED)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIN)/snakefmt Snakefile workflow

# Pin whatever .venv has now. A build label, as in torch's +cpu, is not part of the pin.
pins:
	{ echo '# The versions that `make setup` installs. Written by `make pins`.'; \
	  $(BIN)/python -m pip list --format freeze --exclude gardenpath --exclude pip --exclude setuptools \
	  | sed 's/+.*//'; } > constraints.txt
