"""Load the rules in a user's own file."""

import runpy
import sys
from pathlib import Path

from beadwork.errors import InputError
from beadwork.models.rule import Rule
from beadwork.models.rules import RULES


def import_folders(rules: Path | str) -> list[Path]:
    """Where a user's file of rules finds its helpers: beside it, and in the study folder."""
    return [Path(rules).absolute().parent, Path.cwd()]


def load_rules(path: Path | str) -> list[Rule]:
    """The rules that a user's Python file defines."""
    sys.path[:0] = [folder for folder in map(str, import_folders(path)) if folder not in sys.path[:2]]
    # Python would take a helper's cached bytecode for current after a quick edit that keeps its length.
    cached, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        defined = runpy.run_path(str(path))
    except Exception as error:
        raise InputError(f"Cannot load the rules in {path}: {error}") from error
    finally:
        sys.dont_write_bytecode = cached
    return [found for found in defined.values() if isinstance(found, Rule) and found not in RULES.values()]
