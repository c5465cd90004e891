"""Reading and writing result tables."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from beadwork.writing import replacing

FORMULA = r"^(?=[=+\-@\t\r])(?!-?\d+(?:\.\d+)?$)"
WORDS = ("bead", "note", "level", "held", "same_as")  # columns of text, even if they hold only digits or nothing


def write_table(table: pd.DataFrame, path: Path | str) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    words = table.select_dtypes(["str", "object"]).columns
    table = table.assign(**{c: table[c].astype("str").str.replace(FORMULA, "'", regex=True) for c in words})
    with replacing(path) as scratch:
        table.to_csv(scratch, index=False, lineterminator="\n")


def read_table(path: Path | str) -> pd.DataFrame:
    return pd.read_csv(
        path, keep_default_na=False, na_values=[""], float_precision="round_trip", dtype=dict.fromkeys(WORDS, "str")
    )


def read_chunks(paths: Iterable[Path | str]) -> pd.DataFrame:
    """The tables of a split job, joined in order. Empty ones are skipped, as they would spoil the types."""
    tables = [read_table(path) for path in paths] or [pd.DataFrame()]
    return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)
