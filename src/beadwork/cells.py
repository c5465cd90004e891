"""Single cells as people and spreadsheets write them."""

import re
import unicodedata
from functools import lru_cache

MISSING = {"", "null", "none", "na", "n/a", "#n/a", "nan", "undefined"}
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
EITHER_MARK = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # 1,250 is 1.25 in Paris and 1250 in London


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
