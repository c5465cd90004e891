"""Fingerprints of files, and of code together with all that it imports."""

import ast
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from beadwork.plumbing.home import PACKAGE


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str | None:
    """A fingerprint of the file's content, or None if there is no such file to read."""
    try:
        status = path.stat()
        return _content_digest(path.absolute(), status.st_size, status.st_ctime_ns) if path.is_file() else None
    except OSError:
        return None


@cache
def _content_digest(path: Path, *version: int) -> str:
    """`version` is here for the cache: a file is read again only once it has changed."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def code_digest(files: Iterable[Path]) -> str:
    return digest(sorted(str(file_digest(file)) for file in files))


def with_imports(sources: Iterable[Path], folders: Sequence[Path] = ()) -> set[Path]:
    """These files, and every module of beadwork or of `folders` that they import, however indirectly."""
    found: set[Path] = set()
    waiting = list(sources)
    while waiting:
        source = waiting.pop()
        if source not in found:
            found.add(source)
            if source.suffix == ".py":
                waiting += _imported_files(source, tuple(folders), file_digest(source))
    return found


@cache
def _imported_files(source: Path, folders: tuple[Path, ...], version: str | None) -> list[Path]:
    files: list[Path] = []
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            for alias in node.names:
                # `import a.b` also gives the name `a`, and all that `a` offers.
                files += _module_files(alias.name.partition(".")[0], folders)
                files += _module_files(alias.name, folders)
        elif isinstance(node, ast.ImportFrom):
            places = [source.absolute().parents[node.level - 1]] if node.level else folders
            module = node.module or "__init__"
            files += _module_files(module, places)
            for alias in node.names:  # which may be modules themselves
                files += _module_files(f"{module}.{alias.name}".removeprefix("__init__."), places)
    return files


def _module_files(name: str, folders: Sequence[Path]) -> Iterator[Path]:
    """A module's file, and those of the packages on the way to it, which importing it runs too."""
    first, *inner = name.split(".")
    # beadwork's own top level is lazy, so passing through it runs nothing.
    through_beadwork = first == "beadwork" and bool(inner)
    places = [PACKAGE] if first == "beadwork" else [folder / first for folder in folders]
    for place in places:
        steps = [place.joinpath(*inner[:depth]) for depth in range(len(inner) + 1)]
        for step in steps[1:] if through_beadwork else steps:
            yield from (file for file in (step / "__init__.py", step.with_name(f"{step.name}.py")) if file.is_file())
