"""Reading and writing result files, so that none is ever seen half-written."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

FORMULA = r"^(?=[=+\-@\t\r])(?!-?\d+(?:\.\d+)?$)"


@contextmanager
def replacing(path: Path | str) -> Iterator[Path]:
    """A scratch path that takes the place of `path` only if the block ends well."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".partial.{path.name}")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())  # a full network disk may say so only now
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(text: str, path: Path | str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_table(table: pd.DataFrame, path: Path | str) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    words = table.select_dtypes(["str", "object"]).columns
    table = table.assign(**{c: table[c].astype("str").str.replace(FORMULA, "'", regex=True) for c in words})
    with replacing(path) as scratch:
        table.to_csv(scratch, index=False, lineterminator="\n")


def read_table(path: Path | str) -> pd.DataFrame:
    return pd.read_csv(
        path, keep_default_na=False, na_values=[""], float_precision="round_trip", dtype={"bead": "str", "note": "str"}
    )


def read_chunks(paths: Iterable[Path | str]) -> pd.DataFrame:
    """The tables of a split job, joined in order. Empty ones are skipped, as they would spoil the types."""
    tables = [read_table(path) for path in paths] or [pd.DataFrame()]
    return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)
