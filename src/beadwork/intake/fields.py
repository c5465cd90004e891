"""The settings that pick values out of a row."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from beadwork.cells import is_missing, label, plain

Cells = list[str]


@dataclass(frozen=True)
class Field:
    """A column, and optionally the part of it that a pattern finds."""

    column: str
    pattern: re.Pattern[str] | None = None
    out_of: float = 1

    @classmethod
    def of(cls, setting: str | Mapping[str, Any]) -> Self:
        if isinstance(setting, str):
            return cls(setting)
        pattern = re.compile(setting["pattern"], re.IGNORECASE) if "pattern" in setting else None
        return cls(setting["column"], pattern, setting.get("out_of", 1))

    def extract(self, cell: str) -> str:
        """The trimmed value, or "" if it is missing."""
        if self.pattern:
            match = self.pattern.search(cell)
            cell = next((group for group in match.groups() or [match[0]] if group), "") if match else ""
        return "" if is_missing(cell) else cell.strip()

    def reader(self, columns: Mapping[str, int]) -> Callable[[Cells], str]:
        at = columns.get(plain(self.column))
        return (lambda cells: "") if at is None else (lambda cells: self.extract(cells[at]))


def accepted(setting: object) -> set[str | float]:
    """The labels of a setting that gives one value or a list of them."""
    return {label(value) for value in (setting if isinstance(setting, list) else [setting])}


def row_filter(wanted: Mapping[str, Any], columns: Mapping[str, int]) -> Callable[[Cells], bool]:
    """Whether a row has one of the wanted values in every named column."""
    if any(plain(column) not in columns for column in wanted):
        return lambda cells: False
    tests = [(columns[plain(column)], accepted(values)) for column, values in wanted.items()]
    return lambda cells: all(label(cells[at]) in values for at, values in tests)
