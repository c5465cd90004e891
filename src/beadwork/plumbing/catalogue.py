"""The figures and tables that reports show, and which of them a study's config allows."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

from beadwork.plumbing.home import HOME

CATALOGUE = HOME / "workflow/report/catalogue.yaml"


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str  # figure or table
    title: str
    caption: str
    module: str = ""  # of beadwork.figures, with a function of the figure's name
    tables: list[str] = field(default_factory=list)  # what a figure draws; `study/` marks the study's own
    needs: list[str] = field(default_factory=list)  # features of the study, as `settings.features` names them
    absent: str = ""  # why it is left out, if the config or an empty table rules it out

    def possible(self, features: set[str]) -> bool:
        return set(self.needs) <= features

    def files(self, folder: Path | str) -> list[str]:
        if self.kind == "table":
            return [f"{folder}/{self.name}.csv"]
        return [f"{folder}/figures/{self.name}.{suffix}" for suffix in ("png", "pdf")]

    def sources(self, folder: Path | str) -> dict[str, str]:
        """The tables behind it, by name. If the first is empty there is nothing to show."""
        paths = [
            Path(folder).parent / name.removeprefix("study/") if name.startswith("study/") else Path(folder, name)
            for name in self.tables or [self.name]
        ]
        return {path.name: f"{path}.csv" for path in paths}


@cache
def entries(level: str) -> list[Entry]:
    """A level is a kind of folder: shared, study, analysis or planning."""
    found = []
    for listed in _catalogue()[level]:
        (kind, name), *rest = listed.items()
        found.append(Entry(name, kind, **dict(rest)))
    return found


@cache
def _catalogue() -> dict[str, list[dict]]:
    return yaml.safe_load(CATALOGUE.read_bytes())


def figures(level: str) -> dict[str, Entry]:
    return {entry.name: entry for entry in entries(level) if entry.kind == "figure"}
