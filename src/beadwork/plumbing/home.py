"""Where the workflow's files are: inside the package in a wheel, and beside src/ in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
HOME = PACKAGE / "home" if (PACKAGE / "home").is_dir() else PACKAGE.parents[1]
WORKFLOW = HOME / "workflow" / "Snakefile"
