"""Single cells as people and spreadsheets write them, and the settings that pick them out of a row."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

MISSING = {"", "null", "none", "na", "n/a", "#n/a", "nan", "undefined"}
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
EITHER_MARK = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # 1,250 is 1.25 in Paris and 1250 in London

Cells = list[str]


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Text without the differences that people do not see or mean: letter case and stray spaces."""
    visible = unicodedata.normalize("NFKC", text).replace("\ufeff", "").replace("\u200b", "")
    return " ".join(visible.split()).casefold()


def is_missing(text: str) -> bool:
    return plain(text) in MISSING


@lru_cache(maxsize=4096)
def number(text: str) -> float | None:
    """A number with a decimal point or comma, or None. A lone mark is always the decimal one."""
    text = plain(text).replace("\u2212", "-").replace("\u2013", "-")
    if (grouped := GROUPED.fullmatch(text)) and (grouped[2] or grouped[3] or grouped[1] in " '"):
        text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    return float(text) if NUMBER.fullmatch(text) else None


def label(value: object) -> str | float:
    """What a category is compared by, so that 1, 1.0 and "1,0" are one, and so are Red and red."""
    text = str(value)
    found = number(text)
    return plain(text) if found is None else found


def readings(cell: str) -> list[str | float]:
    """What an answer may stand for: `1 - Not at all` is itself, then its words, then its number."""
    both = re.fullmatch(r"(\d)\W+([^\W\d].*)", plain(cell))
    return [label(text) for text in ([cell, both[2], both[1]] if both else [cell])]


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
