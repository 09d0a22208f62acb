PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
DEMO := .venv/demo
FIRST_CALLS = $(BIN)/grnbench simulate --genes 40 --samples 40 -o $(DEMO) && { \
	$(BIN)/grnbench learn $(DEMO)/expression.tsv -o $(DEMO)/arcs.tsv & \
	$(BIN)/grnbench predict $(DEMO)/expression.tsv --known $(DEMO)/reference.tsv -o $(DEMO)/edges.tsv \
	&& wait $$!; }
# Borrowing the system's pip, where there is one, saves the seconds that installing one takes.
VENV_WITH_UV := $(PYTHON) -m venv --without-pip .venv \
	&& $(PYTHON) -m pip --python $(BIN)/python install --quiet uv 2>/dev/null \
	|| { $(PYTHON) -m venv .venv && $(BIN)/pip install --quiet uv; }

unexport PYTHONDONTWRITEBYTECODE

.PHONY: quickstart install dev test test-kills test-cluster lint docs paper leaderboard bench pins

# Python compiles just the modules that it imports. Idle moments go to the report's ones.
quickstart: .venv/.installed  ## a small grid through every step
	@nice $(BIN)/python -c "import numba, grnbench.running.task, gensim, scikit_posthocs, fontTools.subset" & $(BIN)/grnbench run

paper leaderboard: install  ## a study at full size
	@$(BIN)/grnbench run --config config/$@.yaml

install: .venv/.compiled  ## the command, as .venv/bin/grnbench

dev: install .venv/.dev-installed  ## that, and the tools to test and lint

test: dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

test-kills: dev  ## kill a run at 20 moments, and resume it
	$(BIN)/pytest -m kills

test-cluster: dev  ## as root on a disposable machine: installs and starts Slurm
	$(BIN)/pytest -m cluster

lint: dev
	$(BIN)/uv pip check --quiet --python $(BIN)/python
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

docs: dev  ## the manual, in site/
	$(BIN)/mkdocs build --strict

bench: install  ## time every stage beside its peers; STAGES="reducers structure" picks some
	$(BIN)/python -m benchmarks $(STAGES)

pins: install  ## renew the pinned versions after a change to pyproject.toml
	$(COMPILE) --all-extras pyproject.toml --output-file envs/requirements.txt
	$(COMPILE) --group dev --constraint envs/requirements.txt --output-file envs/requirements-dev.txt

# The pins name every package, which `make lint` checks.
.venv/.installed: envs/requirements.txt pyproject.toml
	@echo "Setting up .venv"
	@test -x $(BIN)/uv || { $(VENV_WITH_UV); }
	@$(INSTALL) --no-deps pip --requirement envs/requirements.txt --editable .
	@touch $@

.venv/.compiled: .venv/.installed
	@$(BIN)/python -m compileall -q -j 0 workflow/lib
	@$(BIN)/python -m compileall -q -j 0 -x '/tests?/' .venv/lib
	@echo "Compiling the default methods, so that no first call has to"
	@{ $(FIRST_CALLS); } >$(DEMO).log 2>&1 || { cat $(DEMO).log; false; }
	@touch $@

.venv/.dev-installed: .venv/.installed envs/requirements-dev.txt
	@$(INSTALL) --requirement envs/requirements-dev.txt
	@touch $@
