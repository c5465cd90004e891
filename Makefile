PYTHON ?= python3
CORES ?= all

.PHONY: run test lint pins

run: .venv/installed
	.venv/bin/python -m snakemake --cores $(CORES)

test: .venv/installed
	.venv/bin/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

lint: .venv/installed
	.venv/bin/python -m ruff check .
	.venv/bin/python -m ruff format --check .
	.venv/bin/python -m mypy
	.venv/bin/snakefmt --check Snakefile workflow

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@

# Needs uv.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate --quiet --output-file requirements.txt
