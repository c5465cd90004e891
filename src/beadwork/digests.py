"""Fingerprints of what a rule depends on but cannot list as input: raw files, and the library's code."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from beadwork.config.settings import Settings
from beadwork.home import PACKAGE
from beadwork.intake.files import find_files


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:16]


def raw_digest(study: Settings) -> str:
    """It changes when a raw file is added, edited or removed, and gives away no name. Files are not read."""
    read = {key: study.get(key) for key in ("jars", "responses", "questionnaires", "exclude")}
    paths = [study["responses"]["path"], study.get("questionnaires", {}).get("path"), study["exclude"].get("withdrawn")]
    files = [(str(file), file.stat()) for path in paths if path for file in find_files(Path(path)) if file.exists()]
    # Unpacking an archive can leave the modification time as it was, but never the change time.
    return digest([read, *((name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in files)])


def code_digest(*sources: Path) -> str:
    """A fingerprint of these files and of every library module that they import, however indirectly."""
    seen: set[Path] = set()
    waiting = list(sources)
    while waiting:
        if (source := waiting.pop()) not in seen:
            seen.add(source)
            waiting += _read(source)[1]
    return digest(sorted(_read(source)[0] for source in seen))


@cache
def _read(source: Path) -> tuple[str, list[Path]]:
    text, modules = source.read_bytes(), []
    for node in ast.walk(ast.parse(text)) if source.suffix == ".py" else []:
        if isinstance(node, ast.ImportFrom) and node.module:
            modules += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    files = [PACKAGE.parent / f"{name.replace('.', '/')}.py" for name in modules if name.startswith("beadwork.")]
    return hashlib.sha256(text).hexdigest(), [file for file in files if file.is_file()]
