PYTHON ?= python3
CORES ?= all
PYTEST = .venv/bin/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadgroup
IS_RECENT = -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null

.PHONY: run test test-slow lint pins

run: .venv/installed
	.venv/bin/python -m snakemake --cores $(CORES)

test: .venv/installed
	$(PYTEST) -m "not slow"

# Fresh installs, Slurm, the first release's folders, and the longest whole runs.
test-slow: .venv/installed
	$(PYTEST) -m slow

lint: .venv/installed
	.venv/bin/python -m ruff check .
	.venv/bin/python -m ruff format --check .
	.venv/bin/python -m mypy
	.venv/bin/lint-imports --no-cache --no-logo
	.venv/bin/snakefmt --check Snakefile workflow

.venv/installed: requirements.txt pyproject.toml | .venv/usable
	.venv/bin/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@

# A .venv whose Python is too old, or that has no pip, is made afresh.
.venv/usable:
	@if ! { .venv/bin/python $(IS_RECENT) && .venv/bin/python -c 'import pip'; } 2>/dev/null; then \
		"$(PYTHON)" $(IS_RECENT) || { \
			echo "beadwork needs Python 3.11 or newer, and $(PYTHON) is older or missing." >&2; \
			echo "Name another, as in: make PYTHON=python3.12" >&2; \
			exit 1; \
		}; \
		"$(PYTHON)" -m venv --clear .venv; \
	fi
	@touch $@

# Needs uv.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate --quiet --output-file requirements.txt
